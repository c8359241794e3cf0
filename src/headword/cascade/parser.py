"""Parse a book's lines into entries, headings and prose."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from headword.cascade import engine, features, line_facts, phrase_facts, phrases
from headword.cascade.crf import BEGINS
from headword.cascade.engine import Span
from headword.cascade.evidence import end_to_end
from headword.cascade.levels import Level, dictionary_levels
from headword.cascade.model import Model
from headword.cascade.nodes import Builder, passage
from headword.cascade.styles import Styles
from headword.model import Node
from headword.pages.book import Book
from headword.pages.joining import Joiner


def parse(book: Book, model: Model, progress: Callable[[str, float], None]) -> list[Node]:
    """The book's entries and the text between them, in reading order, each with its origin."""
    if not book.lines:
        return []
    levels = dictionary_levels()
    body = next(iter(levels.values()))
    styles, joiner = Styles(book), Joiner(book.lines)
    progress("Finding entries", 0.1)
    spans = _segment(book, styles, body, model)
    words = [joiner.words(book.lines[span.items.start : span.items.stop]) for span in spans]
    progress("Naming fields", 0.2)
    opened = {at: phrases.cut(words[at], styles) for at, span in enumerate(spans) if body.labels[span.label].opens}
    entries = list(opened.values())
    flat = [phrase for entry in entries for phrase in entry]
    for at, unit in zip(opened, end_to_end(map(len, entries)), strict=True):
        spans[at].items = unit
    if entries:
        guesses = model.phrases.name(phrase_facts.gather(entries, styles))
        items = features.of_phrases(entries, guesses, model.phrases.roles)
        progress("Learning this book", 0.55)
        waiting = [(str(body.labels[spans[at].label].opens), spans[at]) for at in opened]
        engine.descend(levels, waiting, items, model.levels)
    progress("Building entries", 0.8)
    builder = Builder(levels, flat)
    nodes = [
        builder.branch(span, body)
        if at in opened
        else passage(body.labels[span.label].makes, words[at], span.confidence)
        for at, span in enumerate(spans)
    ]
    # A page's footnotes follow the last entry that begins on it.
    nodes += [passage("note:footnote", joiner.words(lines), 1) for page in book.pages for lines in page.footnotes]
    return sorted(nodes, key=lambda node: node.origin.regions[0].page if node.origin else 0)


def _segment(book: Book, styles: Styles, body: Level, model: Model) -> list[Span]:
    opened = line_facts.openings(book, styles)
    guesses = model.lines.name(line_facts.gather(book, styles, opened))
    items = features.of_lines(book.lines, opened, guesses, model.lines.roles)
    tags: list[str] = []
    certainties: list[float] = []
    for its_tags, its_certainties in engine.label(page_units(book), items, model.levels[body.name]):
        tags += its_tags
        certainties += its_certainties
    _mend(tags, book, body)
    return engine.spans_of(tags, certainties)


def _mend(tags: list[str], book: Book, body: Level) -> None:
    """Lines that carry on an entry need its beginning before them, with no unread page between."""
    ranks = {page: page.number - place for place, page in enumerate(book.pages)}  # equal within a run of pages
    runs = [ranks[line.column.page] for line in book.lines]
    for at, tag in enumerate(tags):
        before = [tags[each].removeprefix(BEGINS) for each in (at - 2, at - 1) if each >= 0 and runs[each] == runs[at]]
        if tag in body.labels and body.labels[tag].opens and before[-1:] != [tag]:
            if before[:1] == [tag]:  # one stray line does not end an entry
                tags[at - 1] = tag
            else:
                tags[at] = body.loose or tag


def page_units(book: Book) -> list[range]:
    """The lines of each page."""
    return end_to_end(len(list(lines)) for _, lines in groupby(book.lines, key=lambda line: line.column.page))
