"""Stream a lexicon as a TEI document that is legal under a given schema."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from headword.formats.drafts import Drafter
from headword.formats.tei.fitter import ENTRIES, Child, Fitter
from headword.formats.tei.header import add_notes, compose
from headword.formats.tei.layout import INDENT, lay_out, start_tag
from headword.formats.tei.names import TEI
from headword.formats.tei.provenance import write_origin
from headword.formats.tei.schema import Schema, State
from headword.model import DivisionEnd, DivisionStart, Entry, Lexicon, Node, Report, make


def write_tei(
    lexicon: Lexicon,
    stream: BinaryIO,
    report: Report,
    schema: Schema,
    conventions: Callable[[Node], None] | None = None,
) -> None:
    """`conventions` changes a draft into what the format prefers, before the schema has its say."""
    _Writer(lexicon, stream, report, schema, conventions).write()


@dataclass(slots=True)
class _Open:
    """An element whose end tag is still to come."""

    node: Node
    state: State
    is_implied: bool = False  # a division that the lexicon does not state


class _Writer:
    def __init__(
        self,
        lexicon: Lexicon,
        stream: BinaryIO,
        report: Report,
        schema: Schema,
        conventions: Callable[[Node], None] | None,
    ) -> None:
        self._lexicon = lexicon
        self._stream = stream
        self._schema = schema
        self._conventions = conventions
        self._drafter = Drafter(lexicon, report)
        self._header = self._drafter.header()
        self._fitter = Fitter(schema, self._drafter)
        self._open: list[_Open] = []

    def write(self) -> None:
        lexicon = self._lexicon
        self._stream.write(b'<?xml version="1.0" encoding="UTF-8"?>')
        self._start(self._frame("TEI"))
        self._emit(self._tei_header())
        self._start(self._frame("text"))
        if lexicon.front:
            self._write_part("front", lexicon.front)
        self._write_part("body", lexicon.body)
        if lexicon.back:
            self._write_part("back", lexicon.back)
        self._end()
        self._end()
        self._stream.write(b"\n")

    def _tei_header(self) -> Node:
        tei = compose(self._header, self._schema)
        while strays := self._fitter.fit(tei):
            add_notes(tei, strays)
        return tei

    def _frame(self, name: str) -> Node:
        return self._drafter.draft(Node(name, [], self._lexicon.frame.get(name, {})))

    def _write_part(self, name: str, nodes: Iterable[Node]) -> None:
        depth = len(self._open)
        self._start(self._frame(name))
        for node in nodes:
            draft = self._drafter.draft(node)
            self._apply_conventions(draft)
            self._place(draft)
        while len(self._open) > depth:
            self._end()

    def _apply_conventions(self, draft: Node) -> None:
        _add_types(draft)
        if self._conventions:
            self._conventions(draft)
        if draft.origin and draft.name == "entry":
            write_origin(draft, draft.origin, self._header.source)

    def _place(self, first: Node) -> None:
        """Write a node in the open division, or in a new one if it must start or follow a division."""
        queue: list[Child] = [first]
        while queue:
            child = queue.pop()
            if isinstance(child, str) and not child.strip(" \t\r\n"):
                continue
            if isinstance(child, Node) and child.name == "div":
                self._divide(child, queue)
                continue
            rest = None
            if isinstance(child, Node) and self._has_place(child.name):
                rest = self._fitter.fit(child, ENTRIES)
            if isinstance(child, str) or rest is None:
                self._fitter.carry(self._open[-1].node, self._schema["div"].start, child, queue)
                continue
            if not rest or child.children or child.attributes:
                self._find_division(child.name)
                self._emit(child)
            queue += rest[::-1]

    def _has_place(self, name: str) -> bool:
        """Whether a node may stand here or start a division, in a way that lets more divisions follow it."""
        return _continues(self._open[-1].state, name) or _continues(self._schema["div"].start, name)

    def _divide(self, division: Node, queue: list[Child]) -> None:
        if self._open[-1].is_implied:
            self._end()
        if isinstance(division, DivisionEnd):
            if self._open[-1].node.name == "div":
                self._end()
            return
        self._start(division)
        if not isinstance(division, DivisionStart):
            queue += [DivisionEnd("div"), *division.children[::-1]]

    def _find_division(self, name: str) -> None:
        """A heading among entries starts a division, as does anything that may not follow the last one."""
        here = self._open[-1]
        starts_letter = name == "head" and here.node.name == "body"
        if _continues(here.state, name) and not starts_letter:
            return
        if here.is_implied:
            self._end()
        self._start(make("div"), is_implied=True)

    def _start(self, node: Node, is_implied: bool = False) -> None:
        self._fitter.attributes.fit(node, node.name, "_")
        tag = start_tag(node).replace("<TEI", f'<TEI xmlns="{TEI}"', 1)
        self._put(node.name, f"{tag}>")
        self._open.append(_Open(node, self._schema[node.name].start, is_implied))

    def _end(self) -> None:
        if not self._open[-1].state.complete:
            self._emit(make("div"))
        name = self._open.pop().node.name
        self._stream.write(f"{self._margin()}</{name}>".encode())

    def _emit(self, node: Node) -> None:
        self._put(node.name, lay_out(node, self._schema, self._margin()))

    def _put(self, name: str, xml: str) -> None:
        if self._open:
            self._open[-1].state = self._open[-1].state.next[name]
        self._stream.write(f"{self._margin()}{xml}".encode())

    def _margin(self) -> str:
        return "\n" + INDENT * len(self._open)


def _continues(state: State, name: str) -> bool:
    return name in state.next and "div" in state.next[name].next


def _add_types(node: Node) -> None:
    """State what older TEI leaves to be understood: which form is the lemma, and that references are to entries."""
    if isinstance(node, Entry):
        if form := node.lemma_form:
            form.attributes.setdefault("type", "lemma")
        elif orths := node.find("orth"):
            lemma = make("form", orths[0], type="lemma")
            node.children = [lemma if part is orths[0] else part for part in node.children]
    elif node.name == "xr":
        for reference in node.find("ref"):
            reference.attributes.setdefault("type", "entry")
    for child in node.children:
        if not isinstance(child, str) and child.name not in ("form", "cit", "def", "gramGrp"):
            _add_types(child)
