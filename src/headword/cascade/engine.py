"""Run one level: the built-in CRF labels a sample, and this book's own CRF learns from it and labels the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from headword.cascade.crf import BEGINS, Crf
from headword.cascade.features import Items
from headword.cascade.levels import Level

_SAMPLE = 4000  # items that a book's CRF learns from
_EACH_PAIR = 3  # units for each pair of neighbouring roles, however rare


@dataclass(slots=True)
class Span:
    """A labelled stretch of a level's items, and the spans that the next level finds in it."""

    label: str
    items: range
    confidence: float = 1.0
    parts: list[Span] = field(default_factory=list)


def descend(
    levels: Mapping[str, Level], opened: Iterable[tuple[str, Span]], items: Items, teachers: Mapping[str, Crf]
) -> None:
    """Give spans their parts, level by level. Each comes with the name of the level that it opens."""
    waiting: dict[str, list[Span]] = {}
    for name, span in opened:
        waiting.setdefault(name, []).append(span)
    for level in levels.values():
        parents = waiting.pop(level.name, [])
        for parent, (tags, certainties) in zip(
            parents, label([each.items for each in parents], items, teachers[level.name]), strict=True
        ):
            parent.parts = spans_of(tags, certainties, parent.items.start)
            for part in parent.parts:
                if opens := level.labels[part.label].opens:
                    waiting.setdefault(opens, []).append(part)


def label(units: Sequence[range], items: Items, teacher: Crf) -> Iterator[tuple[list[str], list[float]]]:
    """The tags of each unit, and how sure each is."""
    if not units:
        return
    lessons = (
        (items.features(unit, own=True), teacher.tag(items.features(unit, own=False))) for unit in _sample(units, items)
    )
    pupil = Crf.train(lessons, iterations=30, smoothing=1.5)
    for unit in units:
        tags = pupil.tag(items.features(unit, own=True))
        yield (
            tags,
            [min(sure, items.certainties[item]) for sure, item in zip(pupil.certainties(tags), unit, strict=True)],
        )


def _sample(units: Sequence[range], items: Items) -> Iterator[range]:
    """Units from all through the book, and enough of every rare kind of field that none is unlearnt."""
    step = 1 + sum(map(len, units)) // _SAMPLE
    seen: Counter[tuple[str, str]] = Counter()
    for number, unit in enumerate(units):
        roles = items.roles[unit.start : unit.stop]
        kinds = set(zip(["", *roles], roles, strict=False))
        if number % step == 0 or any(seen[kind] < _EACH_PAIR for kind in kinds):
            seen.update(kinds)
            yield unit


def spans_of(tags: Sequence[str], certainties: Sequence[float], start: int = 0) -> list[Span]:
    spans: list[Span] = []
    for item, (tag, certainty) in enumerate(zip(tags, certainties, strict=True), start):
        if spans and tag == spans[-1].label:
            span = spans[-1]
            span.items, span.confidence = range(span.items.start, item + 1), min(span.confidence, certainty)
        else:
            spans.append(Span(tag.removeprefix(BEGINS), range(item, item + 1), certainty))
    return spans
