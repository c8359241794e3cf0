"""Write OntoLex-Lemon.

Every word is carried, and the order of entries and senses. The order of the fields within a sense, the punctuation
between them, typography and most TEI attributes are not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from headword.formats.drafts import Drafter
from headword.formats.ontolex.entries import Describer
from headword.formats.ontolex.graph import BOOK, SOURCE_FILE, Literal, Resource
from headword.formats.ontolex.syntaxes import SYNTAXES, turtle
from headword.formats.options import Options, is_iri
from headword.model import Entry, Header, Lexicon, Node, Origin, Report

DEFAULT_BASE = "https://example.org/lexicon/"
_CARRIED_ATTRIBUTES = frozenset({"id", "lang", "type", "n", "norm", "value", "extent", "target"})


def write(lexicon: Lexicon, stream: BinaryIO, report: Report, options: Options) -> None:
    base = options.base or DEFAULT_BASE
    base += "" if base.endswith(("/", "#", ":")) else "/"
    pieces = SYNTAXES.get(options.suffix.lower(), turtle)(_Book(lexicon, report).resources(), base)
    while batch := list(islice(pieces, 512)):
        stream.write("".join(batch).encode())


class _Book:
    def __init__(self, lexicon: Lexicon, report: Report) -> None:
        self._lexicon = lexicon
        self._drafter = Drafter(lexicon, report)
        self._describer = Describer(self._remark_once)
        self._said: set[str] = set()
        self._lexica: set[str] = set()
        self._counts: Counter[str] = Counter()

    def resources(self) -> Iterator[Resource]:
        header = self._drafter.header()
        yield from _metadata(header)
        if header.tei:
            yield from self._part("header", [part for section in _sections(header.tei) for part in _sections(section)])
        for name in ("front", "body", "back"):
            yield from self._part(name, map(self._drafter.draft, getattr(self._lexicon, name)))

    def _part(self, name: str, drafts: Iterable[Node]) -> Iterator[Resource]:
        for draft in drafts:
            for node in _entries_and_passages(draft):
                if isinstance(node, Entry):
                    yield from self._entry(node)
                elif text := node.spaced_text:
                    self._counts[name] += 1
                    passage = Resource(f":book:passage-{name}{self._counts[name]}", {"rdf:type": ["hw:Passage"]})
                    passage.add("hw:section", Literal(name))
                    passage.add("hw:type", Literal(node.name))
                    passage.add("rdf:value", Literal(text, self._describer.lang(node, "") or None))
                    yield from (self._link("dct:hasPart", passage, is_ordered=name != "header"), passage)

    def _entry(self, entry: Entry) -> Iterator[Resource]:
        resources = self._describer.describe(entry)
        if entry.origin:
            resources += _provenance(resources[0], entry.origin, bool(self._lexicon.header.source))
        yield self._link("lexicog:entry", resources[0], is_ordered=True)
        yield from resources
        lexica: dict[str, Resource] = {}
        for kind, lang, word in self._describer.words:
            name = f":book:{kind}-{lang}"
            lexicon = lexica.get(name) or lexica.setdefault(name, Resource(name))
            if name not in self._lexica:
                self._lexica.add(name)
                lexicon.add("rdf:type", "lime:Lexicon")
                lexicon.add("lime:language", Literal(lang))
                lexicon.add("dct:source", BOOK)
            lexicon.add("lime:entry", word.name)
        yield from lexica.values()
        for node in entry.walk():
            if node.name == "pc":
                self._remark_once("lost", "OntoLex has no place for the punctuation between fields", node)
            if not _CARRIED_ATTRIBUTES.issuperset(node.attributes):
                for key in (key for key in node.attributes if key not in _CARRIED_ATTRIBUTES):
                    self._remark_once("lost", f"OntoLex has no place for @{key} of {node.name}", node)

    def _link(self, predicate: str, part: Resource, is_ordered: bool) -> Resource:
        book = Resource(BOOK, {predicate: [part.name]})
        if is_ordered:
            self._counts["parts"] += 1
            book.add(f"rdf:_{self._counts['parts']}", part.name)
        return book

    def _remark_once(self, kind: str, message: str, node: Node) -> None:
        """What holds for a whole label or attribute is reported where it is first met."""
        if message not in self._said:
            self._said.add(message)
            self._drafter.remark(kind, message, node)


def _metadata(header: Header) -> Iterator[Resource]:
    book = Resource(BOOK, {"rdf:type": ["lexicog:LexicographicResource"]})
    url = header.licence_url
    for predicate, texts in (
        ("dct:title", [header.title]),
        ("dct:creator", header.authors),
        ("dct:publisher", [header.publisher]),
        ("dct:date", [header.date]),
        ("dct:language", [header.lang, header.target_lang]),
        ("dct:rights", [header.licence, None if url and is_iri(url) else url]),
    ):
        for text in filter(None, texts):
            book.add(predicate, Literal(" ".join(text.split())))
    if url and is_iri(url):
        book.add("dct:license", f"<{url}>")
    if header.source:
        book.add("prov:wasDerivedFrom", SOURCE_FILE)
    yield book
    if header.source:
        yield Resource(SOURCE_FILE, {"rdf:type": ["bibo:Document"], "dct:identifier": [Literal(header.source)]})


def _provenance(entry: Resource, origin: Origin, has_source: bool) -> Iterator[Resource]:
    entry.add("lexinfo:confidence", Literal(f"{origin.confidence:.3f}", datatype="xsd:decimal"))
    for number, (page, printed_page, box) in enumerate(origin.regions, 1):
        region = Resource(f"{entry.name.removesuffix(':entry')}:region{number}", {"rdf:type": ["hw:Region"]})
        entry.add("prov:wasDerivedFrom", region.name)
        if has_source:
            region.add("dct:isPartOf", SOURCE_FILE)
        region.add("bibo:pages", Literal(printed_page or ""))
        region.add("hw:pdfPage", Literal(str(page), datatype="xsd:integer"))
        for side, length in zip(("left", "top", "right", "bottom"), box, strict=True):
            region.add(f"hw:{side}", Literal(f"{length:.1f}", datatype="xsd:decimal"))
        yield region


def _sections(node: Node) -> list[Node]:
    """The parts of a TEI header or of one of its parts, unless text stands between them."""
    has_text = any(isinstance(child, str) and child.strip() for child in node.children)
    return [node] if has_text else node.parts(Node)


def _entries_and_passages(node: Node) -> Iterator[Node]:
    if isinstance(node, Entry) or (node.name != "div" and not any(isinstance(part, Entry) for part in node.walk())):
        yield node
        return
    run: list[Node | str] = []
    for child in node.children:
        if isinstance(child, Node) and (child.stands_apart or any(isinstance(part, Entry) for part in child.walk())):
            yield Node(node.name, run, node.attributes)
            yield from _entries_and_passages(child)
            run = []
        else:
            run.append(child)
    yield Node(node.name, run, node.attributes)
