"""The words of a dictionary, before any house style is chosen."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    text: str
    translation: str | None = None


@dataclass(frozen=True)
class Gloss:
    """One sense. It has a definition in the headword's language, or translations, or both."""

    definition: str | None = None
    translations: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Article:
    """`pron` has no slashes round it, and `pos` is a value from `mappings/grammar.tsv`, such as `noun`."""

    headword: str
    pron: str | None
    pos: str | None
    etymology: str | None
    glosses: tuple[Gloss, ...]


@dataclass(frozen=True)
class Wording:
    """Articles in the order of their folded headwords. Homographs are separate articles."""

    name: str
    lang: str
    target_lang: str | None
    articles: tuple[Article, ...]


def fold(headword: str) -> str:
    """What a headword is filed under: its letters in lower case, without accents, spaces or hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", headword.casefold())))


def alphabetical(articles: Iterable[Article]) -> tuple[Article, ...]:
    return tuple(sorted(articles, key=lambda article: (fold(article.headword), article.headword)))
