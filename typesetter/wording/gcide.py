"""Articles from GCIDE, which is mostly Webster's of 1913: etymologies, long definitions and quotations."""

import re
import unicodedata
from dataclasses import replace

from typesetter.wording.articles import Article, Example, Gloss

_PARTS = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "adv": "adverb",
    "prep": "preposition",
    "conj": "conjunction",
    "interj": "interjection",
    "pron": "pronoun",
}
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "=": "\u0304", ",": "\u0327"}
_LETTERS = {"ae": "æ", "AE": "Æ", "oe": "œ", "eth": "ð", "thorn": "þ", "imac": "ī", "aum": "ä", "=ae": "ǣ", "deg": "°"}
_BRACKETED = r"\[(?:[^][]|\[[^][]*\])*\]"
_HEAD = re.compile(
    rf"(?P<headword>[^\\\n]+) \\[^\\]+\\(?:\s*\([^()]*\))?,\s+(?P<pos>{'|'.join(_PARTS)})\.(?: [ti]\.| pl\.)?"
    rf"(?P<brackets>(?:\s*{_BRACKETED})*)(?:\s*\([A-Z][^()]*\))? *\n"
)
_SOURCE = re.compile(r"^ *\[[^]\n]*(?:Webster|WordNet|PJC|Century)[^]\n]*\] *$", re.MULTILINE)
_AUTHOR = re.compile(r"\s*--\s?[A-Z1-9].*")


def article(entry: str) -> Article | None:
    """The article in an entry, or None if its head is of an unusual kind."""
    head = _HEAD.match(entry)
    if not head:
        return None
    brackets = [_plain(bracket[1:-1]) for bracket in re.findall(_BRACKETED, head["brackets"])]
    etymologies = [text for text in brackets if not re.match(r"imp\.|p\. p|pl\.|Compar|Written|See |Obs|R\.", text)]
    etymology = re.sub(r"(?<=\.) (?:See|Cf\.) .*", "", etymologies[-1]) if etymologies else None
    if etymology and ("?" in etymology or len(etymology.split()) < 2):  # "?" stands for lost Greek
        etymology = None
    return Article(head["headword"].lower(), None, _PARTS[head["pos"]], etymology, _glosses(entry[head.end() :]))


def _glosses(body: str) -> tuple[Gloss, ...]:
    glosses: list[Gloss] = []
    for paragraph in re.split(r"\n\s*\n", _SOURCE.sub("", body).strip("\n")):
        indent = len(paragraph) - len(paragraph.lstrip(" "))
        text = _plain(paragraph)
        if indent == 3 and (not glosses or re.match(r"\d+\. ", text)):
            glosses.append(_gloss(text))
        elif glosses and text.startswith("Syn:"):
            words = re.split(r"[;,] ", text.removeprefix("Syn:").strip(" -").partition(".")[0].lower())
            glosses[-1] = replace(glosses[-1], synonyms=tuple(word for word in words if word.count(" ") < 2))
        elif glosses and indent >= 9 and _AUTHOR.search(text):
            glosses[-1] = replace(glosses[-1], examples=(*glosses[-1].examples, Example(_AUTHOR.sub("", text))))
        elif paragraph.lstrip().startswith("{"):  # run-on phrases follow, with quotations of their own
            break
    return tuple(glosses)


def _gloss(text: str) -> Gloss:
    text = re.sub(r"^(?:\d+\. )?(?:pl\. )?(?:\([^()]*\) ?)*", "", _AUTHOR.sub("", text))
    text = re.sub(r" ?\[[A-Z][^][]*\]", "", text).replace("; -- ", "; ").partition(' "')[0]
    if re.match(r"See |Same as ", text) or re.search(r"\([a-z]\)", text):
        return Gloss()
    text = re.sub(r"(?<=\.) (?:See|Cf\.) .*", "", text)
    definition, _, phrases = text.partition("; as, ")
    return Gloss(definition, examples=tuple(Example(phrase.rstrip(".")) for phrase in phrases.split("; ") if phrase))


def _plain(text: str) -> str:
    """One line, with real letters for codes such as `['e]`."""
    text = re.sub(r"\[(['`^\"~=,])([a-zA-Z])\]", lambda code: code[2] + _ACCENTS[code[1]], text)
    text = re.sub(r"\[([aeiouy])\^\]", "\\1\u0306", text)
    text = re.sub(r"\[(=?\w+)\]", lambda code: _LETTERS.get(code[1], code[0]), text)
    text = re.sub(r"[{}]|\[root\] ?\d+\.?", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))
