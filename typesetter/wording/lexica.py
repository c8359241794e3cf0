"""The real lexica: which packages hold them, how much of each is kept, and the cache."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from headword import output
from headword.model import HeadwordError
from typesetter.wording import dictd, freedict, gcide, wordnet
from typesetter.wording.articles import Article, Example, Gloss, Wording, alphabetical
from typesetter.wording.cleaning import clean_article

SHARE = Path("/usr/share")
MOST_ARTICLES = 12_000
_STRETCHES = 12
_ENOUGH_DEFINED = 1000  # a lexicon with this many defined words keeps only those

_FREEDICT: dict[str, Callable[[str], Article | None]] = {
    **dict.fromkeys(("deu-fra", "deu-rus", "ell-eng", "fin-eng", "fra-rus", "fra-spa"), freedict.wikdict),
    **dict.fromkeys(("ita-por", "nld-spa", "pol-eng", "por-spa", "swe-deu"), freedict.wikdict),
    **dict.fromkeys(("cym-eng", "deu-eng", "eng-fra", "fra-eng", "ita-eng", "lat-deu"), freedict.bilingual),
    **dict.fromkeys(("por-eng", "spa-eng", "swh-eng"), freedict.bilingual),
    "eng-pol": freedict.english_polish,
    "jpn-rus": freedict.japanese,
}
# Two-letter tags that are not the first two letters of FreeDict's code.
_TAGS = {"jpn": "ja", "pol": "pl", "por": "pt", "spa": "es", "swe": "sv"}
# Each lexicon's package, and a file that it installs.
_SOURCES = {
    "wordnet": ("wordnet-base", "wordnet/data.noun"),
    "gcide": ("dict-gcide", "dictd/gcide.index"),
    **{pair: (f"dict-freedict-{pair}", f"dictd/freedict-{pair}.index") for pair in sorted(_FREEDICT)},
}
PACKAGES = tuple(package for package, _ in _SOURCES.values())


def installed() -> list[Wording]:
    """A sample of every lexicon in `PACKAGES`. The first call takes a minute, and later ones read a cache."""
    if missing := [package for package, file in _SOURCES.values() if not (SHARE / file).exists()]:
        raise HeadwordError(f"the typesetter's lexica are missing; run: sudo apt-get install {' '.join(missing)}")
    cache = _cache_file()
    if cache.exists():
        return _load(cache)
    wordings = _read_all()
    _save(wordings, cache)
    return wordings


def stretches(articles: tuple[Article, ...], most: int = MOST_ARTICLES) -> tuple[Article, ...]:
    """At most `most` articles, in unbroken runs that are spread evenly over the alphabet."""
    if len(articles) <= most:
        return articles
    starts = (len(articles) * run // _STRETCHES for run in range(_STRETCHES))
    return tuple(article for start in starts for article in articles[start : start + most // _STRETCHES])


def _read_all() -> list[Wording]:
    books = {"wordnet": _tidy(wordnet.articles(SHARE / "wordnet")), "gcide": _read("gcide", gcide.article)}
    books |= {pair: _read(pair, read) for pair, read in sorted(_FREEDICT.items())}
    books["deu-eng"] = _illustrated(books["deu-eng"])
    # Only this English source has sound IPA, so the others borrow it.
    prons = {article.headword: article.pron for article in books["eng-pol"] if article.pron}
    wordings = []
    for name, articles in books.items():
        lang, target_lang = (_tag(name[:3]), _tag(name[4:])) if name in _FREEDICT else ("en", None)
        defined = tuple(article for article in articles if article.glosses[0].definition)
        sample = stretches(defined if len(defined) >= _ENOUGH_DEFINED else articles)
        if lang == "en" and name != "eng-pol":
            sample = tuple(replace(article, pron=prons.get(article.headword)) for article in sample)
        wordings.append(Wording(name, lang, target_lang, sample))
    return wordings


def _tag(code: str) -> str:
    return _TAGS.get(code, code[:2])


def _read(name: str, read: Callable[[str], Article | None]) -> tuple[Article, ...]:
    return _tidy(filter(None, map(read, dictd.entries(SHARE / _SOURCES[name][1]))))


def _tidy(articles: Iterable[Article]) -> tuple[Article, ...]:
    return alphabetical(dict.fromkeys(filter(None, map(clean_article, articles))))


def _illustrated(articles: tuple[Article, ...]) -> tuple[Article, ...]:
    """For a lexicon with an entry for each sense: the senses joined, and only the words that have an example."""
    joined = []
    for _, group in groupby(articles, key=lambda article: article.headword):
        senses = list(group)
        if first := next((sense for sense in senses if sense.glosses[0].examples), None):
            others = [gloss for s in senses if s is not first and s.pos == first.pos for gloss in s.glosses]
            joined.append(replace(first, glosses=(*first.glosses, *others)[:8]))
    return tuple(joined)


def _cache_file() -> Path:
    """Named after the code and the installed files, so that a change to either starts afresh."""
    digest = hashlib.sha256()
    for module in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(module.read_bytes())
    for _, file in _SOURCES.values():
        status = (SHARE / file).stat()
        digest.update(f"{status.st_size} {status.st_mtime}".encode())
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "headword"
    return folder / f"wording-{digest.hexdigest()[:16]}.json"


def _save(wordings: list[Wording], cache: Path) -> None:
    cache.parent.mkdir(parents=True, exist_ok=True)
    with output.whole(cache) as stream:
        stream.write(
            json.dumps(wordings, default=lambda record: list(vars(record).values()), ensure_ascii=False).encode()
        )


def _load(cache: Path) -> list[Wording]:
    wordings = []
    for name, lang, target_lang, rows in json.loads(cache.read_bytes()):
        articles = []
        for headword, pron, pos, etymology, senses in rows:
            glosses = [
                Gloss(definition, tuple(translations), tuple([Example(*e) for e in examples]), tuple(synonyms))
                for definition, translations, examples, synonyms in senses
            ]
            articles.append(Article(headword, pron, pos, etymology, tuple(glosses)))
        wordings.append(Wording(name, lang, target_lang, tuple(articles)))
    return wordings
