"""The evidence on each phrase's role: its look, place and wording, and how it bears on the headwords."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from headword.cascade.evidence import Evidence, Table, numbered, often, table
from headword.cascade.marks import BRACKETS, STOPS, SWUNG_DASHES
from headword.cascade.phrases import Phrase
from headword.cascade.spelling import LABEL_KINDS, fold, label_kinds, ordinal, pairs, script_of, sounds
from headword.cascade.styles import Styles
from headword.pages.page import UNSPACED

Entries = Sequence[Sequence[Phrase]]

_PHONETIC = re.compile("[\u0250-\u036f\u1d00-\u1dbf\ue000-\uf8ff\ufdd0-\ufdefθðŋæ]")
_YEAR = re.compile(r"\d{3,4}")
_SWUNG = re.compile(f"[{SWUNG_DASHES}]")
_KINDS_OF_BRACKET = ("(（", "[［【〔", "/\\", "{<⟨〈", '«“„‘"‹《「『')


def gather(entries: Entries, styles: Styles) -> Evidence:
    phrases = [phrase for entry in entries for phrase in entry]
    units = np.repeat(np.arange(len(entries)), [len(entry) for entry in entries])
    texts = numbered(phrase.text for phrase in phrases)
    distinct = list(dict.fromkeys(phrase.text for phrase in phrases))
    repeats = np.bincount(texts)
    headwords = [_headword(entry) for entry in entries]
    faces = np.array([phrase.face for phrase in phrases])
    starts = np.diff(units, prepend=-1) != 0
    restyled = (faces != np.roll(faces, 1)) | starts
    facts = table(
        styles.traits[faces],
        restyled,
        _places(phrases, units),
        np.array([_spelling(text) for text in distinct], np.float32)[texts],
        _vocabulary(distinct, repeats, headwords)[texts],
        [_marks(phrase.lead, phrase.trail, phrase.bracket) for phrase in phrases],
        [row for entry, headword in zip(entries, headwords, strict=True) for row in _bearing(entry, headword)],
        np.full(len(phrases), styles.scanned),
    )
    recurs = (repeats[texts] >= 3) & (repeats[texts] > len(entries) / 200)
    markers, sections, cues = zip(*_contexts(phrases, starts.tolist(), recurs.tolist()), strict=True)
    looks = [
        (phrase.face, phrase.text.isupper() and len(phrase.text) > 2, ordinal(phrase.text) > 0) for phrase in phrases
    ]
    brackets = [phrase.bracket for phrase in phrases]
    clauses = numbered(zip(units.tolist(), (phrase.clause for phrase in phrases), strict=True))
    groupings = [
        numbered(looks),
        numbered(zip(looks, markers, brackets, strict=True)),
        numbered(zip(looks, cues, brackets, strict=True)),
        np.cumsum(restyled | (np.diff(clauses, prepend=-1) != 0)) - 1,
        clauses,
        numbered(sections),
        np.zeros(len(phrases), np.intp),
    ]
    return Evidence(facts, groupings, units)


def _headword(entry: Sequence[Phrase]) -> list[Phrase]:
    """A first guess: the opening words, up to a mark or a change of style."""
    start = next((at for at, phrase in enumerate(entry[:3]) if fold(phrase.text)), 0)
    for end in range(start + 1, min(start + 6, len(entry))):
        before, phrase = entry[end - 1], entry[end]
        if before.trail or phrase.lead or phrase.face != before.face or phrase.text.isupper() != before.text.isupper():
            found = list(entry[start:end])
            return found if sum(len(each.text) for each in found) < 45 else found[:1]
    return [entry[start]]


def _contexts(
    phrases: Sequence[Phrase], starts: list[bool], recurs: list[bool]
) -> Iterator[tuple[object, int, object]]:
    """For each phrase: the marker in force, the number of its stretch, and what stands just before it.

    A marker is a sign or a recurring label. It holds until the next marker or sense number.
    """
    marker: object = ""
    outer: object = ""
    section, before, labelled, recurred = 0, phrases[0], False, False
    for phrase, start, recurring in zip(phrases, starts, recurs, strict=True):
        sign = "".join(char for char in phrase.lead if char not in BRACKETS and char != " ")
        label = len(phrase.text) < 20 and (
            (recurring and (":" in phrase.trail or "：" in phrase.trail or phrase.lead[-1:] == "【"))
            or (
                len(phrase.text) > 1
                and "." in phrase.trail
                and bool(label_kinds(phrase.text) & {"relations", "note", "example"})
            )
        )
        counts = bool(ordinal(phrase.text)) and not phrase.text.isalpha()
        if before.bracket and not phrase.bracket and not labelled:
            marker, section = outer, section + 1
        if start or sign or label or counts:
            marker = (
                "start" if start else (sign, phrase.printed[0][0].style.font) if sign else phrase.text if label else ""
            )
            section += 1
        if not phrase.bracket:
            outer = marker
        cue = (
            ("", sign)
            if start
            else (
                before.face,
                before.text if recurred and (labelled or before.face != phrase.face) else "",
                before.trail.strip()[-1:],
                sign,
                phrase.fresh_line,
            )
        )
        yield marker, section, cue
        before, labelled, recurred = phrase, label and bool(phrase.trail[-1:] == "】"), recurring


def _places(phrases: Sequence[Phrase], units: np.ndarray) -> Table:
    first = np.searchsorted(units, units)
    count = np.bincount(units)[units]
    place = np.arange(len(units)) - first
    length = np.array([len(phrase.text) for phrase in phrases])
    passed = np.cumsum(length) - length
    lines = numbered(phrase.line for phrase in phrases)
    fresh = np.array([phrase.fresh_line for phrase in phrases])
    rise = np.array(
        [(phrase.line.words[0].baseline - phrase.word.baseline) / phrase.word.style.size for phrase in phrases]
    )
    indent = np.array([min(phrase.line.indent / phrase.word.style.size, 4) for phrase in phrases])
    return table(
        place == 0, place == 1, place == 2, np.log1p(place) / 3, place / count, place == count - 1,
        np.log1p(passed - passed[first]) / 4, np.log(count) / 3, lines == lines[first], fresh, fresh * indent / 2,
        [phrase.tabbed for phrase in phrases], [not phrase.spaced for phrase in phrases], np.abs(rise) > 0.22,
    )  # fmt: skip


@lru_cache(1 << 15)
def _spelling(text: str) -> tuple[float, ...]:
    words = text.split(" ")
    unspaced = bool(UNSPACED.search(text))
    length = len(text) * (2.5 if unspaced else 1)
    kinds, first_kinds = label_kinds(text), label_kinds(words[0]) if len(words) > 1 else frozenset()
    return (
        math.log1p(length) / 3, length < 3, length < 7, length > 30, len(words) == 1 and length < 16, math.log(len(words)) / 2,
        text[:1].isupper(), text.isupper() and len(text) > 1, text.isdigit(), ordinal(text) > 0, ordinal(text) == 1,
        bool(_YEAR.search(text)), not text.isdigit() and any(map(str.isdigit, text)), unspaced,
        min(1, 4 * len(_PHONETIC.findall(text)) / (len(text) + 1)), "ˈ" in text or "ː" in text or "'" in text[:1],
        text[:1] in "-‑", text[-1:] in "-‑", "+" in text, "." in text, bool(_SWUNG.search(text)),
        *(kind in kinds for kind in LABEL_KINDS),
        "relations" in first_kinds, "etym" in first_kinds, len(words) > 1 and "languages" in label_kinds(words[-1]),
    )  # fmt: skip


@lru_cache(1 << 12)
def _marks(lead: str, trail: str, bracket: str) -> tuple[float, ...]:
    sign = "".join(char for char in lead if char not in BRACKETS and char not in STOPS).strip()
    kinds = label_kinds(sign) if sign else frozenset()
    return (
        bool(sign), "relations" in kinds, "etym" in kinds, bool(sign) and sign[0] in "—–-―|‖", bool(sign) and sign[0] in "*†",
        any(char in BRACKETS for char in lead), any(char in BRACKETS.values() for char in trail),
        *(any(char in trail for char in stops) for stops in (".。", ",，、", ";；", ":：", "!?！？…")), not trail,
        *(bool(bracket) and bracket in kind for kind in _KINDS_OF_BRACKET),
    )  # fmt: skip


def _vocabulary(texts: list[str], repeats: np.ndarray, headwords: Sequence[Sequence[Phrase]]) -> Table:
    """How common each text and its words are in this book, and how much they look like its headwords."""
    words = [[letters for word in text.split(" ") if (letters := fold(word))] for text in texts]
    counts: Counter[str] = Counter()
    for its_words, times in zip(words, repeats.tolist(), strict=True):
        for word in its_words:
            counts[word] += times
    lemmas = {fold("".join(phrase.text for phrase in headword)) for headword in headwords}
    lemma_words = {fold(word) for headword in headwords for phrase in headword for word in phrase.text.split(" ")}
    likeness = _likeness(counts, lemma_words)
    common = {word for word, _ in counts.most_common(25)}
    total = max(counts.total(), 1)
    scripts: Counter[str] = Counter()
    for word, count in counts.items():
        scripts[script_of(word)] += count
    main_script = max(scripts, key=scripts.__getitem__, default="")
    known = {
        word: (
            word in common,
            count == 1,
            math.log1p(1000 * count / total) / 3,
            word in lemma_words,
            likeness[word],
            script_of(word) == main_script,
        )
        for word, count in counts.items()
    }
    rows = []
    for its_words in words:
        each = [known[word] for word in its_words] or [(0,) * 6]
        mean = each[0] if len(each) == 1 else [sum(column) / len(each) for column in zip(*each, strict=True)]
        rows.append((*mean, each[0][0], len(whole := "".join(its_words)) > 1 and whole in lemmas))
    return table(rows, repeats > 1, often(repeats, 12), np.sqrt(np.minimum(repeats / len(headwords), 2)))


def _likeness(counts: Counter[str], lemma_words: set[str]) -> dict[str, float]:
    """How much likelier each word's pairs of letters are in headwords than elsewhere, initials aside."""
    spelt = {word: pairs(word)[2:] or pairs(word)[1:] for word in counts}
    among, elsewhere = (
        Counter(pair for word in counts if (word in lemma_words) == side for pair in spelt[word])
        for side in (True, False)
    )
    ratio = (among.total() + 1) / (elsewhere.total() + 1)
    odds = {pair: math.log((among[pair] + 0.7) / (elsewhere[pair] * ratio + 0.7)) for pair in among | elsewhere}
    return {word: sum(map(odds.__getitem__, its_pairs)) / len(its_pairs) for word, its_pairs in spelt.items()}


