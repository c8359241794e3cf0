"""Articles from FreeDict. Its dictionaries have different origins, and each origin has its own layout."""

import re
from dataclasses import replace

from typesetter.wording.articles import Article, Example, Gloss

_PARTS = {
    "n": "noun",
    "v": "verb",
    "vt": "verb",
    "vi": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "prep": "preposition",
    "conj": "conjunction",
    "pron": "pronoun",
    "num": "numeral",
    "int": "interjection",
    **{word: word for word in ("preposition", "conjunction", "pronoun", "numeral", "interjection", "particle")},
}
_HEAD = re.compile(r"(?P<headword>[^/<]+?)(?: /+(?P<pron>[^/]+)/.*?)?(?: <(?P<grammar>[^<>]*)>(?: [(\[].*)?)?")
_NUMBER = re.compile(r"^\s*\d+\.(?:\s+|$)")
_EXAMPLE = re.compile(r'\s+"(.+)"\s+- (.+)')
_LABEL = re.compile(r"\s*(?:<[^<>]*>|\[[^][]*\])")


def bilingual(entry: str) -> Article | None:
    """The commonest layout: a line of translations for each sense, with examples and synonyms indented below."""
    head, *lines = entry.splitlines()
    glosses: list[Gloss] = []
    for line in lines:
        if example := _EXAMPLE.fullmatch(line):
            if glosses:
                found = Example(example[1], _LABEL.sub("", example[2]))
                glosses[-1] = replace(glosses[-1], examples=(*glosses[-1].examples, found))
        elif line.lstrip().startswith("Synonym"):
            if glosses:
                glosses[-1] = replace(glosses[-1], synonyms=tuple(re.findall(r"\{([^{}]+)\}", line)))
        elif line.strip() and not re.match(r"\s+\w+:", line):
            glosses.append(Gloss(translations=_translations(_NUMBER.sub("", line))))
    return _article(head, glosses)


def wikdict(entry: str) -> Article | None:
    """From Wiktionary: a line of translations, then the definitions that they serve."""
    head, *lines = entry.splitlines()
    glosses: list[Gloss] = []
    numbered = bool(lines) and lines[0].startswith("1. ")
    translations: tuple[str, ...] = ()
    groups = 0
    for place, line in enumerate(lines):
        if place == 0 or (numbered and line.startswith(f"{groups + 1}. ")):
            groups += 1
            translations = _translations(_NUMBER.sub("", line).removesuffix(" 2."))
            glosses.append(Gloss(translations=translations))
        elif definition := _definition(line):
            if not glosses[-1].definition:
                glosses.pop()
            glosses.append(Gloss(definition, translations))
    return _article(head, glosses)


def english_polish(entry: str) -> Article | None:
    """Parts of speech under roman numerals, with the idioms among the senses. Only the first part is taken."""
    head, _, body = entry.partition("\n")
    body = re.split(r"\nII\.", body)[0].removeprefix("I.")
    if grammar := re.match(r"\s*<[^<>]*>", body):
        head, body = f"{head} {grammar[0].strip()}", body[grammar.end() :]
    body = re.sub(r"(?m)^.*\n - .*|^ [b-z]\.$", "", body)  # idioms, and the letters that stand before examples
    body = re.sub(r"(?<= )[a-z]\. | \([^()]*\)", "", body)
    return bilingual(f"{head.replace(':', 'ː')}\n{body}")


def japanese(entry: str) -> Article | None:
    """From JMdict: spellings and then readings, word classes in brackets, translations."""
    head, *lines = entry.splitlines()
    forms = re.findall(r"([^\s,]+) /([^/]+)/", head)
    if not forms:
        return None
    readings = [pron for form, pron in forms if re.fullmatch("[ぁ-ヿ]+", form) and "(" not in pron]
    pos = re.search(r"\b(noun|verb|adjective|adverb)\b", lines[0]) if lines else None
    senses = (re.sub(r"\{[^{}]*\}", "", _NUMBER.sub("", line)) for line in lines)
    glosses = tuple(
        Gloss(translations=_translations(s)) for s in senses if re.match(r"[^\W\d]", s) and "Note:" not in s
    )
    return Article(forms[0][0], readings[0] if readings else None, pos[1] if pos else None, None, glosses)


def _article(line: str, glosses: list[Gloss]) -> Article | None:
    head = _HEAD.fullmatch(line.strip())
    if not head:
        return None
    grammar = re.findall(r"\w+", (head["grammar"] or "").lower())
    if "pn" in grammar:  # a proper name
        return None
    pos = next((_PARTS[label] for label in grammar if label in _PARTS), None)
    pron = head["pron"]
    if pron and re.search(r"\([a-z]{2}\)|[?,\dA-Z]", pron):  # the speech synthesiser changed language, or gave up
        pron = None
    return Article(head["headword"], pron, pos, None, tuple(glosses))


def _translations(line: str) -> tuple[str, ...]:
    parts = re.split(r"[,;] (?![^()]*\))", _LABEL.sub("", line))
    return tuple(part.strip() for part in parts if not re.search(r"[/:\d]", part))


def _definition(line: str) -> str | None:
    """A definition without the sense numbers and usage labels before it, which the house style supplies."""
    text = re.sub(r"^(?:\([^()]*\),?\s*|[^:.]{1,40}: )+", "", _NUMBER.sub("", line).strip())
    return text if " " in text and not re.search(r"\(\d|\d\.$|^senso ", text) else None
