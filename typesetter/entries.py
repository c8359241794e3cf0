"""Compose whole entries: which fields an article gets, in what order and with what wording."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from headword.pages.page import Style
from typesetter.compositor import Compositor, Piece
from typesetter.house import House, Look
from typesetter.voices import Labels, Voice
from typesetter.wording import Article, Gloss

_NUMBERS = {
    "1": [str(n) for n in range(1, 11)],
    "a": "abcdefghij",
    "①": "①②③④⑤⑥⑦⑧⑨⑩",
    "I": "I II III IV V VI VII VIII IX X".split(),
}  # noqa: SIM905


class Editor(Compositor):
    def __init__(
        self, rng: Random, house: House, own: Voice, targets: Sequence[Voice], articles: Sequence[Article]
    ) -> None:
        super().__init__(rng, house)
        self.own, self.articles = own, articles
        self.tiers: list[tuple[str, Voice]] = []
        for place, kind in enumerate(tiers := house["tiers"].split()):
            paired = place and tiers[place - 1 : place + 1] == ["T", "G"] and len(tiers) > 3
            used = len({id(voice) for _, voice in self.tiers if voice is not own})
            self.tiers.append((kind, own if kind in "DS" else targets[(used - bool(paired)) % len(targets)]))
        self.targets = list({id(voice): voice for _, voice in self.tiers if voice is not own}.values())
        self.working = (self.targets or [own])[-1 if rng.random() < 0.3 else 0]
        self.labels = labels = Labels(rng, self.working)
        self.pos = labels.some("grammar", "pos", rng.randint(4, 12))
        self.genders, self.number = labels.some("grammar", "gender", 3), labels.some("grammar", "number", 2)[-1]
        self.usages = labels.some("usage", "", rng.randint(4, 30))
        self.languages = labels.some("languages", "language", 14)
        self.relations = (
            [house.draw("→ | ☞ | = | ⇒ | ▷")]
            if rng.random() < 0.25
            else [labels.one("relations", kind) for kind in ("related", "synonymy", "antonymy")[: rng.randint(1, 3)]]
        )
        self.cues = {kind: labels.one("cues", kind) for kind in ("etym", "note", "example", "variant", "def")}
        self.class_cue = labels.made_up()
        self.classes = [
            house.draw(f"{n} | {n}/{n + 1} | {'HLM'[n % 3]}{'LH'[n % 2] * (n > 2)} | {labels.made_up()}")
            for n in range(1, rng.randint(3, 9))
        ]
        self.authors = [
            self.working.word(rng).split()[0].capitalize()[: rng.randint(3, 9)] for _ in range(rng.randint(3, 25))
        ]
        self.renderings_alike = rng.random() < 0.75
        self._count = 0

    def entry(self, article: Article, homograph: int) -> list[Piece]:
        self.pieces, self._article, house = [], article, self.house
        self._count += 1
        with self.within("entry"):
            self._lemma(homograph)
            if house.chance("has_redirect"):
                self._cross_reference()
                return self.pieces
            early = house["etym_place"] == "early"
            steps: dict[str, Callable[[], None]] = {
                "pron": self._pron,
                "gram": self._gram,
                "variant": self._variant,
                "inflected": self._inflected,
                "etym": self._etym,
            }
            for step in house["order"].split():
                if step != "pron" or not house["order"].startswith("pron"):
                    if (step != "etym" or early) and house.chance(f"has_{step}"):
                        steps[step]()
            if house.chance("has_class"):
                self.field("gram", "gram", house.look("class"), self._zipf(self.classes), self.class_cue)
            self._senses()
            while house.chance("has_related"):
                self._related()
            if not early and house.chance("has_etym"):
                self._etym()
            if house["tail_place"] == "entry":
                self._tail()
        return self.pieces

    def _zipf(self, options: Sequence[str]) -> str:
        return options[int(len(options) * self.rng.random() ** 2.5)]

    def _cased(self, text: str, habit: str) -> str:
        return (
            text[:1].upper() + text[1:]
            if self.house[habit] == "1"
            else text[:1].lower() + text[1:]
            if text[1:2].islower()
            else text
        )

    def _lemma(self, homograph: int) -> None:
        house, look, headword = self.house, self.house.look("headword"), self._article.headword
        if house["headword_case"] == "capital":
            headword = headword[:1].upper() + headword[1:]
        ending = house.chance("has_ending")
        with self.within("lemma"):
            if house.number("has_serial"):
                with self.within("label"):
                    self.put(f"{self._count}.", look.style, "label")
            sign = house["has_sign"] and "*†#"[int(house.size) % 3] * house.chance("has_sign")
            self.field("orth", "lemma", replace(look, before=sign, after=""), headword)
            if homograph:
                self._homograph(homograph)
            if ending:
                self.put(",", look.style, "lemma")
            elif look.after != "↵" or not house.number("has_pron"):
                self.pieces.append(self.pieces[-1]._replace(text=look.after, style=look.marks, rise=0))
            if not ending and house["order"].startswith("pron") and house.chance("has_pron"):
                self._pron(alone=False)
        if ending:
            text = house.draw("- | - | ") + self.own.word(self.rng)[-self.rng.randint(1, 3) :].strip()
            with self.within("variant"):
                self.field("orth", "variant", look, text)
                if house["order"].startswith("pron") and house.chance("has_pron"):
                    self._pron(alone=False)

    def _homograph(self, number: int) -> None:
        name = self.house.look("homograph").style
        small = name.size < self.house.size
        with self.within("homograph"):
            text = str(number) if small else f" {_NUMBERS['I'][number - 1]}" if name.bold else f" {number}"
            self.put(text, name, "homograph", (0.35 if self.house.size < 10 else -0.2) * small)

    def _pron(self, alone: bool = True) -> None:
        if alone:
            with self.within("variant"):
                return self._pron(alone=False)
        respelt = self.house.size in (7.0, 11.0) and self.own.space
        sound = self._article.headword.lower() if respelt or not self._article.pron else self._article.pron
        self.field("pron", "pron", self.house.look("pron"), sound.replace("ˈ", "") if self.house.size == 9 else sound)

    def _gram(self) -> None:
        text = self._zipf(self.pos)
        if self.house.chance("has_gender"):
            text += " " + self._zipf(self.genders)
        self.field("gram", "gram", self.house.look("gram"), text)

    def _altered(self) -> str:
        """The headword with another ending."""
        headword = self._article.headword
        return (
            headword[: max(2, len(headword) - self.rng.randint(0, 2))]
            + self.own.word(self.rng)[-self.rng.randint(1, 3) :].strip()
        )

    def _variant(self) -> None:
        with self.within("variant"):
            self.field("orth", "variant", self.house.look("variant"), self._altered(), self.cues["variant"])

    def _inflected(self) -> None:
        look, gram = self.house.look("inflected"), self.house.look("gram")
        with self.within("inflected"):
            self.field("gram", "gram", replace(gram, before=look.before, after=""), self.number)
            self.field("orth", "variant", replace(look, before=""), self._altered())

    def _senses(self) -> None:
        house, glosses = self.house, list(self._article.glosses)
        while self.rng.random() < 0.3:
            glosses += self.rng.choice(self.articles).glosses[:1]
        glosses = glosses[: int(house["most_senses"])]
        numbers = _NUMBERS.get(house["numbers"]) if len(glosses) > 1 else None
        for place, gloss in enumerate(glosses):
            if place and self.rng.random() < 0.08 and house.chance("has_gram"):
                self._gram()
            with self.within("sense"):
                if numbers:
                    self.field("number", "number", house.look("number"), numbers[place])
                elif place and house.family != "antique" and self.pieces[-1].text[-1:] != ".":
                    self.pieces.append(self.pieces[-1]._replace(text=";"))
                self._sense(gloss)
                if house["tail_place"] == "sense":
                    self._tail()

    def _sense(self, gloss: Gloss) -> None:
        house = self.house
        if house.chance("has_usage"):
            self.field("usage", "usage", house.look("usage"), self._zipf(self.usages))
        hint, late = house.chance("has_hint"), house.family in ("wordlist", "antique", "fieldwork")
        if hint and not late:
            self._hint(self.own)
        self._meanings(gloss)
        if hint and late:
            self._hint(self.working)
        if house.chance("has_citation"):
            self._source()
        real = list(gloss.examples)
        wanted = house.chance("has_example")
        while wanted:
            example = real.pop(0) if real and int(house["example_words"]) > 3 else None
            self._example(example.text if example else None, example.translation if example else None)
            wanted = self.rng.random() < 0.6 * house.number("has_example") + 0.1

    def _hint(self, voice: Voice) -> None:
        self.field("usage", "usage", self.house.look("hint"), voice.phrase(self.rng, self.rng.randint(1, 3)))

    def _look(self, place: int) -> Look:
        kind = "translation" if self.tiers[place][0] == "T" else "definition"
        return self.house.look(kind, sum((other == "T") == (kind == "translation") for other, _ in self.tiers[:place]))

    def _meanings(self, gloss: Gloss) -> None:
        rng, house = self.rng, self.house
        for place, (kind, voice) in enumerate(self.tiers):
            look, cue = self._look(place), self.languages[place % len(self.languages)]
            if kind == "T":
                words = list(gloss.translations[:4]) if voice is self.targets[0] else []
                words = words or [voice.word(rng) for _ in range(rng.choice([1, 1, 1, 2, 3]))]
                for at, word in enumerate(words):
                    last, marked = at == len(words) - 1, house.chance("has_target_gram")
                    its_look = replace(look, after="") if marked else look
                    self.field(
                        "translation",
                        "translation",
                        its_look,
                        word if at else self._cased(word, "sentence_case"),
                        cue,
                        first=not at,
                        last=last or marked,
                    )
                    if marked:
                        gram = house.look("gram")
                        closing = gram.after.strip(".,:") + (look.after if last else house["separator"])
                        self.field(
                            "gram", "gram", replace(gram, after=closing), self._zipf(self.genders + self.classes[:2])
                        )
                continue
            if kind == "S":
                if rng.random() < 0.15:
                    continue
                text = ", ".join(
                    voice.phrase(rng, 5) if rng.random() < 0.3 else voice.word(rng) for _ in range(rng.randint(1, 4))
                )
            elif kind == "G":
                text = voice.phrase(rng, rng.choice([2, 4, 8, 20]))
            else:
                text = (not place and gloss.definition) or (
                    rng.choice(voice.definitions) if voice.definitions else voice.phrase(rng, 10)
                )
            if kind != "S" and rng.random() < 0.12:
                text = text.rstrip(".") + house.draw(" (_) | . _ | ; _").replace(
                    "_", self._cased(voice.phrase(rng, 9), "sentence_case")
                )
            text = self._cased(text.rstrip("."), "sentence_case")
            self.field(
                "definition",
                "definition",
                look,
                self.emphasised(text, look.style),
                cue if kind == "G" else self.cues["def"],
            )

    def _holding(self, most: int) -> str:
        headword = self._article.headword
        held = "~" if self.house["swung_dash"] == "1" else headword if self.rng.random() < 0.7 else self._altered()
        return self.own.sentence(self.rng, most, held if self.rng.random() < 0.9 else "")

    def _example(self, text: str | None, translation: str | None) -> None:
        house, look = self.house, self.house.look("quote")
        text = self._cased((text or self._holding(int(house["example_words"]))).rstrip("."), "example_case")
        if house["swung_dash"] == "1":
            text = text.replace(self._article.headword, "~")
        if not self.targets and not look.after and not look.before and self.pieces[-1].text[-1:] not in ".:;":
            self.pieces.append(self.pieces[-1]._replace(text=";" if self.pieces[-1].role == "quote" else ":"))
        with self.within("example"):
            self.field("quote", "quote", look, self.emphasised(text, look.style), self.cues["example"])
            for voice in self.targets[:3]:
                place = next(at for at, tier in enumerate(self.tiers) if tier[1] is voice)
                its_look = house.look("rendering")
                if self.renderings_alike:
                    its_look = replace(its_look, style=self._look(place).style, marks=self._look(place).style)
                rendering = translation or voice.sentence(self.rng, max(2, len(text) // 5))
                translation = None
                self.field(
                    "rendering",
                    "rendering",
                    its_look,
                    self._cased(
                        rendering.rstrip("."), "example_case" if house.family != "antique" else "sentence_case"
                    ),
                )
            if house.chance("has_source"):
                self._source()

    def _source(self) -> None:
        rng = self.rng
        place = (
            "",
            f", {rng.randint(1, 400)}",
            f" {rng.randint(1, 30)}:{rng.randint(1, 99)}",
            f", {self.working.word(rng).capitalize()}, p. {rng.randint(1, 400)}",
            f" {rng.randint(1500, 1999)}",
        )[len(self.authors) % 5]
        self.field("source", "source", self.house.look("source"), self._zipf(self.authors) + place)

    def _etym(self) -> None:
        rng, house, look = self.rng, self.house, self.house.look("etym")
        italic = house.style("italic")._replace(size=look.style.size)
        language = house.style("small capitals") if house["label_style"] == "small capitals" else look.style
        parts: list[tuple[str, Style]] = []
        if self._article.etymology and house.size < 9:
            parts = self.emphasised(self._article.etymology.rstrip("."), look.style)
        for step in range(0 if parts else rng.randint(1, int(house["etym_length"]))):
            joint = (
                house.draw(f",  | ;  | , {self.cues['etym']}  |  +  | . ")
                if step
                else f"{self.cues['etym']} " * ("@" not in look.before and house.size > 8)
            )
            parts.append((joint, look.style))
            if rng.random() < 0.8 and (step or house.family != "fieldwork" or house.size > 9):
                parts.append((self._zipf(self.languages) + " ", language))
            parts.append((self._altered().lower() if rng.random() < 0.6 else self.own.word(rng), italic))
            if rng.random() < 0.4:
                parts.append(
                    (house.draw(" ‘_’ |  ‘_’ | , _ |  _").replace("_", self.working.phrase(rng, 3)), look.style)
                )
            if rng.random() < int(house["etym_length"]) / 25:
                parts.append(
                    (
                        house.draw(f" _ | ; _ |  ({self._zipf(self.authors)} {rng.randint(1, 400)}) _").replace(
                            "_", self.working.phrase(rng, 14)
                        ),
                        look.style,
                    )
                )
        self.field("etym", "etym", look, parts, self.cues["etym"])

    def _cross_reference(self) -> None:
        rng, house = self.rng, self.house
        relation, look = self._zipf(self.relations), house.look("relation")
        with self.within("xr"):
            if not relation[0].isalpha():
                look = replace(look, before="↵" * ("↵" in look.before), after="")
            self.field("relation", "relation", look, self._cased(relation, "sentence_case"))
            count = rng.choice([1, 1, 1, 2, 3])
            for at in range(count):
                headword = (
                    rng.choice(self.articles).headword
                    if rng.random() < 0.1 * len(self.authors) % 1
                    else self.own.word(rng)
                )
                self.field(
                    "reference", "reference", house.look("reference"), headword, first=not at, last=at == count - 1
                )

    def _tail(self) -> None:
        if self.house.chance("has_xr"):
            self._cross_reference()
        if self.house.chance("has_note"):
            look = self.house.look("note")
            text = ". ".join(
                self._cased(self.working.phrase(self.rng, 16), "sentence_case")
                for _ in range(self.rng.choice([1, 1, 2]))
            )
            self.field("note", "note", look, self.emphasised(text, look.style), self.cues["note"])

    def _related(self) -> None:
        derived = self.rng.random() < 0.35
        with self.within("related"):
            with self.within("lemma"):
                self.field(
                    "orth", "related", self.house.look("related"), self._altered() if derived else self._holding(3)
                )
            if derived and self.house.chance("has_gram"):
                self._gram()
                if self.rng.random() < 0.3:
                    return
            with self.within("sense"):
                self._sense(replace(self.rng.choice(self.articles).glosses[0], examples=()))
