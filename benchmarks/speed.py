"""Time whole parses against pdfplumber, in one run: `python -m benchmarks.speed BOOK.pdf...`.

pdfplumber only lists the characters, which is where any parser built on it would have to start.
Each figure is the best of several fresh processes.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PEER = """import sys, pdfplumber
for page in pdfplumber.open(sys.argv[1]).pages:
    page.chars
    page.close()"""
_PYTHON = "import sys, headword; headword.write(headword.parse(sys.argv[1]), sys.argv[2])"


def _measure(arguments: list[str], runs: int) -> tuple[float, float]:
    """Seconds, and the peak memory of the largest process in MiB."""
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(arguments)}")
        results.append(
            (time.perf_counter() - start, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))
        )
    return min(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print("| Book | pdfplumber | Command | Ratio | Python | Ratio | Peak memory |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        result = str(Path(folder, "parsed.xml"))
        for book in options.books:
            peer, _ = _measure(["-c", _PEER, str(book)], options.runs)
            command, memory = _measure(["-m", "headword", "parse", str(book), "-o", result], options.runs)
            python, _ = _measure(["-c", _PYTHON, str(book), result], options.runs)
            cells = f"{peer:.1f} s | {command:.1f} s | {command / peer:.2f} | {python:.1f} s | {python / peer:.2f}"
            print(f"| {book.stem} | {cells} | {memory:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
