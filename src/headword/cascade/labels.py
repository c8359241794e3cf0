"""Give parsed labels their types and normalised values from the tables. The printed wording stays."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from headword.cascade.spelling import ordinal
from headword.mappings import Meaning, look_up_in
from headword.model import Form, Node, make

_WORD = re.compile(r"[^\s,;/()\[\].]+\.?")
_LONGEST = 4  # words in one label


def finish(node: Node) -> None:
    if node.name == "gramGrp":
        node.children = list(_grams(node.text))
    elif node.name == "usg":
        _type_usage(node)
    elif node.name == "xr":
        said = (
            meaning for part in node.parts(Node) if part.name != "ref" for meaning in look_up_in("relations", part.text)
        )
        node.attributes["type"] = next((meaning.type for meaning in said), "related")
    elif node.name == "sense":
        _number(node, node, "senseNum")
    elif node.name == "entry":
        for form in node.parts(Form)[:1]:
            _number(node, form, "homNum")
        for before, form in pairwise(node.parts(Form)):
            if form.prons and not form.orths:  # a pronunciation printed apart from its spelling
                form.attributes["type"] = before.attributes["type"]


def _number(node: Node, holder: Node, kind: str) -> None:
    for part in holder.parts(Node):
        if part.type == kind and (place := ordinal(part.text)):
            node.attributes["n"] = part.text.rstrip(".") if part.text[0].isalpha() else str(place)
            return


def _type_usage(node: Node) -> None:
    """A label that the tables do not know whole is a hint, unless it opens with a known abbreviation."""
    if whole := look_up_in("usage", node.text):
        node.attributes.update(type=whole[0].type, norm=whole[0].value)
        return
    word = _WORD.search(node.text)
    first = look_up_in("usage", word[0]) if word else []
    node.attributes["type"] = first[0].type if first and first[0].printed.endswith(".") else "hint"


def _grams(text: str) -> Iterator[Node | str]:
    """One gram for each label that the tables know, and one for each stretch that they do not."""
    words = list(_WORD.finditer(text))
    spans: list[tuple[int, int, Meaning | None]] = []
    at = 0
    while at < len(words):
        length, meaning = _longest(text, words[at : at + _LONGEST])
        start, end = words[at].start(), words[at + length - 1].end()
        if not meaning and spans and not spans[-1][2]:
            start = spans.pop()[0]
        spans.append((start, end, meaning))
        at += length
    done = 0
    for start, end, meaning in spans:
        yield from filter(None, [text[done:start]])
        if meaning:
            yield make("gram", text[start:end], type=meaning.type, norm=meaning.value)
        else:
            yield make("gram", text[start:end], type="unknown")
        done = end
    yield from filter(None, [text[done:]])


def _longest(text: str, words: list[re.Match[str]]) -> tuple[int, Meaning | None]:
    """The longest label that starts the words and says one thing, so that `n. f.` is read as two."""
    for length in range(len(words), 0, -1):
        meanings = look_up_in("grammar", text[words[0].start() : words[length - 1].end()])
        if meanings and (
            length == 1 or len({meaning.type for meaning in meanings if meaning.lang == meanings[0].lang}) == 1
        ):
            return length, meanings[0]
    return 1, None