def _bearing(entry: Sequence[Phrase], headword: Sequence[Phrase]) -> Iterator[tuple[float, ...]]:
    """Whether each phrase is, holds, shortens or sounds like its entry's headword, and whether it counts up."""
    letters = fold("".join(phrase.text for phrase in headword))
    stem = letters[: max(4, len(letters) - 2)]
    heard, script, face = sounds(letters), script_of(letters), headword[0].face
    numbers = [ordinal(phrase.text) if len(phrase.text) < 5 else 0 for phrase in entry]
    counted = {
        (number, phrase.face, phrase.text.isalpha()) for number, phrase in zip(numbers, entry, strict=True) if number
    }
    for phrase, number in zip(entry, numbers, strict=True):
        own, inside = fold(phrase.text), phrase in headword
        if inside or not own or not letters:
            holds, likeness = False, 0.0
        else:
            holds = stem in own and (len(stem) > 3 or stem in map(fold, phrase.text.split(" ")) or script == "CJK")
            short = len(own) < 2 * len(letters) + 4
            likeness = 2 * len(heard & (its := sounds(own))) / (len(heard) + len(its)) if short else 0.0
        counts = number and any((number + step, phrase.face, phrase.text.isalpha()) in counted for step in (-1, 1))
        yield (
            inside, holds, holds and own == letters, holds and " " in phrase.text, likeness, likeness > 0.45,
            not inside and own[:2] == letters[:2], own == letters[:1] and "." in phrase.trail,
            script_of(own) == script, phrase.face == face, counts,
        )  # fmt: skip
