"""Write TEI Lex-0."""

from typing import BinaryIO

from lxml import etree

from headword.model import Lexicon, Node, Report


def write(lexicon: Lexicon, stream: BinaryIO, report: Report) -> None:
    with etree.xmlfile(stream, encoding="utf-8") as out:

        def put(node: Node | str) -> None:
            if isinstance(node, str):
                out.write(node)
                return
            with out.element(node.name, {f"xml:{k}" if k in ("id", "lang") else k: v for k, v in node.attributes.items()}):
                for child in node.children:
                    put(child)

        with out.element("TEI", xmlns="http://www.tei-c.org/ns/1.0"), out.element("text"), out.element("body"):
            for node in lexicon.body:
                put(node)
