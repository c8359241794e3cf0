"""The dictd files in which Debian ships GCIDE and FreeDict."""

import base64
import gzip
from collections.abc import Iterator
from pathlib import Path


def entries(index: Path) -> Iterator[str]:
    """The text of each entry once, in the order of the book."""
    rows = (line.split("\t") for line in index.read_text(encoding="utf-8").split("\n") if line)
    spans = {(_number(row[1]), _number(row[2])) for row in rows if not row[0].startswith(("00database", "00-database"))}
    text = gzip.decompress(index.with_suffix(".dict.dz").read_bytes())
    for start, length in sorted(spans):
        yield text[start : start + length].decode(errors="replace")


def _number(digits: str) -> int:
    return int.from_bytes(base64.b64decode(digits.rjust(8, "A")))
