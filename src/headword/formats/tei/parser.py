"""Cut a TEI file into its header, entries and other pieces, without reading anything outside the file.

This uses expat, which counts lines past 65,535 and reads on after a repeated id.
"""

import re
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from headword.formats.tei.names import FROM_XML, TEI, XML
from headword.model import DivisionEnd, DivisionStart, HeadwordError, Node
from headword.model.entry import CLASSES

_XINCLUDE = "{http://www.w3.org/2001/XInclude}include"
_DIVISIONS = re.compile(r"TEI|TEI\.2|teiCorpus|teiCorpus\.2|text|group|front|body|back|div[0-7]?").fullmatch
_FRAME = {"TEI", "TEI/text"} | {f"TEI{text}/{part}" for text in ("", "/text") for part in ("front", "body", "back")}
_LINE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
_XML_ID = f"{XML}}}id"
_DEEPEST = 100
_CHUNK = 1 << 16


class Parser:
    """Yields each piece with its place: `header`, `front`, `body` or `back`.

    A parser that skims leaves out the body, which is much faster, but still lists its `ids` and `names`.
    """

    def __init__(self, path: Path, skims: bool) -> None:
        self.ids: dict[str, None] = {}
        self.names: dict[str, str] = {}  # the model's name for each of expat's
        self.frame: dict[str, dict[str, str]] = {}
        self.root = ""
        self._path = path
        self._skims = skims
        self._own_namespaces = {"", TEI}
        self._containers: list[str] = []  # the open elements above the pieces: a part of the frame, or "div"
        self._nodes: list[Node] = []  # the open elements of the current piece
        self._skipped = 0  # how deep inside a piece that is skimmed
        self._text = ""
        self._has_header = False
        self._ready: list[tuple[str, Node]] = []
        self._dtd: str | None = None
        self._expat = parser = expat.ParserCreate(namespace_separator="}")
        parser.buffer_text = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ExternalEntityRefHandler = self._external_entity
        parser.SkippedEntityHandler = self._unknown_entity
        self._build()

    def __iter__(self) -> Iterator[tuple[str, Node]]:
        try:
            with self._path.open("rb") as file:
                while True:
                    chunk = file.read(_CHUNK)
                    self._expat.Parse(chunk, not chunk)
                    ready, self._ready = self._ready, []
                    yield from ready
                    if not chunk:
                        return
        except HeadwordError:
            yield from self._ready  # a header can be used although the body cannot
            raise
        except OSError as error:
            raise HeadwordError(f"{self._path}: {error.strerror}") from error
        except expat.ExpatError as error:
            place = f"{self._path}:{error.lineno}:{error.offset + 1}"
            raise HeadwordError(f"{place}: not well-formed XML: {_explain(error.code)}") from error
        except (ValueError, LookupError) as error:
            raise HeadwordError(f"{self._path}:1: cannot read the declared encoding; save the file as UTF-8") from error

    def _build(self) -> None:
        parser = self._expat
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = self.names.get(tag) or self._name(tag, attributes)
        for key in attributes:
            if "}" in key or name[0] == "{":
                attributes = _rename_attributes(attributes, name[0] == "{")
                break
        if self._skims and "id" in attributes:
            self.ids[attributes["id"]] = None
        node = CLASSES.get(name, Node)(name, [], attributes, None, self._expat.CurrentLineNumber)
        if self._text:
            self._flush()
        nodes = self._nodes
        if len(nodes) + len(self._containers) > _DEEPEST:
            self._fail(f"elements are nested more than {_DEEPEST} deep")
        if nodes:
            nodes[-1].children.append(node)
            nodes.append(node)
        elif _DIVISIONS(name) or not (self.root or name in ("teiHeader", "entry", "entryFree", "superEntry")):
            self._open(node)
        elif self._skims and self._place(name) == "body":
            self._skipped = 1
            self._expat.StartElementHandler, self._expat.EndElementHandler = self._skim_start, self._skim_end
            self._expat.CharacterDataHandler = None
        else:
            nodes.append(node)
        self.root = self.root or name

    def _end(self, tag: str) -> None:
        if self._text:
            self._flush()
        if self._nodes:
            node = self._nodes.pop()
            if not self._nodes:
                self._finish(node)
        elif self._containers.pop() == "div":
            self._finish(DivisionEnd("div"))

    def _characters(self, text: str) -> None:
        self._text += text

    def _flush(self) -> None:
        """Fold each line break, with the indentation around it, into one space."""
        text, self._text = self._text, ""
        if "\n" in text:
            text = _LINE_BREAK.sub(" ", text) if text.strip(" \t\n") else " "
        if self._nodes:
            self._nodes[-1].children.append(text)
        elif text.strip(" \t"):
            self._finish(Node("p", [text], line=self._expat.CurrentLineNumber))

    def _skim_start(self, tag: str, attributes: dict[str, str]) -> None:
        self._skipped += 1
        if tag not in self.names:
            self._name(tag, attributes)
        if attributes and (found := attributes.get(_XML_ID) or attributes.get("id")):
            self.ids[found] = None

    def _skim_end(self, tag: str) -> None:
        self._skipped -= 1
        if not self._skipped:
            self._build()

    def _open(self, node: Node) -> None:
        """The root, its text and that text's parts are the frame. Any other container is a division."""
        part = node.name if self.root else "TEI"
        is_frame = "/".join([*self._containers, part]) in _FRAME
        if is_frame and part not in self.frame and not node.name.startswith("div"):
            self.frame[part] = node.attributes
            self._containers.append(part)
            return
        division = DivisionStart("div", [], node.attributes, line=node.line)
        if node.name != "div":
            division.mark("element", node.name)
        self._finish(division)
        self._containers.append("div")

    def _place(self, name: str) -> str:
        if name == "teiHeader" and not self._has_header:
            return "header"
        return "front" if "front" in self._containers else "back" if "back" in self._containers else "body"

    def _finish(self, node: Node) -> None:
        place = self._place(node.name)
        self._has_header |= place == "header"
        self._ready.append((place, node))

    def _name(self, tag: str, attributes: dict[str, str]) -> str:
        """TEI's elements are also read in no namespace, or in that of the root."""
        namespace, _, local = tag.rpartition("}")
        if not self.root:
            self._own_namespaces.add(namespace)
        name = local if namespace in self._own_namespaces else f"{{{tag}"
        if name == _XINCLUDE:
            included = attributes.get("href", "")
            self._fail(
                f"the XInclude of {included!r} is not followed; merge the files first, as with xmllint --xinclude"
            )
        self.names[tag] = name
        return name

    def _doctype(self, name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        self._dtd = system_id

    def _external_entity(self, context: str | None, base: str | None, system_id: str | None, _: str | None) -> int:
        """Stand in for a DTD with the character entities that DTDs usually declare."""
        if context is not None:
            self._fail(f"an entity refers to the file {system_id!r}, which is not read; merge the files first")
        declarations = _character_entities() if system_id == self._dtd or self._dtd is None else ""
        self._expat.ExternalEntityParserCreate(None).Parse(declarations, True)
        return 1

    def _unknown_entity(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            self._fail(f"the entity &{name}; is not declared in this file")

    def _fail(self, cause: str) -> NoReturn:
        parser = self._expat
        raise HeadwordError(f"{self._path}:{parser.CurrentLineNumber}:{parser.CurrentColumnNumber + 1}: {cause}")


def _rename_attributes(attributes: dict[str, str], is_foreign: bool) -> dict[str, str]:
    """P4's `id` and `lang` are the model's too, unless they stand beside XML's or on a foreign element."""
    renamed = {}
    for key, value in attributes.items():
        if "}" in key:
            key = FROM_XML.get(f"{{{key}", f"{{{key}")
        elif key in ("id", "lang") and (is_foreign or f"{XML}}}{key}" in attributes):
            key = f"{{}}{key}"
        renamed[key] = value
    return renamed


@cache
def _character_entities() -> str:
    names = (name[:-1] for name in html5 if name.endswith(";"))
    values = {name: "".join(f"&#38;#{ord(character)};" for character in html5[f"{name};"]) for name in names}
    return "".join(f'<!ENTITY {name} "{value}">' for name, value in values.items())


def _explain(code: int) -> str:
    causes = {
        expat.errors.XML_ERROR_INVALID_TOKEN: "a bare & or <, or a character that is not in the declared encoding",
        expat.errors.XML_ERROR_NO_ELEMENTS: "the file is empty or ends too early",
        expat.errors.XML_ERROR_UNCLOSED_TOKEN: "the file ends inside a tag",
        expat.errors.XML_ERROR_SYNTAX: "an element was expected",
    }
    message = expat.errors.messages[code]
    return causes.get(message, message)
