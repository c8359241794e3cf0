"""Words, lines, columns and pages. Lengths are in points from the page's top left corner."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

Box = tuple[float, float, float, float]  # left, top, right, bottom

# A glyph with no Unicode is often a marker, so its code is kept apart as one of 32 noncharacters.
FIRST_UNMAPPED = 0xFDD0
UNMAPPED = re.compile("[\ufdd0-\ufdef\ufffd]")
# Chinese and Japanese, which are written without spaces.
UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff65\U00020000-\U0003ffff]")


class Style(NamedTuple):
    font: str
    size: float
    weight: int = 400
    bold: bool = False
    italic: bool = False
    colour: tuple[int, int, int] = (0, 0, 0)


class Word(NamedTuple):
    """Glyphs of one style with no space between them."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    spaced: bool = True  # False when it touches the word before

    @property
    def box(self) -> Box:
        size = self.style.size
        return self.left, self.baseline - 0.8 * size, self.right, self.baseline + 0.25 * size


@dataclass(slots=True, eq=False)
class Line:
    """`left`, `right` and `baseline` are measured with the page's skew taken out."""

    words: list[Word]
    column: Column = field(repr=False)
    left: float
    right: float
    baseline: float

    @property
    def text(self) -> str:
        return wording(self.words)

    @property
    def indent(self) -> float:
        return self.left - self.column.margin

    @property
    def slack(self) -> float:
        """The room left at the end of the line."""
        return self.column.edge - self.right


@dataclass(slots=True, eq=False)
class Column:
    page: Page = field(repr=False)
    place: tuple[int, int]  # which of how many
    lines: list[Line] = field(default_factory=list)
    margin: float = 0.0
    edge: float = 0.0


class Aside(NamedTuple):
    """Text that is no part of the columns, and why."""

    kind: str
    text: str


@dataclass(slots=True, eq=False)
class Page:
    """`words` are in the source's order. Laying the page out puts them into `columns`, in reading order."""

    number: int
    width: float
    height: float
    words: list[Word]
    scanned: bool = False  # its text comes from OCR, or it is only a picture
    turns: int = 0  # clockwise quarter turns from the page as shown to its text standing upright
    printed_number: str | None = None
    columns: list[Column] = field(default_factory=list)
    footnotes: list[list[Line]] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)

    def as_shown(self, box: Box) -> Box:
        """Turn a box back to the page as a viewer shows it."""
        return turn_back(box, self.width, self.height, self.turns)


def turn_back(box: Box, width: float, height: float, turns: int) -> Box:
    """Where a box lands when its page is given quarter turns anticlockwise."""
    for _ in range(turns % 4):
        left, top, right, bottom = box
        box = top, width - right, bottom, width - left
        width, height = height, width
    return box


def glyph_name(unmapped: str) -> str:
    return "a glyph with no character" if unmapped == "\ufffd" else f"glyph {ord(unmapped) - FIRST_UNMAPPED}"


def wording(words: Iterable[Word]) -> str:
    return "".join([" " + word.text if word.spaced else word.text for word in words]).lstrip(" ")


def body_size(words: Iterable[Word]) -> float:
    """The type size of the median letter."""
    letters: Counter[float] = Counter()
    for word in words:
        letters[word.style.size] += len(word.text)
    half = letters.total() / 2
    for size in sorted(letters):
        half -= letters[size]
        if half <= 0:
            return size
    return 10.0
