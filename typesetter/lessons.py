"""Read a typeset book as the parser would, and pair what it sees with the answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from headword.cascade import line_facts, phrase_facts, phrases
from headword.cascade.crf import BEGINS
from headword.cascade.evidence import Evidence, Indices, end_to_end
from headword.cascade.levels import Level, dictionary_levels
from headword.cascade.phrases import Phrase
from headword.cascade.styles import Styles
from headword.pages.book import Book, lay_out
from headword.pages.joining import Joiner
from headword.pages.page import Line
from typesetter.books import TypesetBook
from typesetter.compositor import Path
from typesetter.setter import Answer

LINE_ROLES = ("entry", "more", "heading", "prose")
PHRASE_ROLES = (
    "lemma", "variant", "homograph", "pron", "gram", "usage", "number", "definition", "translation",
    "quote", "rendering", "source", "relation", "reference", "etym", "note", "label", "related",
)  # fmt: skip
_STRAY = Answer("prose", (), 0, True)  # furniture that was not set apart

Example = tuple[Evidence, Indices]  # with each item's role


@dataclass(slots=True)
class Lesson:
    book: Book
    opened: list[line_facts.Opening]
    lines: Example
    line_tags: list[str]
    entries: list[list[Phrase]]
    phrases: Example | None
    paths: list[Path]

    def units(self) -> list[tuple[str, range, list[str]]]:
        """Each unit below the body: its level, its phrases and their tags."""
        levels, found = dictionary_levels(), []

        def descend(level: Level, unit: range, depth: int) -> None:
            tags: list[str] = []
            for (label, _), group in groupby(unit, lambda item: self.paths[item][depth]):
                items = list(group)
                tags += [BEGINS + label] + [label] * (len(items) - 1)
                if opens := level.labels[label].opens:
                    descend(levels[opens], range(items[0], items[-1] + 1), depth + 1)
            found.append((level.name, unit, tags))

        for entry in end_to_end(map(len, self.entries)):
            descend(levels["entry"], entry, 1)
        return found


def study(typeset: TypesetBook) -> Lesson:
    book = lay_out(typeset.pages)
    styles, joiner = Styles(book), Joiner(book.lines)
    answers = [typeset.answer(line.words[0], line.column.page) or _STRAY for line in book.lines]
    roles = [("entry" if answer.opens else "more") if answer.path else answer.role for answer in answers]
    tags = [BEGINS * answer.opens + ("entry" if answer.path else answer.role) for answer in answers]
    opened = line_facts.openings(book, styles)
    lines = line_facts.gather(book, styles, opened), np.array([LINE_ROLES.index(role) for role in roles])
    entries, found = [], []
    for _, group in groupby(zip(book.lines, answers, strict=True), lambda pair: pair[1].paragraph):
        its_lines, its_answers = zip(*group, strict=True)
        if its_answers[0].path and its_answers[0].opens:
            entry, its_found = _entry(typeset, its_lines, joiner, styles)
            if all(answer.path[:1] == its_answers[0].path[:1] for answer in its_found):
                entries.append(entry)
                found += its_found
    example = (
        (phrase_facts.gather(entries, styles), np.array([PHRASE_ROLES.index(each.role) for each in found]))
        if entries
        else None
    )
    return Lesson(book, opened, lines, tags, entries, example, [answer.path for answer in found])


def _entry(
    typeset: TypesetBook, lines: Sequence[Line], joiner: Joiner, styles: Styles
) -> tuple[list[Phrase], list[Answer]]:
    entry = phrases.cut(joiner.words(lines), styles)
    middles = (max(phrase.printed, key=lambda placed: sum(map(str.isalnum, placed[0].text))) for phrase in entry)
    return entry, [typeset.answer(word, line.column.page) or _STRAY for word, line in middles]
