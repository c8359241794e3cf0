"""A lexicon is a header and a stream of entries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from headword.model.entry import Entry
from headword.model.node import Node


@dataclass(slots=True)
class Header:
    """What is needed to publish and cite a lexicon."""

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    publisher: str | None = None
    date: str | None = None
    licence: str | None = None
    licence_url: str | None = None
    lang: str = "und"  # of the headwords
    target_lang: str | None = None  # of the translations
    source: str | None = None  # name of the file that was parsed


@dataclass(slots=True)
class Lexicon:
    """`body` holds the entries and, as `head` and `p` nodes, the letter headings and prose between them.

    It may be a stream that can be read only once.
    """

    header: Header
    body: Iterable[Node]
    front: list[Node] = field(default_factory=list)
    back: list[Node] = field(default_factory=list)

    @property
    def entries(self) -> Iterator[Entry]:
        return (node for node in self.body if isinstance(node, Entry))
