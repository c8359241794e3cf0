"""The CRFs' features. General ones mean the same in every book; a book's own name its styles and words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from headword.cascade.evidence import Table, end_to_end
from headword.cascade.line_facts import Opening
from headword.cascade.marks import BRACKETS
from headword.cascade.phrases import Phrase
from headword.cascade.spelling import script_of
from headword.pages.page import Line

_NARROW = str.maketrans("。，、；：！？", ".,,;:!?")
_SHORT = ("variant", "gram", "pron", "relation", "reference")
_MEANINGS = ("definition", "translation", "quote", "rendering")


@dataclass(slots=True)
class Items:
    """Lines or phrases as the CRFs see them."""

    roles: list[str]  # as proposed
    certainties: list[float]  # of those roles
    general: list[list[str]]
    own: list[list[str]]

    def features(self, unit: range, own: bool) -> list[list[str]]:
        rows = [self.general[item] + self.own[item] if own else self.general[item] for item in unit]
        rows[0] = [*rows[0], "first", f"first {self.roles[unit[0]]}"]
        rows[-1] = [*rows[-1], "last"]
        return rows


def _proposals(guesses: Table, roles: Sequence[str]) -> Items:
    ranked = np.argsort(-guesses, axis=1)[:, :2]
    odds = np.take_along_axis(guesses, ranked, axis=1)
    general = []
    for (best, second), (best_odds, second_odds) in zip(ranked.tolist(), odds.tolist(), strict=True):
        row = [roles[best], f"sure {roles[best]}" if best_odds > 0.85 else f"or {roles[second]}"]
        if second_odds >= 0.3:
            row.append(f"nearly {roles[second]}")
        general.append(row)
    return Items([roles[best] for best in ranked[:, 0].tolist()], odds[:, 0].tolist(), general, [])


def of_lines(lines: Sequence[Line], opened: Sequence[Opening], guesses: Table, roles: Sequence[str]) -> Items:
    items = _proposals(guesses, roles)
    for general, above, opening in zip(items.general, [lines[0], *lines[:-1]], opened, strict=True):
        short = above.slack > 2 * opening.word.style.size
        general.append(f"{general[0]} after short {short}")
        items.own.append([f"look {opening.look} {opening.step}", f"step {opening.step} {short}"])
    return items


def of_phrases(entries: Sequence[Sequence[Phrase]], guesses: Table, roles: Sequence[str]) -> Items:
    items = _proposals(guesses, roles)
    varied = _varied([phrase.face for entry in entries for phrase in entry], items.roles)
    for entry, unit in zip(entries, end_to_end(map(len, entries)), strict=True):
        proposed = items.roles[unit.start : unit.stop]
        before, previous, seen, related, numbered = entry[0], "start", "", False, "number" in proposed
        for place, (phrase, role, following) in enumerate(zip(entry, proposed, [*proposed[1:], "end"], strict=True)):
            joint = _joint(before.trail if place else "", phrase.lead, phrase.fresh_line)
            alike = phrase.face == before.face
            script = alike or script_of(phrase.text) == script_of(before.text)
            tint = phrase.word.style.colour == before.word.style.colour
            within = bool(phrase.bracket) and phrase.clause == before.clause
            related = related or role == "related"
            items.general[unit[place]] += (
                f"{previous}>{role}",
                f"{role}<{following}",
                f"{previous}>{role} {joint} {alike}",
                f"{role} {joint} {bool(phrase.lead) and phrase.lead_style == phrase.word.style}",
                f"{previous == role} {role} {alike} {role in varied}",
                f"within {within} {role in _SHORT}",
                f"{previous}>{role} {script} {tint} {phrase.fresh_line}",
                f"{role} after {seen} {numbered} {related}",
                f"{previous == role} {joint} {within}",
            )
            items.own.append([
                f"face {phrase.face} {phrase.bracket}",
                f"faces {before.face} {before.trail} {phrase.lead}{phrase.face}",
                f"text {phrase.text[:12]}",
            ])  # fmt: skip
            before, previous = phrase, role
            if role in _MEANINGS or role in ("number", "related"):
                seen = role
    return items


def _varied(faces: Sequence[int], roles: Sequence[str]) -> set[str]:
    """The roles that this book prints in several faces, as it does when each language has its own."""
    totals, counts = Counter(roles), Counter(zip(roles, faces, strict=True))
    usual = Counter(role for (role, _), count in counts.items() if count > 0.18 * totals[role])
    return {role for role, count in usual.items() if count > 1}


@lru_cache(1 << 12)
def _joint(trail: str, lead: str, fresh_line: bool) -> str:
    """What stands between two phrases, in terms that hold for any book."""
    stops = [
        char if char in ".,;:" else "." if char in "!?…" else ")" for char in trail.translate(_NARROW) if char != " "
    ]
    signs = ["(" if char in BRACKETS else "*" for char in lead if char != " "]
    return "".join(stops[-1:] + signs[:1]) + "¶" * fresh_line
