"""A reader and a writer for each format, and the one table that lists them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from headword.formats.language_tags import check_lang
from headword.formats.options import Options
from headword.model import Header, HeadwordError, Lexicon, Report

__all__ = ["FORMATS", "WRITTEN", "Format", "Options", "check_lang", "choose", "read", "read_header", "write"]


@dataclass(frozen=True, slots=True)
class Format:
    description: str
    reader: Callable[[Path, Report], Lexicon] | None
    writer: Callable[[Lexicon, BinaryIO, Report, Options], None] | None


def _lazy(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called."""
    return lambda *arguments: getattr(import_module(f"{__name__}.{module}"), function)(*arguments)


_read_tei: Callable[[Path, Report], Lexicon] = _lazy("tei.reader", "read")

FORMATS: dict[str, Format] = {
    "lex0": Format("TEI Lex-0 0.9.5", _read_tei, _lazy("lex0", "write")),
    "lmf": Format("LMF in TEI, by the DARIAH 2019 schema", _read_tei, _lazy("lmf", "write")),
    "ontolex": Format("OntoLex-Lemon in Turtle, N-Triples, RDF/XML or JSON-LD", None, _lazy("ontolex.writer", "write")),
    "tei": Format("A dictionary in TEI P4 or P5", _read_tei, None),
}
WRITTEN = [name for name, known in FORMATS.items() if known.writer]


def read(path: Path, report: Report) -> Lexicon:
    """Read a dictionary in any kind of TEI. Its entries stream from the file each time that they are asked for."""
    return _read_tei(path, report)


def read_header(path: Path) -> Header:
    """Read a title, authors and licence from a TOML file, a TEI file or a bare teiHeader."""
    from headword.formats.header_file import read_header_file

    return read_header_file(path)


def write(
    lexicon: Lexicon,
    stream: BinaryIO,
    report: Report,
    *,
    to: str | None = None,
    suffix: str = "",
    base: str | None = None,
) -> None:
    """Write a lexicon, leaving it unchanged. For RDF, `suffix` chooses the syntax and `base` starts every IRI."""
    writer = FORMATS[choose(to, suffix)].writer
    assert writer
    header = lexicon.header
    target_lang = check_lang(header.target_lang) if header.target_lang else None
    header = replace(header, lang=check_lang(header.lang or "und"), target_lang=target_lang)
    writer(replace(lexicon, header=header), stream, report, Options(suffix, base))


def choose(to: str | None, suffix: str) -> str:
    """The format to write: the one asked for, or else the one that a file's extension stands for."""
    name = to.lower() if to else "ontolex" if suffix.lower() in (".ttl", ".nt", ".rdf", ".jsonld") else "lex0"
    if name not in WRITTEN:
        raise HeadwordError(f"cannot write the format {to!r}; choose one of {', '.join(WRITTEN)}")
    return name
