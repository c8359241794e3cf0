import gzip
import re
import unicodedata

import pytest

from headword.mappings import meanings
from headword.model import HeadwordError
from typesetter.wording import (
    PACKAGES,
    SCRIPTS,
    Article,
    Example,
    Gloss,
    fold,
    freedict,
    gcide,
    installed,
    invented,
    lexica,
)
from typesetter.wording.cleaning import clean, clean_article

PARTS_OF_SPEECH = {meaning.value for meaning in meanings("grammar") if meaning.type == "pos"}


def texts(article):
    yield from (article.headword, article.pron, article.etymology)
    for gloss in article.glosses:
        yield from (gloss.definition, *gloss.translations, *gloss.synonyms)
        for example in gloss.examples:
            yield from (example.text, example.translation)


def check(wording):
    keys = [fold(article.headword) for article in wording.articles]
    assert keys == sorted(keys)
    for article in wording.articles:
        assert article.pos in PARTS_OF_SPEECH or article.pos is None
        assert article.glosses and all(gloss.definition or gloss.translations for gloss in article.glosses)
        for text in texts(article):
            assert text is None or (text and text == text.strip() and not re.search(r"[][{}<>\\\n]|  ", text))


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("seed", range(3))
def test_an_invented_language_makes_a_dictionary(script, seed):
    wording = invented(seed, script, 300)
    check(wording)
    assert len(wording.articles) == 300
    headwords = {article.headword for article in wording.articles}
    assert 270 < len(headwords) < 300  # a few homographs
    examples = [(a.headword, e) for a in wording.articles for gloss in a.glosses for e in gloss.examples]
    assert len(examples) > 100
    assert all(fold(headword) in fold(e.text) and e.translation for headword, e in examples)


@pytest.mark.parametrize(("script", "name"), [("cyrillic", "CYRILLIC"), ("greek", "GREEK"), ("han", "CJK")])
def test_headwords_are_in_the_script_asked_for(script, name):
    letters = {letter for article in invented(1, script).articles for letter in article.headword}
    assert all(unicodedata.name(letter).startswith(name) for letter in letters)


def test_han_text_has_no_spaces_and_full_width_stops():
    text = "".join(e.text for a in invented(1, "han").articles for gloss in a.glosses for e in gloss.examples)
    assert "。" in text and "，" in text and not re.search("[ -~]", text)


def test_the_seed_decides_the_language():
    assert invented(7, size=50) == invented(7, size=50)
    assert invented(7, size=50).articles != invented(8, size=50).articles
    with pytest.raises(ValueError, match="runic"):
        invented(7, "runic")


@pytest.mark.parametrize("text", ["", "see {crab}", "a bird ()", "(half open", "[[link]]", "12", "caf\ufffd"])
def test_doubtful_text_is_dropped(text):
    assert clean(text) is None


def test_a_wikdict_entry():
    entry = "Priel /pʁiːl/ /pʁil/ <n, masc>\n1. chenal, ru 2.\nKüste: Rinne im Watt\n 3.\nkleiner Lauf\n2. fossé\n"
    senses = [Gloss(text, ("chenal", "ru")) for text in ("Rinne im Watt", "kleiner Lauf")]
    assert freedict.wikdict(entry) == Article("Priel", "pʁiːl", "noun", None, (*senses, Gloss(None, ("fossé",))))
    assert freedict.wikdict("Sylt /zʏlt/ <pn>\nSylt\n") is None


def test_a_bilingual_entry():
    entry = (
        "Watt /vat/ <neut, n, sg>\n [geogr.] mudflat <n>, flats (wide, wet) <n> [Br.]\n         Note: coast\n"
        '      "im Watt wandern"  - walk the flats\n   Synonym: {Schlick}\n\n see: {Watten}\n'
    )
    gloss = Gloss(None, ("mudflat", "flats (wide, wet)"), (Example("im Watt wandern", "walk the flats"),), ("Schlick",))
    assert freedict.bilingual(entry) == Article("Watt", "vat", "noun", None, (gloss,))


def test_a_gcide_entry():
    entry = (
        "Jetty \\Jet\"ty\\ (j[e^]t), n. [F. jet['e]e. See {Jet}.]\n"
        "   1. (Naut.) A small pier; as, a stone\n      jetty. [Obs.]\n      [1913 Webster]\n\n"
        "            We sat on the jetty.     --Anon.\n      [1913 Webster]\n\n"
        "   {Jetty head}, its end.\n"
    )
    gloss = Gloss("A small pier", examples=(Example("a stone jetty"), Example("We sat on the jetty.")))
    assert clean_article(gcide.article(entry)) == Article("jetty", None, "noun", "F. jetée.", (gloss,))


def test_a_large_lexicon_is_sampled_in_stretches():
    assert lexica.stretches(tuple(range(1200)), 36) == tuple(n for n in range(1200) if n % 100 < 3)


def test_missing_packages_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(lexica, "SHARE", tmp_path)
    with pytest.raises(HeadwordError, match=f"apt-get install {' '.join(PACKAGES)}"):
        installed()


def test_the_second_call_reads_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(lexica, "SHARE", tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "dictd").mkdir()
    for name in (package.removeprefix("dict-") for package in PACKAGES[1:]):
        (tmp_path / f"dictd/{name}.index").write_text("mar\tA\tO\n")
        (tmp_path / f"dictd/{name}.dict.dz").write_bytes(gzip.compress(b"mar /mar/\nsea\n"))
    (tmp_path / "wordnet").mkdir()
    for pos in ("noun", "verb", "adj", "adv"):
        (tmp_path / f"wordnet/index.{pos}").write_text("  licence\nebb n 1 0 1 0 00000001\n")
        (tmp_path / f"wordnet/data.{pos}").write_text('00000001 03 n 02 ebb 0 go_out 0 000 | to fall; "it ebbs"\n')
    first = {wording.name: wording for wording in installed()}
    assert first["wordnet"].articles[0].glosses == (Gloss("to fall", (), (Example("it ebbs"),), ("go out",)),)
    assert (first["spa-eng"].lang, first["spa-eng"].target_lang) == ("es", "en")
    assert first["spa-eng"].articles == (Article("mar", "mar", None, None, (Gloss(None, ("sea",)),)),)
    (tmp_path / "dictd/gcide.dict.dz").unlink()
    assert installed() == list(first.values())


def test_the_debian_lexica_are_clean_and_varied():
    try:
        wordings = {wording.name: wording for wording in installed()}
    except HeadwordError as error:
        pytest.skip(str(error))
    for wording in wordings.values():
        assert 1000 < len(wording.articles) <= lexica.MOST_ARTICLES
        check(wording)
    defined = {w.lang for w in wordings.values() if all(article.glosses[0].definition for article in w.articles)}
    assert defined >= {"en", "fr", "de", "it", "pl", "fi", "sv", "nl", "el"}
    assert sum(bool(article.etymology) for article in wordings["gcide"].articles) > 3000
    assert all(article.glosses[0].examples for article in wordings["deu-eng"].articles)
