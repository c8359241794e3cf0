"""Put what was read from P4, P5 or LMF into the model's words, keeping a trace of each word that it replaces."""

from collections.abc import Collection

from headword.formats.tei.markup import Habit, habits
from headword.model import Node, make
from headword.model.entry import CLASSES

# P4's DTD supplies these, and tools write them out on every element. They say nothing about the dictionary.
_P4_DEFAULTS = {("opt", "n"), ("default", "NO")}


def translate(node: Node, parent: str = "", in_citation: bool = False) -> Node:
    """The node as the model has it. Its children and attributes are reused."""
    for habit in habits().get(node.name, ()):
        if habit.type in ("", node.attributes.get("type")) and habit.within in ("", parent):
            node = _apply(habit, node)
            break
    name, children = node.name, node.children
    inside = in_citation or name in ("cit", "etym")
    for position, child in enumerate(children):
        if not isinstance(child, str):
            children[position] = translate(child, name, inside)
    if name == "cit" and not in_citation and node.type == "translation" and "@type" not in node.marks:
        _make_equivalent(node)
    elif name == "choice":  # its readings are alternatives, not parts of one word
        node.children = [piece for child in children for piece in (" ", child) if child != " "][1:]
    return node


def update_p4(node: Node, ids: Collection[str]) -> None:
    """Drop the defaults of P4's DTD, and turn its references to ids into pointers."""
    for part in node.walk():
        attributes = part.attributes
        for key in [key for key, value in attributes.items() if key == "TEIform" or (key, value) in _P4_DEFAULTS]:
            del attributes[key]
        if "target" in attributes:
            attributes["target"] = " ".join(
                f"#{name}" if name in ids else name for name in attributes["target"].split()
            )
        if part.name == "language" and "id" in attributes:
            attributes.setdefault("ident", attributes["id"])


def _apply(habit: Habit, old: Node) -> Node:
    node = CLASSES.get(habit.new_element, Node)(habit.new_element, old.children, old.attributes, line=old.line)
    if habit.new_type:
        if old.type and not (habit.lmf and habit.type) and old.type != habit.new_type:
            if "subtype" in node.attributes:
                node.mark("@type", old.type)
            else:
                node.attributes["subtype"] = old.type
        node.attributes["type"] = habit.new_type
    elif old.name != node.name:
        node.mark("element", old.name)
    if old.name == "superEntry":
        for homograph in node.find("entry"):
            if homograph.type in (None, "hom"):
                node.children = [_retype(part) if part is homograph else part for part in node.children]
    if node.name == "cit" != old.name and any(isinstance(child, str) and child.strip() for child in node.children):
        node.children = node.children if node.find("q") or node.find("tr") else [make("quote", *node.children)]
    return node


def _retype(homograph: Node) -> Node:
    return _apply(Habit("entry", "", "", "entry", "homonymicEntry", ""), homograph)


def _make_equivalent(citation: Node) -> None:
    """A translation of the headword is a form, where that of an example is a quotation."""
    citation.attributes["type"] = "translationEquivalent"
    for position, child in enumerate(citation.children):
        if isinstance(child, Node) and child.name == "quote":
            orth = CLASSES["orth"]("orth", child.children, child.attributes, line=child.line)
            citation.children[position] = CLASSES["form"]("form", [orth], line=child.line)
