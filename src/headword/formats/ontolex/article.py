"""The resources of one printed entry: its place in the book, and the words and senses that it describes."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from headword.formats.ontolex.graph import Resource
from headword.formats.ontolex.lexinfo import PART_OF_SPEECH


class Article:
    """Resources are made when something is first said about them, so a mere grouping gives no empty word or sense."""

    def __init__(self, name: str, lang: str, resources: list[Resource], kind: str) -> None:
        self.name = name
        self.lang = lang
        self.resources = resources
        self._counts: Counter[str] = Counter()
        self.component = self.resource(f"{name}:entry", kind)
        self.lemma: Resource | None = None
        self.is_phrase = False
        self.words: list[Resource] = []  # one lexical entry for each part of speech
        self.word: Resource | None = None  # the one that the next senses belong to

    def resource(self, name: str, kind: str | None) -> Resource:
        self.resources.append(Resource(name, {"rdf:type": [kind]} if kind else {}))
        return self.resources[-1]

    def part(self, noun: str, kind: str | None) -> Resource:
        """A new resource with a name such as `cove:form2`."""
        self._counts[noun] += 1
        return self.resource(f"{self.name}:{noun}{self._counts[noun]}", kind)

    def append(self, outer: Resource, inner: Resource) -> None:
        """Make a component the next part of another."""
        outer.add("lexicog:subComponent", inner.name)
        outer.add(f"rdf:_{len(outer.facts['lexicog:subComponent'])}", inner.name)

    def current_word(self) -> Resource:
        self.word = self.word or self._new_word()
        return self.word

    def word_for(self, parts_of_speech: list[str]) -> Resource:
        """The lexical entry with these parts of speech. One that has no sense yet takes them on."""
        for word in self.words:
            if set(parts_of_speech) == set(word.facts.get(PART_OF_SPEECH, ())):
                return word
        word = self.current_word()
        return self._new_word() if "ontolex:sense" in word.facts else word

    def _new_word(self) -> Resource:
        kind = "ontolex:LexicalEntry"
        word = self.part("word", kind) if self.words else self.resource(self.name, kind)
        if self.is_phrase:
            word.add("rdf:type", "ontolex:MultiWordExpression")
        if self.lemma:
            word.add("ontolex:canonicalForm", self.lemma.name)
        self.component.add("lexicog:describes", word.name)
        self.words.append(word)
        return word


@dataclass(slots=True)
class Place:
    """An entry or a sense, as what is read inside it sees it."""

    article: Article
    component: Resource
    name: str | None = None  # of the sense; an entry has none until something in it needs one
    word: Resource | None = None  # that a sense belongs to, if not the article's current one
    sense: Resource | None = None

    @property
    def is_sense(self) -> bool:
        return self.component is not self.article.component

    def need_word(self) -> Resource:
        return self.word or self.article.current_word()

    def need_sense(self) -> Resource:
        if self.sense is None:
            kind = "ontolex:LexicalSense"
            self.sense = self.article.resource(self.name, kind) if self.name else self.article.part("sense", kind)
            self.need_word().add("ontolex:sense", self.sense.name)
            self.component.add("lexicog:describes", self.sense.name)
        return self.sense

    def subject(self) -> Resource:
        """What a note or a usage label here is about."""
        return self.need_sense() if self.is_sense else self.need_word()
