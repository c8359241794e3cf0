"""Describe an entry in OntoLex. What no standard term fits goes under one of `schemas/headword.ttl`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from headword.formats.ids import is_name
from headword.formats.language_tags import normalise_lang
from headword.formats.ontolex.article import Article, Place
from headword.formats.ontolex.fields import FIELDS, has_words, is_spelt, lemma_spelling, parts
from headword.formats.ontolex.graph import Literal, Resource
from headword.formats.ontolex.lexinfo import USAGE_PROPERTIES, grammar_facts, parts_of_speech_in
from headword.formats.options import is_iri
from headword.model import Node

_ETYMA = ("etymon", "cognate", "cognateSet")


@dataclass(slots=True)
class _Scope:
    place: Place
    lang: str
    owner: Resource | None = None  # the form, example or translation around
    word: Resource | None = None  # the translated word, inside a translation
    form: Resource | None = None


class Describer:
    def __init__(self, remark: Callable[[str, str, Node], None]) -> None:
        self._remark = remark
        self._resources: list[Resource] = []
        self._head: Node | None = None  # the spelling that is the current entry's lemma
        self.words: list[tuple[str, str, Resource]] = []  # of the latest entry: lexicon, language, lexical entry

    def describe(self, entry: Node) -> list[Resource]:
        """The resources of a drafted entry. The first is its lexicog:Entry."""
        self._resources, self.words = [], []
        self._entry(entry, None)
        return self._resources

    def lang(self, node: Node, inherited: str) -> str:
        stated = node.attributes.get("lang")
        if stated is None:
            return inherited
        lang = normalise_lang(stated)
        if lang is None and stated:
            self._remark("repaired", f"{stated!r} is not a language tag; it became und", node)
        return lang or "und"

    def _entry(self, node: Node, outer: Place | None) -> None:
        kind = "lexicog:LexicographicComponent" if outer else "lexicog:Entry"
        article = Article(f":{node.id}", self.lang(node, "und"), self._resources, kind)
        article.component.add("hw:number", Literal(node.attributes.get("n", "").strip()))
        outer_head, self._head = self._head, lemma_spelling(node)
        if self._head:
            article.lemma = article.part("form", "ontolex:Form")
            article.is_phrase = outer is not None and " " in self._head.text
        if outer:
            article.append(outer.component, article.component)
            article.component.add("hw:type", Literal(node.type or ""))
            if not article.lemma and node.type == "homonymicEntry":
                article.lemma = outer.article.lemma
        self._read(node, _Scope(Place(article, article.component), article.lang))
        if article.lemma and not any(part.type == "homonymicEntry" for part in node.find("entry")):
            article.current_word()
        self.words += [("lexicon", article.lang, word) for word in article.words]
        self._head = outer_head

    def _read(self, node: Node, scope: _Scope) -> None:
        """Say what each field of a node says, and keep the text between the fields."""
        for part in parts(node):
            if part.name in FIELDS:
                self._field(part, scope, self.lang(part, scope.lang))
            elif part.name:
                self._read(part, replace(scope, lang=self.lang(part, scope.lang)))
            elif node is self._head and scope.form:
                scope.form.add("ontolex:writtenRep", Literal(part.spaced_text, scope.lang))
            elif has_words(text := part.spaced_text):
                (scope.owner or scope.place.component).add("hw:text", Literal(text, scope.lang))

    def _field(self, node: Node, scope: _Scope, lang: str) -> None:
        place, name = scope.place, node.name
        if name == "entry":
            self._entry(node, place)
        elif name == "sense":
            self._sense(node, place, lang)
        elif name in ("form", "orth"):
            self._form(node, scope, lang)
        elif name in ("gramGrp", "gram"):
            self._grammar(node, scope)
        elif name == "cit" and (node.type or "").startswith("translation"):
            self._translation(node, scope, lang)
        elif name == "quote" or (name == "cit" and node.type not in _ETYMA):
            self._example(node, scope, lang)
        elif name == "usg":
            self._usage(node, scope, lang)
        elif text := node.spaced_text:
            self._statement(node, scope, Literal(text, lang))
        elif name == "xr":
            self._statement(node, scope, Literal(""))

    def _statement(self, node: Node, scope: _Scope, text: Literal) -> None:
        """A field whose whole wording is one literal."""
        place, name, article = scope.place, node.name, scope.place.article
        if name == "def":
            (scope.owner if scope.owner and not scope.form else place.need_sense()).add("skos:definition", text)
        elif name == "pron":
            form = scope.form or (None if scope.owner else article.lemma)
            (form or scope.owner or place.component).add("ontolex:phoneticRep" if form else "hw:text", text)
        elif name == "lbl":
            (scope.owner or place.component).add("hw:label", Literal(text.text))
        elif name == "note":
            (scope.owner or place.subject()).add("skos:note", text)
        elif name in ("bibl", "biblStruct"):
            source = self._attach(scope, "dct:source", article.part("source", "dct:BibliographicResource"))
            source.add("dct:bibliographicCitation", Literal(text.text))
        elif name == "xr":
            reference = self._attach(scope, "hw:crossReference", article.part("reference", "hw:CrossReference"))
            reference.add("hw:type", Literal(node.type or ""))
            reference.add("rdf:value", text)
            for pointer in (part for part in node.walk() if part.name in ("ref", "ptr")):
                reference.add("hw:refersTo", Literal(pointer.spaced_text, self.lang(pointer, text.lang or "und")))
                for target in filter(None, map(_target, pointer.attributes.get("target", "").split())):
                    reference.add("rdfs:seeAlso", target)
        else:
            self._attach(scope, "lexinfo:etymology", article.part("etymology", None)).add("rdf:value", text)

    def _attach(self, scope: _Scope, predicate: str, resource: Resource) -> Resource:
        (scope.owner or scope.place.subject()).add(predicate, resource.name)
        return resource

    def _sense(self, node: Node, outer: Place, lang: str) -> None:
        article = outer.article
        component = article.resource(f":{node.id}:component", "lexicog:LexicographicComponent")
        component.add("hw:number", Literal(node.attributes.get("n", "").strip()))
        article.append(outer.component, component)
        place = Place(article, component, f":{node.id}", outer.word)
        facts = [fact for group in node.find("gramGrp") for fact in grammar_facts(group, article.lang)]
        if parts_of_speech := parts_of_speech_in(facts):
            place.word = article.word_for(parts_of_speech)
        self._read(node, _Scope(place, lang))
        if not node.find("sense"):
            place.need_sense()

    def _form(self, node: Node, scope: _Scope, lang: str) -> None:
        place, article = scope.place, scope.place.article
        if node.name == "orth" and scope.form:
            scope.form.add("ontolex:writtenRep", Literal(node.spaced_text, lang))
            scope.form.add("hw:extent", Literal(node.attributes.get("extent", "").strip()))
            return
        spellings = [node] if node.name == "orth" or node is self._head else node.find("orth")
        if not any(spelling.text for spelling in spellings):
            self._read(node, replace(scope, lang=lang))
            return
        if article.lemma and any(spelling is self._head for spelling in spellings):
            form = article.lemma
        else:
            form = article.part("form", "ontolex:Form")
            form.add("hw:type", Literal(node.type or ""))
            (scope.word or place.need_word()).add("ontolex:otherForm", form.name)
        inner = _Scope(place, lang, form, scope.word, form)
        if node.name == "orth":
            self._form(node, inner, lang)
        else:
            self._read(node, inner)

    def _grammar(self, node: Node, scope: _Scope) -> None:
        place, article = scope.place, scope.place.article
        facts = grammar_facts(node, article.lang)
        stated = [label.attributes.get("value") or label.attributes.get("norm") or "" for label in node.walk()]
        printed = node.spaced_text or " ".join(" ".join(stated).split())
        if not facts and printed:
            self._remark("unmapped", f"LexInfo has no value for the label {printed!r}; kept as printed", node)
        parts_of_speech = parts_of_speech_in(facts)
        subject = scope.word or (scope.owner if scope.owner is not article.lemma else None)
        if subject is None and place.is_sense:
            subject = place.word if parts_of_speech and place.word else place.need_sense()
        elif subject is None:
            subject = article.word_for(parts_of_speech) if parts_of_speech else article.current_word()
            if subject is not article.word:
                article.word, place.sense = subject, None
        for predicate, value in facts:
            subject.add(predicate, value)
        (scope.owner or place.component).add("hw:grammar", Literal(printed))

    def _usage(self, node: Node, scope: _Scope, lang: str) -> None:
        usage = scope.place.article.part("usage", "hw:Usage")
        usage.add("rdf:value", Literal(node.spaced_text, lang))
        usage.add("hw:type", Literal(node.type or ""))
        usage.add("hw:norm", Literal(node.attributes.get("norm") or node.attributes.get("value") or ""))
        subject = scope.owner or scope.place.subject()
        if subject.facts["rdf:type"] != ["ontolex:LexicalSense"]:
            subject.add("hw:usage", usage.name)
            return
        subject.add("ontolex:usage", usage.name)
        if predicate := USAGE_PROPERTIES.get(node.type or ""):
            subject.add(predicate, usage.name)

    def _example(self, node: Node, scope: _Scope, lang: str) -> None:
        place = scope.place
        example = place.article.part("example", "lexicog:UsageExample")
        is_sense = scope.owner and scope.owner.facts["rdf:type"] == ["ontolex:LexicalSense"]
        (scope.owner if scope.owner and is_sense else place.need_sense()).add("lexicog:usageExample", example.name)
        wordings, rest = self._wordings(node, lang)
        for wording in wordings:
            example.add("rdf:value", wording)
        self._read(rest, _Scope(place, lang, example))

    def _translation(self, node: Node, scope: _Scope, lang: str) -> None:
        place, article, owner = scope.place, scope.place.article, scope.owner
        wordings, rest = self._wordings(node, lang)
        if owner and owner.facts["rdf:type"] == ["lexicog:UsageExample"]:
            langs = {value.lang for value in owner.facts.get("rdf:value", [])[:1] if not isinstance(value, str)}
            for wording in wordings:  # only its language tells a second value from the example itself
                owner.add("hw:translation" if wording.lang in langs else "rdf:value", wording)
            self._read(rest, replace(scope, lang=lang))
            return
        inner = replace(scope, lang=lang)
        for wording in wordings:
            link = article.part("translation", "vartrans:Translation")
            word = article.resource(f"{link.name}:word", "ontolex:LexicalEntry")
            form = article.resource(f"{link.name}:form", "ontolex:Form")
            sense = article.resource(f"{link.name}:sense", "ontolex:LexicalSense")
            link.add("vartrans:source", place.need_sense().name)
            link.add("vartrans:target", sense.name)
            place.need_word().add("vartrans:translatableAs", word.name)
            word.add("ontolex:canonicalForm", form.name)
            word.add("ontolex:sense", sense.name)
            form.add("ontolex:writtenRep", wording)
            self.words.append(("translations", wording.lang or "und", word))
            inner = _Scope(place, lang, sense, word)
        self._read(rest, inner)

    def _wordings(self, citation: Node, lang: str) -> tuple[list[Literal], Node]:
        """What a citation quotes, and a copy of the citation without it."""
        if citation.name in ("quote", "orth") or not any(
            part.name in FIELDS for part in citation.walk() if part is not citation
        ):
            text = citation.spaced_text
            return [Literal(text, lang)] if has_words(text) or (citation.name != "cit" and text) else [], Node("seg")
        wordings, rest = [], Node("seg")
        for child in citation.children:
            if isinstance(child, Node) and (child.name in ("quote", "orth") or is_spelt(child)):
                found, child = self._wordings(child, self.lang(child, lang))
                wordings += found
                rest.children += [" ", *child.children, " "]
            else:
                rest.children.append(child)
        return wordings, rest


def _target(pointer: str) -> str | None:
    if pointer.startswith("#"):
        return f":{pointer[1:]}" if is_name(pointer[1:]) else None
    return f"<{pointer}>" if is_iri(pointer) else None
