"""Stream resources as Turtle, N-Triples, RDF/XML or JSON-LD."""

import json
from collections.abc import Callable, Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

from headword.formats.ontolex.graph import PREFIXES, Literal, Resource

Syntax = Callable[[Iterable[Resource], str], Iterator[str]]
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def turtle(resources: Iterable[Resource], base: str) -> Iterator[str]:
    def term(value: str | Literal) -> str:
        if not isinstance(value, str):
            return _quote(value, value.datatype)
        return f"<{_expand(value, base)}>" if value[-1] == "." else value

    yield "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in {"": base, **PREFIXES}.items())
    for resource in resources:
        lines = [
            f"{'a' if predicate == 'rdf:type' else predicate} {', '.join(map(term, values))}"
            for predicate, values in resource.facts.items()
        ]
        yield f"\n{term(resource.name)} " + " ;\n    ".join(lines) + " .\n"


def n_triples(resources: Iterable[Resource], base: str) -> Iterator[str]:
    def term(value: str | Literal) -> str:
        if isinstance(value, str):
            return f"<{_expand(value, base)}>"
        return _quote(value, value.datatype and term(value.datatype))

    for resource in resources:
        subject = term(resource.name)
        for predicate, values in resource.facts.items():
            for value in values:
                yield f"{subject} {term(predicate)} {term(value)} .\n"


def rdf_xml(resources: Iterable[Resource], base: str) -> Iterator[str]:
    def element(predicate: str, value: str | Literal) -> str:
        if isinstance(value, str):
            return f"    <{predicate} rdf:resource={quoteattr(_expand(value, base))}/>\n"
        lang = f' xml:lang="{value.lang}"' if value.lang else ""
        datatype = f' rdf:datatype="{_expand(value.datatype, base)}"' if value.datatype else ""
        return f"    <{predicate}{lang}{datatype}>{escape(value.text)}</{predicate}>\n"

    declarations = "".join(f'\n    xmlns:{prefix}="{iri}"' for prefix, iri in PREFIXES.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{declarations}>\n'
    for resource in resources:
        yield f"  <rdf:Description rdf:about={quoteattr(_expand(resource.name, base))}>\n"
        yield from (element(predicate, value) for predicate, values in resource.facts.items() for value in values)
        yield "  </rdf:Description>\n"
    yield "</rdf:RDF>\n"


def json_ld(resources: Iterable[Resource], base: str) -> Iterator[str]:
    def name(term: str) -> str:
        return _expand(term, base) if term[0] in ":<" else term

    def member(value: str | Literal) -> object:
        if isinstance(value, str):
            return {"@id": name(value)}
        if value.lang or value.datatype:
            return {"@value": value.text} | ({"@language": value.lang} if value.lang else {"@type": value.datatype})
        return value.text

    yield f'{{\n"@context": {json.dumps(PREFIXES, indent=2)},\n"@graph": ['
    for position, resource in enumerate(resources):
        node: dict[str, object] = {"@id": name(resource.name)}
        for predicate, values in resource.facts.items():
            key, members = ("@type", values) if predicate == "rdf:type" else (predicate, list(map(member, values)))
            node[key] = members[0] if len(members) == 1 else members
        yield f"{',' if position else ''}\n  {_to_json(node)}"
    yield "\n]\n}\n"


SYNTAXES: dict[str, Syntax] = {".ttl": turtle, ".nt": n_triples, ".rdf": rdf_xml, ".jsonld": json_ld}
SYNTAXES |= {".xml": rdf_xml, ".owl": rdf_xml, ".json": json_ld}


def _expand(term: str, base: str) -> str:
    if term[0] == "<":
        return term[1:-1]
    prefix, _, local = term.partition(":")
    return (PREFIXES[prefix] if prefix else base) + local


def _quote(literal: Literal, datatype: str | None) -> str:
    text = _to_json(literal.text)  # JSON's escapes are all Turtle's too
    return f"{text}@{literal.lang}" if literal.lang else f"{text}^^{datatype}" if datatype else text
