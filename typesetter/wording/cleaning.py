"""Keeps markup out of the wording. Text is plentiful, so a doubtful field is dropped, never repaired."""

import re
import unicodedata
from collections.abc import Iterable

from typesetter.wording.articles import Article, Example, Gloss

_RESIDUE = re.compile(
    r"[][{}<>|\\_^~*#@`=\ufffd\x00-\x1f\x7f-\x9f]|''|--|\(\W*\)|&\w+;|://|\?\w|^[,;:.)]|\s[,)]|\w\.\.$"
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_HEADWORD = re.compile(r"[^\W\d_]+(?:[-'’ ][^\W\d_]+){0,2}")
_LONGEST = 420


def clean(text: str | None) -> str | None:
    """The text on one line, or None if it is empty, overlong or holds markup."""
    if not text:
        return None
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("‐", "-").split()).rstrip(",;: ")
    whole = text.count("(") == text.count(")") and text.count('"') % 2 == 0
    if whole and len(text) <= _LONGEST and any(map(str.isalpha, text)) and not _RESIDUE.search(text):
        return text
    return None


def clean_article(article: Article) -> Article | None:
    """The article without its doubtful fields, or None if no headword or no sense is left."""
    headword = clean(article.headword)
    if not headword or len(headword) > 28 or not _HEADWORD.fullmatch(headword):
        return None
    glosses = [gloss for gloss in map(_clean_gloss, article.glosses) if gloss.definition or gloss.translations]
    if not glosses:
        return None
    return Article(headword, clean(article.pron), article.pos, clean(article.etymology), tuple(glosses[:12]))


def _clean_gloss(gloss: Gloss) -> Gloss:
    examples = [Example(text, clean(e.translation)) for e in gloss.examples if (text := clean(e.text))]
    return Gloss(clean(gloss.definition), _distinct(gloss.translations), tuple(examples[:4]), _distinct(gloss.synonyms))


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts))))[:6]
