"""The tree that every part of an entry belongs to."""

from __future__ import annotations

import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

N = TypeVar("N", bound="Node")


class Region(NamedTuple):
    """A box on one page: left, top, right and bottom, in points from the page's top left corner."""

    page: int  # in the file, from 1
    printed_page: str | None
    box: tuple[float, float, float, float]


class Origin(NamedTuple):
    """Where parsed text was printed, one region for each column that it runs through."""

    regions: tuple[Region, ...]
    confidence: float  # from 0 to 1


@dataclass(slots=True)
class Node:
    """Text and other nodes in printed order. Markup that has no class of its own is a plain Node.

    Names and attributes are TEI's; `id` and `lang` stand for `xml:id` and `xml:lang`.
    """

    name: str
    children: list[Node | str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    origin: Origin | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)  # in the file that it was read from

    @property
    def text(self) -> str:
        """The wording as printed, with white space folded."""
        return " ".join("".join(self.strings()).split())

    @property
    def type(self) -> str | None:
        return self.attributes.get("type")

    @property
    def lang(self) -> str | None:
        return self.attributes.get("lang")

    @property
    def id(self) -> str | None:
        return self.attributes.get("id")

    def strings(self) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            else:
                yield from child.strings()

    def parts(self, kind: builtins.type[N]) -> list[N]:
        """The children of one class."""
        return [child for child in self.children if isinstance(child, kind)]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in printed order."""
        yield self
        for child in self.children:
            if not isinstance(child, str):
                yield from child.walk()
