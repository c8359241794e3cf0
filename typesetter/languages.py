"""Choose a book's languages: that of its headwords, and one for each tier of translations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from typesetter.house import House
from typesetter.voices import Voice, voices_of
from typesetter.wording import Gloss, Wording, invented

_SCRIPTS = "latin | latin | latin | cyrillic | greek | han"
_MOST_TARGETS = 4


class Languages:
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._voices = voices_of(list(wordings))
        # A repeated one is likelier: monolingual wordings are few, and a voice with real sentences reads better.
        weighted = [wording for wording in wordings for _ in range(1 if wording.target_lang else 5)]
        self._defining = [wording for wording in weighted if wording.articles[99].glosses[0].definition]
        self._translating = [wording for wording in weighted if wording.target_lang]
        self._targets = [
            voice
            for voice in self._voices.values()
            for _ in range(1 + 2 * bool(voice.definitions) + 4 * (voice.lang == "en"))
        ]

    def choose(self, rng: Random, house: House) -> tuple[Wording, Voice, list[Voice]]:
        wording, own, first = self._source(rng, house)
        if first is None and wording.target_lang:
            articles = (replace(each, glosses=tuple(map(_untranslated, each.glosses))) for each in wording.articles)
            wording = replace(wording, articles=tuple(articles))
        targets = [first] if first else []
        while len(targets) < min(_MOST_TARGETS, sum(kind in "TG" for kind in house["tiers"])):
            if self._targets and rng.random() < 0.8:
                voice = rng.choice(self._targets)
            else:
                other = invented(rng.randrange(1 << 30), "han" if self._targets else "latin", 500)
                voice = voices_of([other])[other.lang]
            if not any(voice is each for each in (own, *targets)):
                targets.append(voice)
        return wording, own, targets

    def _source(self, rng: Random, house: House) -> tuple[Wording, Voice, Voice | None]:
        """A wording, its voice, and the voice of its own translations if the book is to keep them."""
        fitting = self._defining if "D" in house["tiers"] else self._translating
        if fitting and rng.random() > (0.65 if house.family == "fieldwork" else 0.2):
            wording = rng.choice(fitting)
            return wording, self._voices[wording.lang], self._voices.get(wording.target_lang or "")
        scripts = _SCRIPTS + " | ipa" * 4 * (house.family in ("fieldwork", "wordlist"))
        wording = invented(rng.randrange(1 << 30), house.draw(scripts), 700)
        voices = voices_of([wording])
        replaced = self._targets and rng.random() < 0.85
        return wording, voices[wording.lang], None if replaced else voices[str(wording.target_lang)]


def _untranslated(gloss: Gloss) -> Gloss:
    return replace(gloss, translations=(), examples=tuple(replace(each, translation=None) for each in gloss.examples))
