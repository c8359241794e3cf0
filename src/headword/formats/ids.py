"""Ids that stay the same when other entries come and go.

A new id is the headword, escaped so that two headwords never share one. A full stop is always escaped,
which leaves it free for suffixes: `bank.2` is a homograph, `bank.s1` a sense and `bank.r1` a related entry.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import count
from xml.parsers import expat

from headword.model import Entry

_ASCII_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_LONGEST = 60


class Ids:
    """The ids of one output file."""

    def __init__(self, source_ids: Iterable[str]) -> None:
        self._reserved = dict.fromkeys(source_ids)
        self._used: set[str] = set()
        self._last: dict[str, int] = {}
        self.repaired = {name: "" for name in self._reserved if not is_name(name)}
        for name in self.repaired:
            self.repaired[name] = self._free(_slug(name))
            self._reserved[self.repaired[name]] = None

    def keep(self, name: str) -> str:
        """A source's id, changed only if it is no XML name or has been given out already."""
        name = self.repaired.get(name) or (name if is_name(name) else _slug(name))
        return self._take(self._free(name) if name in self._used else name)

    def of_entry(self, entry: Entry) -> str:
        lemma = entry.lemma
        stem = _slug(lemma) if lemma else f"_{_digest(entry.text)}"
        number = entry.attributes.get("n", "")
        if number.isascii() and number.isdigit() and self._is_free(f"{stem}.{number}"):
            return self._take(f"{stem}.{number}")
        return self._take(self._free(stem))

    def within(self, outer: str, letter: str) -> str:
        """The id of the next sense (`s`) or related entry (`r`) of the node whose id is `outer`."""
        return self._take(next(filter(self._is_free, (f"{outer}.{letter}{number}" for number in count(1)))))

    def _free(self, stem: str) -> str:
        name = stem
        while not self._is_free(name):
            self._last[stem] = self._last.get(stem, 1) + 1
            name = f"{stem}.{self._last[stem]}"
        return name

    def _is_free(self, name: str) -> bool:
        return name not in self._used and name not in self._reserved

    def _take(self, name: str) -> str:
        self._used.add(name)
        return name


def is_name(text: str) -> bool:
    """Whether the text is an XML name without a colon."""
    if text.isascii():
        return _ASCII_NAME.fullmatch(text) is not None
    return _may_follow("", text[0]) and all(_may_follow("a", character) for character in text)


def _slug(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    slug = "".join(map(_escape, text[:_LONGEST])) + (f"_{_digest(text)}" if len(text) > _LONGEST else "")
    return slug if slug and _may_follow("", slug[0]) else f"_x{slug}"


@cache
def _escape(character: str) -> str:
    if character == " ":
        return "_"
    return character if character not in "._" and _may_follow("a", character) else f"_x{ord(character):X}_"


@cache
def _may_follow(start: str, character: str) -> bool:
    """Ask expat, as it shares with RELAX NG validators the narrow name characters of XML's fourth edition."""
    if character == ":" or character.isspace():
        return False
    try:
        expat.ParserCreate().Parse(f"<{start}{character}a/>".encode(errors="replace"), True)
    except expat.ExpatError:
        return False
    return True


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
