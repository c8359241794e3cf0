"""The whole job of parsing: from a PDF to a lexicon, and a report of what was set aside."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from headword.cascade import model, parser
from headword.cascade.nodes import legible
from headword.model import Entry, Header, HeadwordError, Lexicon, Node, Remark, Report
from headword.pages import metadata, reading
from headword.pages.book import Book, lay_out
from headword.pages.page import UNMAPPED, Page, glyph_name
from headword.pages.pdf import Pdf

DOUBTFUL = 0.5  # an entry with less confidence than this is worth a look
_READING = 0.3  # of the whole job's time


def parse(
    path: Path, header: Header, ranges: str | None, jobs: int, report: Report, progress: Callable[[str, float], None]
) -> Lexicon:
    with closing(Pdf(path)) as pdf:
        header = _complete(header, pdf)
        numbers = reading.chosen(pdf, ranges)
        pages: list[Page] = []
        for page in reading.read(pdf, numbers, jobs):
            pages.append(page)
            progress("Reading pages", _READING * len(pages) / len(numbers))
    if not any(page.words for page in pages):
        cause = (
            "its pages are pictures with no text layer; run OCR on it first"
            if any(page.scanned for page in pages)
            else "its pages have no text"
        )
        raise HeadwordError(f"{path}: {cause}")
    progress("Finding columns", _READING)
    book = lay_out(pages)
    nodes = (
        parser.parse(book, model.load(), lambda step, done: progress(step, _READING + (1 - _READING) * done))
        if book.lines
        else []
    )
    entries = [node for node in nodes if isinstance(node, Entry)]
    if not entries:
        raise HeadwordError(
            f"{path}: no dictionary entries were found on its {len(pages)} page{'s' * (len(pages) > 1)}"
        )
    first, last = _pages(entries[0])[0], _pages(entries[-1])[-1]
    front = [node for node in nodes if _pages(node)[-1] < first]
    back = [node for node in nodes if _pages(node)[0] > last]
    body = [node for node in nodes if _pages(node)[-1] >= first and _pages(node)[0] <= last]
    doubtful = [entry for entry in entries if entry.origin and entry.origin.confidence < DOUBTFUL]
    report.counts.update(pages=len(pages), entries=len(entries), doubtful=len(doubtful))
    report.remarks += (replace(remark, file=str(path)) for remark in _remarks(book, nodes, doubtful))
    return Lexicon(header, body, front, back)


def _complete(header: Header, pdf: Pdf) -> Header:
    own = metadata.header_of(pdf)
    if not (header.licence or header.licence_url):
        header = replace(header, licence=own.licence, licence_url=own.licence_url)
    return replace(header, title=header.title or own.title, authors=header.authors or own.authors, source=pdf.path.name)


def _pages(node: Node) -> list[int]:
    return [region.page for region in node.origin.regions] if node.origin else []


def _remarks(book: Book, nodes: Sequence[Node], doubtful: Sequence[Entry]) -> Iterator[Remark]:
    with_entries = {number for node in nodes if isinstance(node, Entry) for number in _pages(node)}
    for page in book.pages:
        lines = [line for column in page.columns for line in column.lines]
        if page.scanned and not lines:
            yield Remark(
                "no text layer", "the page is a picture with no text, so nothing was read from it", page=page.number
            )
        elif page.number not in with_entries:
            text = legible("\n".join(line.text for line in lines))
            yield Remark(
                "page without entries",
                "its text is kept as prose" if lines else "the page has no text",
                text or None,
                page=page.number,
            )
        for aside in page.asides:
            yield Remark(aside.kind, "left out of the result", legible(aside.text), page=page.number)
        unmapped = Counter(
            (word.style.font, char)
            for word in page.words
            if not word.text.isascii()
            for char in UNMAPPED.findall(word.text)
        )
        for (font, char), count in unmapped.items():
            yield Remark(
                "illegible glyph",
                f"{glyph_name(char)} of the font {font} became U+FFFD, {count} in all",
                page=page.number,
            )
    for node in nodes:
        if node.name != "entry" and node.name != "head" and with_entries.issuperset(_pages(node)):
            yield Remark(
                "footnote" if node.name == "note" else "text outside entries",
                "kept between the entries",
                node.text,
                page=_pages(node)[0],
            )
    for entry in doubtful:
        assert entry.origin
        yield Remark(
            "doubtful entry",
            f"its confidence is {entry.origin.confidence:.2f}",
            entry=entry.lemma,
            page=_pages(entry)[0],
        )
