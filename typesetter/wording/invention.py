"""Dictionaries of made-up languages, which teach a model nothing about any real one's words."""

from itertools import cycle, islice
from random import Random

from typesetter.wording.articles import Article, Example, Gloss, Wording, alphabetical
from typesetter.wording.phonology import SCRIPTS as SCRIPTS
from typesetter.wording.phonology import Phonology, zipf

_PARTS = ("noun",) * 10 + ("verb",) * 6 + ("adjective",) * 3 + ("adverb",) * 2
_RARE_PARTS = ("pronoun", "preposition", "conjunction", "interjection", "numeral", "particle")


class _Language:
    """A vocabulary, and running text in it."""

    def __init__(self, random: Random, script: str, size: int) -> None:
        self._random, self._script = random, script
        phonology = Phonology(random, script)
        lengths = (1, 2, 2, 2, 2, 3, 4) if script == "han" else random.choice(((1, 2, 2, 3), (1, 2, 2, 3, 3, 4)))
        self.prons = phonology.words(size, lengths)
        self.words = list(self.prons)
        function_words = list(phonology.words(30, (1, 1, 1, 2)))
        share = random.uniform(0.2, 0.45)
        text = random.choices(function_words, cum_weights=zipf(30), k=int(8000 * share))
        text += random.choices(self.words, cum_weights=zipf(size, 20), k=8000 - len(text))
        self._text = cycle(random.choices(text, k=12_007))
        self._space, self._comma = ("", "，") if script == "han" else (" ", ",")

    def phrase(self, length: int, holding: str | None = None) -> str:
        words = list(islice(self._text, length))
        if holding:
            words[int(self._random.random() * length)] = holding
        if length > 5 and self._random.random() < 0.4:
            words[2 + int(self._random.random() * (length - 4))] += self._comma
        return self._space.join(words)

    def sentence(self, phrase: str, stop: int) -> str:
        """The phrase with a full stop (0), a question mark (1) or an exclamation mark (2)."""
        if self._script == "han":
            return phrase + "。？！"[stop]
        return (phrase if self._script == "ipa" else phrase.capitalize()) + ".?!"[stop]

    def word(self) -> str:
        return self.words[int(self._random.random() * len(self.words))]


def invented(seed: int, script: str = "latin", size: int = 1500, target_script: str = "latin") -> Wording:
    """`size` articles in a made-up language, translated into a second one. The tags are private-use ones."""
    if not {script, target_script} <= set(SCRIPTS):
        raise ValueError(f"unknown script in {script!r}, {target_script!r}; use {', '.join(SCRIPTS)}")
    random = Random(f"{seed} {script}")
    source, target = _Language(random, script, max(size, 200)), _Language(random, target_script, 800)
    donor = list(Phonology(random, "latin").words(200, (2, 2, 3)))
    articles = []
    headword = ""
    for word in source.words[:size]:
        if not headword or random.random() > 0.04:  # otherwise a homograph of the last one
            headword = word
        pos = random.choice(_PARTS if random.random() < 0.95 else _RARE_PARTS)
        etymology = None
        if (draw := random.random()) < 0.25:
            etymology = f"{source.word()} + {source.word()}"
        elif draw < 0.6:
            etymology = f"{random.choice(donor)} ‘{target.word()}’"
        senses = random.choice((1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5))
        glosses = tuple(_gloss(random, headword, source, target) for _ in range(senses))
        articles.append(Article(headword, source.prons[headword], pos, etymology, glosses))
    return Wording(f"invented-{script}-{seed}", "qaa", "qab", alphabetical(articles))


def _gloss(random: Random, headword: str, source: _Language, target: _Language) -> Gloss:
    definition = source.phrase(3 + int(16 * random.random() ** 2))
    translations = [
        target.word() if random.random() < 0.75 else target.phrase(2, target.word())
        for _ in range(random.choice((1, 1, 2, 3)))
    ]
    examples = [_example(random, headword, source, target) for _ in range(random.choice((0, 0, 1, 1, 2)))]
    synonyms = [source.word() for _ in range(random.choice((0, 0, 0, 1, 2)))]
    return Gloss(
        definition,
        tuple(dict.fromkeys(translations)),
        tuple(examples),
        tuple(word for word in dict.fromkeys(synonyms) if word != headword),
    )


def _example(random: Random, headword: str, source: _Language, target: _Language) -> Example:
    length = 2 + int(9 * random.random() ** 1.5)
    text, translation = source.phrase(length, headword), target.phrase(length + int(3 * random.random()))
    if length < 4:
        return Example(text, translation)
    stop = random.choice((0, 0, 0, 0, 0, 0, 1, 2))
    return Example(source.sentence(text, stop), target.sentence(translation, stop))
