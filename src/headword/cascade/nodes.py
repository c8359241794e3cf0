"""Turn labelled spans into nodes of the entry model, with the punctuation between fields set outside them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from headword.cascade import labels
from headword.cascade.engine import Span
from headword.cascade.levels import Level
from headword.cascade.marks import BRACKETS
from headword.cascade.phrases import Phrase
from headword.model import Node, Origin, Region, make
from headword.pages.page import UNMAPPED, Column, Line, Word, wording

_SENTENCES = ("def", "quote", "note", "etym", "bibl")  # these keep their final stop,
_ABBREVIATIONS = ("gramGrp", "usg", "lbl")  # and these the stop of an abbreviation


class Builder:
    def __init__(self, levels: Mapping[str, Level], phrases: Sequence[Phrase]) -> None:
        self._levels, self._phrases = levels, phrases

    def branch(self, span: Span, level: Level) -> Node:
        label = level.labels[span.label]
        below = self._levels[str(label.opens)]
        children: list[Node | str] = []
        confidence = span.confidence
        for part in span.parts:
            if children and self._phrases[part.items.start].spaced:
                children.append(" ")
            made = [self.branch(part, below)] if below.labels[part.label].opens else self._leaf(part, below)
            confidence = min(
                [confidence, *(node.origin.confidence for node in made if isinstance(node, Node) and node.origin)]
            )
            children += made
        node, inner = _nest(label.makes, children)
        labels.finish(inner)
        node.origin = self._origin(span, confidence)
        return node

    def _leaf(self, span: Span, level: Level) -> list[Node | str]:
        phrases = self._phrases[span.items.start : span.items.stop]
        makes = level.labels[span.label].makes
        whole = "".join([" " * phrase.spaced + phrase.lead + phrase.text + phrase.trail for phrase in phrases]).lstrip(
            " "
        )
        before, text, after = _peel(whole, len(phrases[0].lead), len(phrases[-1].trail), _path(makes)[-1][0])
        if not text:
            return _punctuation(whole)
        node, inner = _nest(makes, [legible(text)])
        labels.finish(inner)
        node.origin = self._origin(span, span.confidence)
        return [*_punctuation(before), node, *_punctuation(after)]

    def _origin(self, span: Span, confidence: float) -> Origin:
        printed = [placed for phrase in self._phrases[span.items.start : span.items.stop] for placed in phrase.printed]
        return Origin(_regions(printed), round(confidence, 3))


def passage(makes: str, words: Iterable[tuple[Word, Line]], confidence: float) -> Node:
    """Text that is not parsed further."""
    printed = list(words)
    node, _ = _nest(makes, [legible(wording(word for word, _ in printed))])
    node.origin = Origin(_regions(printed), confidence)
    return node


def legible(text: str) -> str:
    return text if text.isascii() else UNMAPPED.sub("\ufffd", text)


@cache
def _path(makes: str) -> list[tuple[str, dict[str, str]]]:
    steps = (step.partition(":") for step in makes.split())
    return [(name, {"type": kind} if kind else {}) for name, _, kind in steps]


def _nest(makes: str, children: list[Node | str]) -> tuple[Node, Node]:
    """The outermost and the innermost of the nodes that a label makes."""
    *outer, (name, attributes) = _path(makes)
    node = inner = make(name, *children, **attributes)
    for name, attributes in reversed(outer):
        node = make(name, node, **attributes)
    return node, inner


def _peel(whole: str, lead: int, trail: int, name: str) -> tuple[str, str, str]:
    """Part a field from the marks round it. A bracket whose partner is inside the field stays there."""
    start, end = lead, len(whole) - trail
    for at in reversed(range(lead)):
        opener, inside = whole[at], whole[start:end]
        if opener in BRACKETS and _unclosed(inside, BRACKETS[opener], opener):
            start = at
    for at in range(end, len(whole)):
        char, inside = whole[at], whole[start:at]
        closes = any(closer == char and _unclosed(inside, opener, closer) for opener, closer in BRACKETS.items())
        stop = char in ".。" and (name in _SENTENCES or (name in _ABBREVIATIONS and inside[-1:].isalpha()))
        elided = char == "’" and "‘" not in whole[:start]
        if closes or (at == end and (stop or elided)) or (char in "!?！？…" and not whole[end:at].strip()):
            end = at + 1
    return whole[:start], whole[start:end], whole[end:]


def _unclosed(text: str, mark: str, partner: str) -> bool:
    return mark != partner and text.count(mark) > text.count(partner)


def _punctuation(marks: str) -> list[Node | str]:
    found: list[Node | str] = []
    for place, mark in enumerate(marks.split(" ") if marks else ()):
        found += [" "] * bool(place)
        found += [make("pc", legible(mark))] if mark else []
    return found


def _regions(printed: Iterable[tuple[Word, Line]]) -> tuple[Region, ...]:
    columns: dict[Column, list[Word]] = {}
    for word, line in printed:
        columns.setdefault(line.column, []).append(word)
    regions = []
    for column, words in columns.items():
        left, right = min([word.left for word in words]), max([word.right for word in words])
        page = column.page
        left, top, right, bottom = page.as_shown((left, words[0].box[1], right, words[-1].box[3]))
        regions.append(
            Region(page.number, page.printed_number, (round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)))
        )
    return tuple(regions)
