"""Printed grammar as LexInfo 3.0 properties and values, by the tables in `mappings/`."""

import csv
from functools import cache, lru_cache

from headword.mappings import look_up_in
from headword.model import Node
from headword.resources import MAPPINGS

PART_OF_SPEECH = "lexinfo:partOfSpeech"
USAGE_PROPERTIES = {
    **{kind: f"lexinfo:{kind}" for kind in ("domain", "geographic", "socioCultural", "attitude", "normativity")},
    **{kind: f"lexinfo:{kind}" for kind in ("meaningType", "textType", "hint")},
    "frequency": "lexinfo:frequencyUsage",
}


def grammar_facts(node: Node, lang: str) -> list[tuple[str, str]]:
    """What a `gram` or a `gramGrp` says in a dictionary of the given language."""
    labels = [part for part in node.walk() if part.name == "gram"] or [node]
    return [fact for label in labels for fact in _label_facts(label, lang)]


def parts_of_speech_in(facts: list[tuple[str, str]]) -> list[str]:
    return [value for predicate, value in facts if predicate == PART_OF_SPEECH]


def _label_facts(label: Node, lang: str) -> tuple[tuple[str, str], ...]:
    attributes = label.attributes
    kind = label.type if label.name == "gram" else None
    stated = attributes.get("norm") or attributes.get("value") or ""
    if fact := _properties().get((kind or "", stated)):
        return (fact,)
    wordings = (stated,) if "norm" in attributes else (stated, attributes.get("expand", ""), label.text)
    return next(filter(None, (_read(wording, kind, lang.partition("-")[0]) for wording in wordings if wording)), ())


@lru_cache(maxsize=4096)
def _read(printed: str, kind: str | None, lang: str) -> tuple[tuple[str, str], ...]:
    """A label of no stated kind is read only in the dictionary's language. A fused label gives several facts."""
    readings = look_up_in("grammar", printed)
    fitting = [reading for reading in readings if (reading.type == kind if kind else reading.lang == lang)]
    if not fitting:
        return ()
    best = next((reading for reading in fitting if reading.lang == lang), fitting[0])
    values: dict[str, str] = {}
    for reading in (best, *readings):
        if reading is best or (kind in (None, "pos") and (reading.lang, reading.printed) == (best.lang, best.printed)):
            values.setdefault(reading.type, reading.value)
    return tuple(filter(None, map(_properties().get, values.items())))


@cache
def _properties() -> dict[tuple[str, str], tuple[str, str]]:
    """The property and value for each type of grammar and each name that LexInfo has for it."""
    found: dict[tuple[str, str], tuple[str, str]] = {}
    with (MAPPINGS / "markup_lexinfo.tsv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, dialect="excel-tab"):
            for value in row["values"].split("|"):
                found.setdefault((row["type"], value), (f"lexinfo:{row['property']}", f"lexinfo:{value}"))
    return found
