"""Read a dictionary in TEI P4, P5, Lex-0 or LMF in TEI.

Every word, element and attribute is held. Comments, processing instructions and indentation are not.
The file is first checked from end to end; its body is then read again each time that it is iterated.
"""

from collections.abc import Iterator
from pathlib import Path

from headword.formats.language_tags import normalise_lang
from headword.formats.tei.habits import translate, update_p4
from headword.formats.tei.header import summarise
from headword.formats.tei.markup import habits
from headword.formats.tei.parser import Parser
from headword.formats.tei.provenance import read_origin
from headword.model import DivisionEnd, DivisionStart, Entry, Header, HeadwordError, Lexicon, Node, Report

_ROOT_TYPES = ("lex-0", "lexicon", "lexicalResource")


def read(path: Path, report: Report) -> Lexicon:
    document = _Document(path)
    names = {habit.element for rows in habits().values() for habit in rows if habit.new_element == "entry"}
    if names.isdisjoint(document.names):
        raise HeadwordError(f"{path}: no TEI dictionary entry found (the root element is {document.root})")
    front, back = document.matter["front"], document.matter["back"]
    return Lexicon(document.header, document, front, back, document.frame, document.ids, str(path))


def read_header(path: Path) -> Header:
    """The header of any TEI file, or a bare teiHeader."""
    for place, node in (parser := Parser(path, skims=True)):
        if place == "header":
            if parser.root.endswith(".2"):
                update_p4(node, parser.ids)
            return summarise(node)
    raise HeadwordError(f"{path}: no teiHeader found")


class _Document:
    """Everything around the body, and the body as a stream."""

    def __init__(self, path: Path) -> None:
        parser = Parser(path, skims=True)
        pieces = [(place, node) for place, node in parser if place != "body"]
        self._path = path
        self.root, self.names, self.ids, self.frame = parser.root, set(parser.names.values()), parser.ids, parser.frame
        root = self.frame.get("TEI", {})
        self._is_p4 = self.root.endswith(".2")
        self._is_lex0 = root.get("type") == "lex-0"
        if root.get("type") in _ROOT_TYPES:
            del root["type"]
        if self._is_p4:
            for node in (*(node for _, node in pieces), *(Node(name, [], own) for name, own in self.frame.items())):
                update_p4(node, self.ids)
        self.header = next((summarise(node) for place, node in pieces if place == "header"), Header())
        stated = (self.frame.get(part, {}).get("lang", "") for part in ("body", "text", "TEI"))
        if self.header.lang == "und":
            self.header.lang = next(filter(None, map(normalise_lang, stated)), "und")
        self.matter = {
            part: [self._understand(node) for place, node in pieces if place == part] for part in ("front", "back")
        }

    def __iter__(self) -> Iterator[Node]:
        langs: list[str | None] = [None]  # that the open divisions state
        for place, node in Parser(self._path, skims=False):
            if place != "body":
                continue
            if self._is_p4:
                update_p4(node, self.ids)
            node = self._understand(node)
            if isinstance(node, DivisionStart):
                langs.append(node.lang or langs[-1])
            elif isinstance(node, DivisionEnd):
                langs.pop()
            elif isinstance(node, Entry) and langs[-1] and not (node.lemma_form and node.lemma_form.lang):
                node.attributes.setdefault("lang", langs[-1])
            yield node

    def _understand(self, node: Node) -> Node:
        node = node if self._is_lex0 else translate(node)
        if isinstance(node, Entry) and "cert" in node.attributes:
            read_origin(node, self.header.source)
        return node
