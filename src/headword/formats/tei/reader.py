"""Read a TEI dictionary into the model."""

from pathlib import Path

from lxml import etree

from headword.model import Header, Lexicon, Node, Report, make


def read(path: Path, report: Report) -> Lexicon:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.parse(path, parser).getroot()
    entries = root.xpath("//*[local-name()='entry' or local-name()='entryFree'][not(ancestor::*[local-name()='entry'])]")
    return Lexicon(Header(title=root.findtext(".//{*}title")), map(_node, entries))


def _node(element: etree._Element) -> Node:
    node = make(etree.QName(element).localname, **{etree.QName(key).localname: value for key, value in element.items()})
    node.children += filter(None, [element.text])
    for child in element:
        node.children += filter(None, [_node(child), child.tail])
    return node
