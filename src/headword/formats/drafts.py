"""The first step of every writer: a copy of each node that it may change, with ids, languages and safe characters."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from headword.formats.ids import Ids
from headword.formats.language_tags import normalise_lang
from headword.model import Entry, Header, Lexicon, Node, Remark, Report
from headword.model.entry import CLASSES, top_entries

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drafter:
    """Makes the drafts of one output file, and locates the remarks on them."""

    def __init__(self, lexicon: Lexicon, report: Report) -> None:
        self._lexicon = lexicon
        self._report = report
        self._top: Node | None = None
        self._entries = 0
        self._target_lang = lexicon.header.target_lang
        self.ids = Ids(_source_ids(lexicon))

    def header(self) -> Header:
        header = self._lexicon.header
        place = Node("teiHeader")

        def clean(text: str | None) -> str | None:
            return text and self._clean(text, place)

        return replace(
            header,
            title=clean(header.title),
            authors=[self._clean(author, place) for author in header.authors],
            publisher=clean(header.publisher),
            date=clean(header.date),
            licence=clean(header.licence),
            licence_url=clean(header.licence_url),
            source=clean(header.source),
            tei=header.tei and self.draft(header.tei),
        )

    def draft(self, node: Node) -> Node:
        self._top = node
        self._entries += sum(1 for _ in top_entries(node))
        self._report.counts["entries"] = self._entries
        copy = self._copy(node, None, self._lexicon.header.lang, None, None)
        if copy.origin:
            regions = [
                region._replace(printed_page=region.printed_page and self._clean(region.printed_page, node))
                for region in copy.origin.regions
            ]
            copy.origin = copy.origin._replace(regions=tuple(regions))
        return copy

    def remark(self, kind: str, message: str, node: Node, text: str | None = None) -> None:
        """Report something that was done to a node of the latest draft."""
        top = self._top or node
        page = top.origin.regions[0].page if top.origin and top.origin.regions else None
        entry = top.lemma if isinstance(top, Entry) else None
        self._report.remarks.append(Remark(kind, message, text, self._lexicon.file, page, node.line or top.line, entry))

    def _copy(self, node: Node, outer: str | None, lang: str, of_defs: str | None, of_translations: str | None) -> Node:
        """`outer` is the id of the entry or sense around. The languages go to the nodes that state none."""
        name = node.name
        attributes = self._attributes(node) if node.attributes else {}
        copy = CLASSES.get(name, type(node))(name, node.children, attributes, node.origin, node.line)
        if isinstance(copy, Entry):
            if outer is None:
                lang, of_defs, of_translations = self._languages(copy)
            lang = attributes.get("lang", lang)
            new = attributes.get("id") or (self.ids.within(outer, "r") if outer else self.ids.of_entry(copy))
            kind = "relatedEntry" if outer else "mainEntry"
            copy.attributes = {"id": new, "lang": lang, "type": kind} | attributes
            outer = new
        elif "lang" in attributes:
            lang, of_defs, of_translations = attributes["lang"], None, None
        elif name == "def" and of_defs:
            attributes["lang"] = of_defs
        elif (
            name == "cit"
            and of_translations
            and attributes.get("type", "").startswith("translation")
            and not any("lang" in part.attributes for part in node.walk())
        ):
            attributes["lang"], of_defs, of_translations = of_translations, None, None
        if name == "sense" and outer:
            outer = attributes.get("id") or self.ids.within(outer, "s")
            copy.attributes = {"id": outer} | attributes
        copy.children = [
            (child if child.isprintable() else self._clean(child, node))
            if isinstance(child, str)
            else self._copy(child, outer, lang, of_defs, of_translations)
            for child in node.children
        ]
        return copy

    def _languages(self, entry: Entry) -> tuple[str, str | None, str | None]:
        """The languages of a top entry, its definitions and its translations. None leaves them to be inherited."""
        if entry.lang is not None and entry.id:
            return entry.lang, None, None
        lang = self._lexicon.header.lang if entry.lang is None else entry.lang
        target = self._target_lang or "und"
        form = entry.lemma_form
        orths = form.orths if form else entry.find("orth")
        stated = (form and form.lang) or (orths[0].lang if orths else None)
        if entry.lang is None and stated and (lemma_lang := normalise_lang(stated)) not in (None, lang):
            return lemma_lang or lang, self._target_lang or lang, target  # the rest was not said to be in it
        return lang, self._target_lang, None if target == lang == "und" else target

    def _attributes(self, node: Node) -> dict[str, str]:
        attributes = node.attributes.copy()
        repaired = self.ids.repaired
        for key, value in attributes.items():
            if not value.isprintable():
                attributes[key] = value = self._clean(value, node)
            if repaired and "#" in value:
                attributes[key] = self._repoint(value)
        if (old := node.id) is not None:
            attributes["id"] = new = self.ids.keep(old)
            if new != old:
                self.remark("repaired", f"the id {old!r} is repeated or is no XML name; it became {new!r}", node)
        if "_" in attributes.get("lang", "") and (lang := normalise_lang(attributes["lang"])):
            self.remark("repaired", f"the language {attributes['lang']!r} became {lang!r}", node)
            attributes["lang"] = lang
        return attributes

    def _repoint(self, pointers: str) -> str:
        repaired = self.ids.repaired
        if pointers.startswith("#") and pointers[1:] in repaired:
            return f"#{repaired[pointers[1:]]}"
        return re.sub(r"(?<!\S)#(\S+)", lambda match: f"#{repaired.get(match[1], match[1])}", pointers)

    def _clean(self, text: str, node: Node) -> str:
        cleaned = _NOT_XML.sub("\ufffd", text)
        for character in dict.fromkeys(_NOT_XML.findall(text)):
            self.remark("character", f"XML cannot hold U+{ord(character):04X}; it became U+FFFD", node, cleaned)
        return cleaned


def _source_ids(lexicon: Lexicon) -> Iterator[str]:
    yield from lexicon.ids
    header = [lexicon.header.tei] if lexicon.header.tei else []
    body = lexicon.body if isinstance(lexicon.body, Collection) else []
    for top in (*header, *lexicon.front, *body, *lexicon.back):
        yield from (node.attributes["id"] for node in top.walk() if "id" in node.attributes)
