"""Parse printed dictionaries into TEI Lex-0, LMF and OntoLex-Lemon.

>>> lexicon = headword.parse("examples/shore.pdf")
>>> next(lexicon.entries).lemma
'abalone'
>>> headword.write(lexicon, "shore.xml")
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from headword import formats, output
from headword.model import Entry, Header, HeadwordError, Lexicon, Remark, Report

__all__ = ["Entry", "Header", "HeadwordError", "Lexicon", "Progress", "Remark", "Report", "parse", "read", "write"]

Progress = Callable[[str, float], None]
"""Is told the step that is under way, and how much of the job is done, from 0 to 1."""


def parse(
    source: str | PathLike[str],
    *,
    pages: str | None = None,
    header: Header | str | PathLike[str] | None = None,
    lang: str | None = None,
    target_lang: str | None = None,
    jobs: int = 1,
    report: Report | None = None,
    progress: Progress | None = None,
) -> Lexicon:
    """Parse a dictionary PDF, or its `pages` such as `"12-80,95"`.

    What `header` (a Header, or a TOML or TEI file) leaves unsaid comes from the PDF's metadata. `report` is given
    the counts, and a remark on everything that was set aside. `jobs` processes read the pages.
    """
    from headword import parsing

    given = header if isinstance(header, Header) else formats.read_header(Path(header)) if header else Header()
    return parsing.parse(
        Path(source),
        _with_languages(given, lang, target_lang),
        pages,
        jobs,
        report or Report(),
        progress or (lambda step, done: None),
    )


def read(
    source: str | PathLike[str],
    *,
    lang: str | None = None,
    target_lang: str | None = None,
    report: Report | None = None,
) -> Lexicon:
    """Read a TEI dictionary. `lang` and `target_lang` stand in where it names no language."""
    lexicon = formats.read(Path(source), report or Report())
    lexicon.header = _with_languages(lexicon.header, lang, target_lang)
    return lexicon


def write(
    lexicon: Lexicon,
    target: str | PathLike[str] | BinaryIO,
    *,
    to: str | None = None,
    base: str | None = None,
    report: Report | None = None,
) -> None:
    """Write `lex0`, `lmf` or `ontolex`. With no `to`, an RDF extension means OntoLex and any other Lex-0.

    A file appears whole or not at all. `base` starts the IRIs of OntoLex.
    """
    report = report or Report()
    if isinstance(target, str | PathLike):
        with output.whole(Path(target)) as stream:
            formats.write(lexicon, stream, report, to=to, suffix=Path(target).suffix, base=base)
    else:
        formats.write(lexicon, target, report, to=to, base=base)


def _with_languages(header: Header, lang: str | None, target_lang: str | None) -> Header:
    return replace(
        header,
        lang=formats.check_lang(lang) if lang else header.lang,
        target_lang=formats.check_lang(target_lang) if target_lang else header.target_lang,
    )
