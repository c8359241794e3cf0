"""What printed labels mean, according to the tables in `mappings/`."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from headword.model import HeadwordError
from headword.resources import MAPPINGS

# Each table, with the types that it allows. Lex-0 leaves the types of grammar open.
_TYPES: dict[str, tuple[str, ...] | None] = {
    "grammar": None,
    "usage": (
        *("domain", "geographic", "temporal", "socioCultural", "frequency"),
        *("attitude", "normativity", "meaningType", "textType", "hint"),
    ),
    "relations": ("related", "synonymy", "antonymy", "hypernymy", "hyponymy", "meronymy"),
    "languages": ("language",),
    "cues": ("etym", "note", "example", "variant", "pron", "def"),
}
TABLES = tuple(_TYPES)
_COLUMNS = ("type", "value", "lang", "printed")


class Meaning(NamedTuple):
    """One reading of one printed wording. `lang` is the language of the wording itself."""

    table: str
    type: str
    value: str
    lang: str
    printed: str


def look_up(printed: str) -> tuple[Meaning, ...]:
    """Every reading of a label, ignoring letter case, full stops, spaces and Unicode composition.

    Readings in the same letter case come first, and otherwise the order is that of the tables.
    """
    bare = _bare(printed)
    by_case, by_fold = _index()
    return by_case.get(bare) or by_fold.get(bare.casefold(), ())


def look_up_in(table: str, printed: str) -> list[Meaning]:
    """The readings of a label in one table, in the order of `look_up`."""
    return [meaning for meaning in look_up(printed) if meaning.table == table]


@cache
def meanings(table: str) -> tuple[Meaning, ...]:
    """One meaning for each printed wording of a built-in table, in file order."""
    return read_table(MAPPINGS / f"{table}.tsv")


def read_table(path: Path) -> tuple[Meaning, ...]:
    """The meanings in a file that is named after one of `TABLES`."""
    if path.stem not in _TYPES:
        raise HeadwordError(f"{path}: not a table of labels; the tables are {', '.join(TABLES)}")
    rows = _rows(path)
    line, header = next(rows, (1, []))
    header = [name.lower() for name in header]
    if missing := [name for name in _COLUMNS if name not in header]:
        raise HeadwordError(f"{path}:{line}: the header lacks {', '.join(missing)}; separate the columns with tabs")
    found: list[Meaning] = []
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise HeadwordError(f"{path}:{line}: more cells than columns; separate the wordings with |")
        found += _row_meanings(path.stem, dict(zip(header, cells, strict=False)), f"{path}:{line}")
    return tuple(found)


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line on which it starts."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise HeadwordError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise HeadwordError(f"{path}: not UTF-8; save the table as UTF-8 text") from error
    reader = csv.reader(io.StringIO(text), dialect="excel-tab", strict=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise HeadwordError(f"{path}:{line}: a quotation mark does not enclose its whole cell") from error


def _row_meanings(table: str, row: dict[str, str], place: str) -> list[Meaning]:
    kind, value, lang, printed = (row.get(name, "") for name in _COLUMNS)
    wordings = [wording.strip() for wording in printed.split("|") if _bare(wording)]
    allowed = _TYPES[table]
    if len(kind.split()) != 1:
        raise HeadwordError(f"{place}: the type must be one word")
    if allowed and kind not in allowed:
        raise HeadwordError(f"{place}: unknown type {kind!r}; use one of {', '.join(allowed)}")
    if not value and table not in ("relations", "cues"):
        raise HeadwordError(f"{place}: the value is empty")
    if not wordings:
        raise HeadwordError(f"{place}: no printed wording")
    return [Meaning(table, kind, value, lang or "und", wording) for wording in wordings]


def _bare(printed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", printed).replace(".", "").split())


@cache
def _index() -> tuple[dict[str, tuple[Meaning, ...]], dict[str, tuple[Meaning, ...]]]:
    """The answers of `look_up`, by wording in its own letter case and by case-folded wording."""
    pairs = [(_bare(meaning.printed), meaning) for table in TABLES for meaning in meanings(table)]
    by_fold: dict[str, tuple[Meaning, ...]] = {}
    for bare, meaning in pairs:
        by_fold[bare.casefold()] = (*by_fold.get(bare.casefold(), ()), meaning)
    by_case = {
        bare: tuple(sorted(by_fold[bare.casefold()], key=lambda meaning: _bare(meaning.printed) != bare))
        for bare in {bare for bare, _ in pairs}
    }
    return by_case, by_fold
