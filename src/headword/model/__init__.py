"""The entry model. It imports nothing else in the package."""

from headword.model.entry import (
    Citation,
    CrossReference,
    Definition,
    Entry,
    Etymology,
    Form,
    Gram,
    GramGroup,
    Note,
    Orth,
    Pron,
    Reference,
    Sense,
    Usage,
    make,
)
from headword.model.lexicon import DivisionEnd, DivisionStart, Header, Lexicon
from headword.model.node import Node, Origin, Region
from headword.model.report import HeadwordError, Remark, Report

__all__ = [
    "Citation",
    "CrossReference",
    "Definition",
    "DivisionEnd",
    "DivisionStart",
    "Entry",
    "Etymology",
    "Form",
    "Gram",
    "GramGroup",
    "Header",
    "HeadwordError",
    "Lexicon",
    "Node",
    "Note",
    "Origin",
    "Orth",
    "Pron",
    "Reference",
    "Region",
    "Remark",
    "Report",
    "Sense",
    "Usage",
    "make",
]
