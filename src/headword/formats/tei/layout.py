"""Nodes as XML text, indented only where white space means nothing."""

import re

from headword.formats.tei.names import TEI, TO_XML, XML, split_name
from headword.formats.tei.schema import TEXT, Schema
from headword.model import Node

INDENT = "  "
_GROUPS = ("form", "gramGrp")  # these may hold text, but seldom do
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_IN_VALUE = _IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
_SPECIAL = re.compile('[&<>"\r\n\t]').search


def start_tag(node: Node, namespace: str = TEI) -> str:
    """The start tag, without its closing bracket, of a node inside an element of the given namespace."""
    tag = f"<{node.name}"
    if node.name[0] == "{" or namespace != TEI:
        own, local = split_name(node.name)
        tag = f"<{local}" if own == namespace != "" else f'<{local} xmlns="{(own or TEI).translate(_IN_VALUE)}"'
    for key, value in node.attributes.items():
        if key[0] == "{":
            own, key = split_name(key)
            if own == XML:
                key = f"xml:{key}"
            elif own:
                prefix = f"ns{list(node.attributes).index(f'{{{own}}}{key}')}"
                key = f'xmlns:{prefix}="{own.translate(_IN_VALUE)}" {prefix}:{key}'
        else:
            key = TO_XML.get(key, key)
        tag += f' {key}="{value.translate(_IN_VALUE) if _SPECIAL(value) else value}"'
    return tag


def lay_out(node: Node, schema: Schema, margin: str) -> str:
    """A legal node as XML. `margin` is the line break and indent that stand before it."""
    children = node.children
    if not children or node.name[0] == "{" or not node.stands_apart:
        return _inline(node)
    holds_text = TEXT in schema[node.name].children
    if holds_text and not (node.name in _GROUPS and _is_spread_out(children)):
        return _inline(node)
    inner = margin + INDENT
    pieces = [start_tag(node), ">"]
    may_break = spaced = True
    for child in children:
        if isinstance(child, str):
            spaced = spaced or bool(child)
            continue
        apart = not holds_text and child.stands_apart
        if spaced or (may_break and apart):
            pieces.append(inner)
        pieces.append(lay_out(child, schema, inner))
        may_break, spaced = apart, False
    return f"{''.join(pieces)}{margin}</{node.name}>"


def _is_spread_out(children: list[Node | str]) -> bool:
    """Whether there are only elements, with white space at both ends that can become line breaks."""
    first, last = children[0], children[-1]
    if not (isinstance(first, str) and isinstance(last, str) and first and last):
        return False
    return not any(isinstance(child, str) and child.strip(" \t\r\n") for child in children)


def _inline(node: Node, namespace: str = TEI) -> str:
    tag = start_tag(node, namespace)
    if not node.children:
        return f"{tag}/>"
    namespace, name = split_name(node.name) if node.name[0] == "{" else (TEI, node.name)
    content = ""
    for child in node.children:
        if isinstance(child, str):
            content += child.translate(_IN_TEXT) if _SPECIAL(child) else child
        else:
            content += _inline(child, namespace)
    return f"{tag}>{content}</{name}>"
