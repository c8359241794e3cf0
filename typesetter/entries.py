"""Compose whole entries: which fields an article gets, and in what order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from typesetter.author import Author
from typesetter.compositor import NEW_LINE, Compositor, Piece
from typesetter.house import House, Look
from typesetter.voices import Voice
from typesetter.wording import Article, Example, Gloss

_NUMBERS: dict[str, Sequence[str]] = {
    "1": "123456789",
    "a": "abcdefghi",
    "①": "①②③④⑤⑥⑦⑧⑨",
    "I": ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"],
}


class Editor(Compositor):
    def __init__(
        self, rng: Random, house: House, own: Voice, targets: Sequence[Voice], articles: Sequence[Article]
    ) -> None:
        super().__init__(house)
        self._rng, self.articles = rng, articles
        self._tiers: list[tuple[str, Voice]] = []
        self._targets: list[Voice] = []
        kinds = house["tiers"].split()
        for place, kind in enumerate(kinds):
            explains = kinds[max(0, place - 1) : place + 1] == ["T", "G"] and len(kinds) > 3
            if kind in "TG" and not explains and len(self._targets) < len(targets):
                self._targets.append(targets[len(self._targets)])
            self._tiers.append((kind, own if kind in "DS" else self._targets[-1]))
        self.author = Author(rng, house, own, (self._targets or [own])[-1 if rng.random() < 0.3 else 0])
        self._count = 0

    def entry(self, article: Article, homograph: int) -> list[Piece]:
        self.pieces, self._article, house = [], article, self.house
        self._count += 1
        early = house["etym_place"] == "early"
        steps = {
            "pron": self._late_pron,
            "gram": self._gram,
            "variant": self._variant,
            "inflected": self._inflected,
            "etym": self._etym,
            "dialect": self._dialect,
            "attestation": self._source,
        }
        order = house["order"].split()
        with self.within("entry"):
            self._lemma(homograph, with_pron=order[0] == "pron")
            redirects = house.chance("has_redirect")
            for step in order[order[0] == "pron" :]:
                wanted = step in ("dialect", "attestation") if redirects else step != "etym" or early
                if wanted and house.chance(f"has_{step}"):
                    steps[step]()
            if redirects:
                self._cross_reference()
                return self.pieces
            if house.chance("has_class"):
                self.field(
                    "gram", "gram", house.look("class"), self.author.often(self.author.classes), self.author.rubrics[0]
                )
            if not house.chance("has_no_sense"):
                self._senses()
            while house.chance("has_related"):
                self._related()
            if not early and house.chance("has_etym"):
                self._etym()
            if house["tail_place"] == "entry":
                self._tail()
        return self.pieces

    def _lemma(self, homograph: int, with_pron: bool) -> None:
        house, look, headword = self.house, self.house.look("headword"), self._article.headword
        if house["headword_case"] == "capital":
            headword = headword[:1].upper() + headword[1:]
        if house.number("has_inner_sign") and self._rng.random() < 0.3:
            headword = headword.replace(" ", f" {house['inner_sign']} ", 1)
        ending, with_pron = house.chance("has_ending"), with_pron and house.chance("has_pron")
        with self.within("lemma"):
            if house.number("has_serial"):
                with self.within("label"):
                    self.put(f"{self._count}.", look.style, "label")
            self.field(
                "orth", "lemma", replace(look, before=house["sign"] * house.chance("has_sign"), after=""), headword
            )
            if homograph:
                self._homograph(homograph)
            if ending or look.after != NEW_LINE or not with_pron:
                self.punctuate("," if ending else look.after, look.marks)
            if with_pron and not ending:
                self._pron()
        if ending:
            with self.within("variant"):
                self.field("orth", "variant", look, house.draw("- | - | ") + self.author.ending())
                if with_pron:
                    self._pron()

    def _homograph(self, number: int) -> None:
        style = self.house.look("homograph").style
        with self.within("homograph"):
            if style.size < self.house.size:
                self.put(str(number), style, "homograph", self.house.number("homograph_rise"))
            else:
                self.put(" " + _NUMBERS[self.house["homograph_numbers"]][number - 1], style, "homograph")

    def _pron(self) -> None:
        self.field("pron", "pron", self.house.look("pron"), self.author.pron(self._article))

    def _late_pron(self) -> None:
        last = self.pieces[-1].path[:2]
        with self.resuming(last) if last[1][0] in ("lemma", "variant") else self.within("variant"):
            self._pron()

    def _gram(self, look: Look | None = None) -> None:
        text = self.author.often(self.author.pos)
        if self.house.chance("has_gender"):
            text += " " + self.author.often(self.author.genders + self.author.inflections)
        self.field("gram", "gram", look or self.house.look("gram"), text)

    def _dialect(self) -> None:
        self.field("usage", "usage", self.house.look("usage"), self.author.often(self.author.dialects))

    def _source(self) -> None:
        sources = [self.author.source() for _ in range(self._rng.choice([1, 1, 1, 1, 2, 3]))]
        self.field("source", "source", self.house.look("source"), ", ".join(sources))

    def _variant(self) -> None:
        with self.within("variant"):
            self.field(
                "orth",
                "variant",
                self.house.look("variant"),
                self.author.altered(self._article.headword),
                self.author.cues["variant"],
            )

    def _inflected(self) -> None:
        look, gram = self.house.look("inflected"), self.house.look("gram")
        with self.within("inflected"):
            self.field(
                "gram", "gram", replace(gram, before=look.before, after=""), self.author.often(self.author.inflections)
            )
            self.field("orth", "variant", replace(look, before=""), self.author.altered(self._article.headword))

    def _etym(self) -> None:
        look = self.house.look("etym")
        self.field(
            "etym",
            "etym",
            look,
            self.author.etymology(self._article, look.style, "@" in look.before),
            self.author.cues["etym"],
        )

    def _senses(self) -> None:
        house, glosses = self.house, list(self._article.glosses)
        while self._rng.random() < 0.3:
            glosses += self._rng.choice(self.articles).glosses[:1]
        glosses = glosses[: int(house["most_senses"])]
        numbers = _NUMBERS.get(house["numbers"]) if len(glosses) > 1 else None
        for place, gloss in enumerate(glosses):
            if place and self._rng.random() < 0.12 and house.chance("has_gram"):
                self._gram(
                    replace(house.look("gram"), before=house.look("next_gram").before + house.look("gram").before)
                )
            with self.within("sense"):
                if numbers:
                    self.field("number", "number", house.look("number"), numbers[place])
                elif place and not self.pieces[-1].text.endswith("."):
                    self.punctuate(";")
                phrasal = bool(numbers) and house.chance("has_phrase_in_sense")
                if not phrasal or self._rng.random() < 0.7:
                    self._sense(gloss)
                if phrasal:
                    self._related()
                elif house["tail_place"] == "sense":
                    self._tail()

    def _sense(self, gloss: Gloss) -> None:
        house, author = self.house, self.author
        if house.chance("has_usage"):
            self.field("usage", "usage", house.look("usage"), author.often(author.usages))
        hint = house["hint_place"] if house.chance("has_hint") else None
        if hint == "before":
            self._hint(author.own)
        for place, (kind, _) in enumerate(self._tiers):
            (self._translations if kind == "T" else self._definition)(gloss, place)
        if hint == "after":
            self._hint(author.working)
        if house.chance("has_citation"):
            self._source()
        real = list(gloss.examples) if int(house["example_words"]) > 3 else []
        wanted = house.chance("has_example")
        while wanted:
            self._example(
                real.pop(0) if real else Example(author.holding(self._article.headword, int(house["example_words"])))
            )
            wanted = self._rng.random() < 0.6 * house.number("has_example") + 0.1

    def _hint(self, voice: Voice) -> None:
        if self._rng.random() < 0.2:
            self.field("gram", "gram", self.house.look("hint"), self.author.often(self.author.inflections[::-1]))
        else:
            self.field("usage", "usage", self.house.look("hint"), voice.phrase(self._rng, self._rng.randint(1, 3)))

    def _look(self, place: int) -> Look:
        translates = self._tiers[place][0] == "T"
        copy = sum((kind == "T") == translates for kind, _ in self._tiers[:place])
        return self.house.look("translation" if translates else "definition", copy)

    def _translations(self, gloss: Gloss, place: int) -> None:
        house, author, voice, look = self.house, self.author, self._tiers[place][1], self._look(place)
        words = list(gloss.translations[:4]) if voice is self._targets[0] else []
        words = words or [voice.word(self._rng) for _ in range(self._rng.choice([1, 1, 1, 2, 3]))]
        for at, word in enumerate(words):
            last, marked = at == len(words) - 1, house.chance("has_target_gram")
            if self._rng.random() < house.number("has_aside") / 2:
                word += f" ({voice.phrase(self._rng, 3)})"
            text = author.styled(word if at else author.cased(word), look.style, "translation")
            self.field(
                "translation",
                "translation",
                replace(look, after="") if marked else look,
                text,
                author.languages[place % len(author.languages)],
                first=not at,
                last=last or marked,
            )
            if marked:
                self._target_gram(look.after if last else house["separator"])

    def _target_gram(self, after: str) -> None:
        look = self.house.look("target_gram")
        self.field(
            "gram",
            "gram",
            replace(look, after=look.after + after),
            self.author.often(
                self.author.classes if self.house["target_gram_kind"] == "class" else self.author.genders
            ),
        )

    def _definition(self, gloss: Gloss, place: int) -> None:
        rng, author, (kind, voice), look = self._rng, self.author, self._tiers[place], self._look(place)
        if kind == "S":
            if rng.random() < 0.15:
                return
            text = ", ".join(
                voice.phrase(rng, 5) if rng.random() < 0.3 else voice.word(rng) for _ in range(rng.randint(1, 4))
            )
        elif kind == "G":
            text = author.elaborated(voice.phrase(rng, rng.choice([2, 4, 8, 20])), voice)
        else:
            text = author.elaborated(((not place and gloss.definition) or voice.phrase(rng, 40)).rstrip("."), voice)
        cue = author.languages[place % len(author.languages)] if kind == "G" else author.cues["def"]
        self.field("definition", "definition", look, author.styled(author.cased(text), look.style, "definition"), cue)

    def _example(self, example: Example) -> None:
        house, author, look = self.house, self.author, self.house.look("quote")
        text = author.cased(example.text.rstrip("."), "example_case")
        if house["swung_dash"] == "1":
            text = text.replace(self._article.headword, "~")
        if not (look.before or self.pieces[-1].text.endswith((".", ":", ";"))) and (
            not self._targets or look.style == self.pieces[-1].style
        ):
            self.punctuate(";" if self.pieces[-1].role == "quote" or self._targets else ":")
        with self.within("example"):
            self.field("quote", "quote", look, author.styled(text, look.style, "quote"), author.cues["example"])
            for voice in self._targets[:3]:
                its_look = house.look("rendering")
                if house["renderings"] == "alike":
                    style = self._look(next(at for at, tier in enumerate(self._tiers) if tier[1] is voice)).style
                    its_look = replace(its_look, style=style, marks=style)
                real = example.translation if voice is self._targets[0] else None
                rendering = author.elaborated(
                    (real or voice.sentence(self._rng, max(2, len(text) // 5))).rstrip("."), voice
                )
                self.field("rendering", "rendering", its_look, author.cased(rendering, house["rendering_case"]))
            if house.chance("has_source"):
                self._source()
        if house["target_gram_kind"] == "class" and self._targets and house.chance("has_target_gram"):
            self._target_gram(".")

    def _cross_reference(self) -> None:
        rng, house = self._rng, self.house
        relation, look = self.author.often(self.author.relations), house.look("relation")
        with self.within("xr"):
            if not relation[0].isalpha():
                look = replace(look, before=NEW_LINE * (NEW_LINE in look.before), after="")
            self.field("relation", "relation", look, self.author.cased(relation))
            count = rng.choice([1, 1, 1, 2, 3])
            for at in range(count):
                headword = (
                    rng.choice(self.articles).headword
                    if house.chance("references_resolve")
                    else self.author.own.word(rng)
                )
                look = house.look("reference")
                self.field(
                    "reference",
                    "reference",
                    look,
                    headword,
                    first=not at or NEW_LINE in look.before,
                    last=at == count - 1 or NEW_LINE in look.before,
                )

    def _tail(self) -> None:
        if self.house.chance("has_xr"):
            self._cross_reference()
        for cue in [self.author.cues["note"], *self.author.rubrics[1:]][: int(self.house["kinds_of_note"])]:
            if self.house.chance("has_note"):
                self._note(cue)

    def _note(self, cue: str) -> None:
        rng, author, look = self._rng, self.author, self.house.look("note")

        def sentences() -> str:
            return ". ".join(
                author.cased(author.elaborated(author.working.phrase(rng, 16), author.working))
                for _ in range(rng.choice([1, 1, 2, 3]))
            )

        text = author.styled(sentences(), look.style, "note")
        if NEW_LINE in look.before and self.house.chance("has_list"):
            text, bullet = [], self.house["bullet"]
            for number in range(1, rng.randint(3, 5)):
                text += [
                    (f"{NEW_LINE}{bullet.replace('1', str(number))} ", look.style),
                    (author.working.phrase(rng, 3).capitalize(), look.label),
                    (f" — {sentences()}.", look.style),
                ]
        self.field("note", "note", look, text, cue)

    def _related(self) -> None:
        derived, headword = self._rng.random() < 0.35, self._article.headword
        with self.within("related"):
            with self.within("lemma"):
                self.field(
                    "orth",
                    "related",
                    self.house.look("related" if self.house["related_look"] == "own" else "subentry"),
                    self.author.altered(headword) if derived else self.author.holding(headword, 3),
                )
            if derived and self.house.chance("has_gram"):
                self._gram()
                if self._rng.random() < 0.3:
                    return
            with self.within("sense"):
                self._sense(replace(self._rng.choice(self.articles).glosses[0], examples=()))
