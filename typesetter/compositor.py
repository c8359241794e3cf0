"""Write articles out in a house style, as pieces of text that each know their role and their place in the entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from headword.pages.page import Style
from typesetter.house import House, Look

Path = tuple[tuple[str, int], ...]  # a label and a serial number for each level, from the top
NEW_LINE, TAB = "↵", "⇥"


class Piece(NamedTuple):
    text: str
    style: Style
    role: str
    path: Path
    rise: float = 0.0  # in ems


class Compositor:
    """Collects the pieces of one entry after another. Spaces are part of the pieces' text."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.pieces: list[Piece] = []
        self._path: Path = ()
        self._serial = 0

    @contextmanager
    def within(self, label: str) -> Iterator[None]:
        outer = self._path
        self._serial += 1
        self._path = (*outer, (label, self._serial))
        yield
        self._path = outer

    @contextmanager
    def resuming(self, path: Path) -> Iterator[None]:
        outer, self._path = self._path, path
        yield
        self._path = outer

    def put(self, text: str, style: Style, role: str, rise: float = 0.0) -> None:
        if text.strip(" ")[:1] in tuple(".,;:") and self.pieces:
            last = self.pieces[-1]
            if last.text.endswith((".", "?", "!")) and text.startswith("."):
                text = text[1:]
            elif last.text.endswith((",", ";", ":")):
                self.pieces[-1] = last._replace(text=last.text[:-1])
        if text:
            self.pieces.append(Piece(text, style, role, self._path, rise))

    def punctuate(self, mark: str, style: Style | None = None) -> None:
        """Add a mark to the field before."""
        last = self.pieces[-1]
        if mark:
            self.pieces.append(last._replace(text=mark, style=style or last.style, rise=0.0))

    def field(
        self,
        label: str,
        role: str,
        look: Look,
        text: str | Sequence[tuple[str, Style]],
        cue: str = "",
        *,
        first: bool = True,
        last: bool = True,
    ) -> None:
        """A field in its wrapping. One of a list opens the wrapping only if `first`, and closes it only if `last`."""
        before, labelled, rest = look.before.partition("@") if first else ("", "", "")
        whole = role in ("etym", "note")  # their printed label is a part of them
        if labelled and not whole:
            with self.within("label"):
                self._cue(before, cue, rest.rpartition(" ")[0], look, "label")
            before, labelled = rest.rpartition(" ")[2], ""
        with self.within(label):
            if labelled:
                self._cue(before, cue, rest.rpartition(" ")[0], look, role)
                before = rest.rpartition(" ")[2]
            self.put(" " + before, look.marks, role)
            for part, style in [(text, look.style)] if isinstance(text, str) else text:
                self.put(part.upper() if look.capitals else part, style, role)
            self.put(look.after if last else self.house["separator"], look.marks, role)

    def _cue(self, before: str, cue: str, after: str, look: Look, role: str) -> None:
        self.put(" " + before, look.marks, role)
        self.put(cue[:1].upper() + cue[1:] + after, look.label, role)
