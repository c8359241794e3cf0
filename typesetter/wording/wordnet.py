"""Articles from WordNet's database files: modern definitions, examples and synonyms."""

import re
from collections.abc import Iterator
from pathlib import Path

from typesetter.wording.articles import Article, Example, Gloss

_PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}


def articles(folder: Path) -> Iterator[Article]:
    """One article for each word and part of speech. Names and Latin species are left out."""
    for suffix, pos in _PARTS.items():
        synsets = {line[:8]: line for line in _lines(folder / f"data.{suffix}")}
        for line in _lines(folder / f"index.{suffix}"):
            fields = line.split()
            headword = fields[0].replace("_", " ")
            senses = (_gloss(headword, synsets[offset]) for offset in fields[-int(fields[2]) :])
            glosses = tuple(filter(None, senses))
            # Most of WordNet is rare compound nouns with one bare sense, which a desk dictionary would omit.
            if len(glosses) > 1 or any(gloss.examples for gloss in glosses):
                yield Article(headword, None, pos, None, glosses)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _gloss(headword: str, synset: str) -> Gloss | None:
    head, _, text = synset.partition(" | ")
    fields = head.split()
    words = [word.partition("(")[0].replace("_", " ") for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
    if headword not in words:
        return None
    text = re.sub(r"`([^`']*)'", r"‘\1’", text)
    stem = headword[: max(3, len(headword) - 2)]
    # A synset's examples are shared by all its words.
    examples = tuple(Example(quote) for quote in re.findall(r'"([^"]+)"', text) if stem in quote.lower())
    definition = re.sub(r"^\([^)]*\) ", "", text.partition('"')[0])
    return Gloss(definition, (), examples, tuple(word for word in words if word != headword))
