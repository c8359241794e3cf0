"""Write LMF in TEI.

Grammar stands inside the lemma's form and has elements of its own, such as `pos`. Variants stand beside the
lemma, and a translation is a quotation. A node that moves is marked with the number of nodes that it passed.
"""

from typing import BinaryIO

from headword.formats.options import Options
from headword.formats.tei.markup import lmf_names
from headword.formats.tei.schema import load_schema
from headword.formats.tei.writer import write_tei
from headword.model import Entry, Form, Lexicon, Node, Report

_BETWEEN_FORM_AND_GRAMMAR = ("pc", "lbl", "usg", "note")


def write(lexicon: Lexicon, stream: BinaryIO, report: Report, options: Options) -> None:
    write_tei(lexicon, stream, report, load_schema("lmf"), _follow_conventions)


def _follow_conventions(node: Node, in_citation: bool = False) -> None:
    if isinstance(node, Entry) and (lemma := node.lemma_form):
        _free_variants(node, lemma)
        _move_grammar(node, lemma)
    elif node.name == "cit":
        if node.type == "translationEquivalent" and not in_citation:
            _quote_translation(node)
        elif node.type == "translation" and not in_citation:
            node.mark("@type", "translation")  # tells it from an equivalent
    elif renamed := lmf_names().get((node.name, node.attributes.get("type"))):
        node.name, kind = renamed
        if kind:
            node.attributes["type"] = kind
        else:
            del node.attributes["type"]
    in_citation = in_citation or node.name in ("cit", "etym")
    for child in node.children:
        if not isinstance(child, str):
            _follow_conventions(child, in_citation)


def _free_variants(entry: Entry, lemma: Form) -> None:
    """Put the variants that end the lemma's form beside it."""
    freed: list[Node | str] = []
    while lemma.children and (_is_space(last := lemma.children[-1]) or _is_variant(last)):
        freed.insert(0, lemma.children.pop())
    if not any(map(_is_variant, freed)) or not lemma.orths:
        lemma.children += freed
        return
    for child in freed:
        if isinstance(child, Node):
            child.mark("moved", "0")
    after = _position(entry, lemma) + 1
    entry.children[after:after] = freed


def _move_grammar(entry: Entry, lemma: Form) -> None:
    """Move the grammar before the first sense into the lemma, with the labels and punctuation that lead up to it."""
    start = _position(entry, lemma) + 1
    passed: list[Node | str] = []
    for position, child in enumerate(entry.children[start:], start):
        if isinstance(child, str) or child.name != "gramGrp":
            if isinstance(child, Node) and child.name in ("sense", "entry", "def", "cit"):
                entry.children[start:] = [*passed, *entry.children[position:]]
                return
            passed.append(child)
            continue
        if all(
            _is_space(part) or (isinstance(part, Node) and part.name in _BETWEEN_FORM_AND_GRAMMAR) for part in passed
        ):
            moving, passed = [*passed, child], []
        else:
            moving = [" ", child]
            passed.append(" ")
        for part in moving:
            if isinstance(part, Node):
                part.mark("moved", str(sum(isinstance(other, Node) for other in passed)))
        lemma.children += moving
    entry.children[start:] = passed


def _quote_translation(citation: Node) -> None:
    """Turn each form into a quote, unless one of them holds more than a spelling."""
    forms = citation.parts(Form)
    if not forms or citation.find("quote") or not all(map(_is_bare_spelling, forms)):
        return
    citation.attributes["type"] = "translation"
    for form in forms:
        orth = form.orths[0]
        quote = Node("quote", orth.children, orth.attributes, line=orth.line)
        position = _position(citation, form)
        citation.children[position : position + 1] = [quote if part is orth else part for part in form.children]


def _is_bare_spelling(form: Form) -> bool:
    parts = [part for part in form.children if not _is_space(part)]
    return not form.attributes and len(parts) == 1 and isinstance(parts[0], Node) and parts[0].name == "orth"


def _is_variant(child: Node | str) -> bool:
    return isinstance(child, Form) and child.type == "variant"


def _is_space(child: Node | str) -> bool:
    return isinstance(child, str) and not child.strip()


def _position(parent: Node, child: Node) -> int:
    return next(position for position, other in enumerate(parent.children) if other is child)
