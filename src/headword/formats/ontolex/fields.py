"""Find the fields of an entry, however it is marked up."""

import unicodedata
from collections.abc import Iterator

from headword.model import Entry, Node

FIELDS = frozenset({"entry", "sense", "form", "orth", "pron", "gramGrp", "gram", "def", "cit", "quote", "usg", "xr"})
FIELDS |= {"etym", "note", "lbl", "bibl", "biblStruct"}


def is_spelt(node: Node) -> bool:
    return node.name == "form" and any(isinstance(child, Node) and child.name == "orth" for child in node.children)


def lemma_spelling(entry: Node) -> Node | None:
    """The lemma's spelling, or else a first form that is bare text."""
    form = entry.lemma_form if isinstance(entry, Entry) else None
    spellings = form.orths if form else entry.find("orth") or entry.find("form")[:1]
    head = next((spelling for spelling in spellings if spelling.text), None)
    return None if head and head.name == "form" and any(part.name for part in parts(head)) else head


def parts(node: Node) -> Iterator[Node]:
    """A node's fields and the markup that holds fields, with what lies between them in nodes that have no name."""
    run: list[Node | str] = []
    for child in node.children:
        if isinstance(child, str):
            if run or not child.isspace():
                run.append(child)
        elif child.name in FIELDS or any(part.name in FIELDS for part in child.walk()):
            if run:
                yield Node("", run)
                run = []
            yield child
        else:
            run.append(child)
    if run:
        yield Node("", run)


def has_words(text: str) -> bool:
    """Whether text is more than the punctuation that separates fields."""
    return any(character in "†‡*§¶&%#@?!" or unicodedata.category(character)[0] not in "PZ" for character in text)
