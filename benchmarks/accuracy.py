"""Measure parsing with no annotation: `python -m benchmarks.accuracy`.

It marks typeset books that the built-in model has not seen, and scores the gold books of the reference folder.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import headword
from headword.cascade import model, parser
from headword.pages.book import lay_out
from typesetter import marking
from typesetter.books import Typesetter
from typesetter.house import families
from typesetter.wording import installed

_UNSEEN = 2_000_000  # the built-in model is trained on lower seeds


def gold(reference: Path) -> None:
    print("| Book | Pages | entry_f1 | field_f1 | macro_f1 |\n|---|---|---|---|---|")
    rows = []
    for book in sorted(reference.glob("gold/*.pdf")):
        report = headword.Report()
        with tempfile.TemporaryDirectory() as folder:
            result = Path(folder, "parsed.xml")
            headword.write(headword.parse(book, report=report), result)
            command = [
                sys.executable,
                str(reference / "score/entries.py"),
                str(book.with_suffix(".jsonl")),
                str(result),
            ]
            score = json.loads(subprocess.check_output(command))
        rows.append([score[key] for key in ("entry_f1", "field_f1", "macro_f1")])
        print(_row(f"{book.stem} | {report.counts['pages']}", rows[-1:]))
    print(_row("mean |", rows), end="\n\n")


def typeset(books: int) -> None:
    print("| Family | Entries | Fields |\n|---|---|---|")
    typesetter, rows = Typesetter(installed()), []
    for family in families():
        for seed in range(_UNSEEN, _UNSEEN + books):
            book = typesetter.book(seed, family, size=150)
            rows.append(
                list(marking.mark(book, parser.parse(lay_out(book.pages), model.load(), lambda step, done: None)))
            )
        print(_row(family, rows[-books:]))
    print(_row("mean", rows))


def _row(name: str, rows: list[list[float]]) -> str:
    return f"| {name} | {' | '.join(f'{mean(column):.1f}' for column in zip(*rows, strict=True))} |"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--reference", type=Path, help="a folder with gold/ and score/")
    arguments.add_argument("--books", type=int, default=15, help="typeset books of each family")
    options = arguments.parse_args()
    if options.reference:
        gold(options.reference)
    if options.books:
        typeset(options.books)


if __name__ == "__main__":
    main()
