import pytest

from headword.model import Entry, Header, Lexicon, Node, make


def test_make_gives_a_class_only_to_known_names():
    assert type(make("entry")) is Entry
    assert type(make("foreign")) is Node


def test_the_lemma_form_outranks_earlier_forms():
    entry = make("entry", make("form", make("orth", "coves")), make("form", make("orth", "cove"), type="lemma"))
    assert entry.lemma == "cove"


def test_an_etymon_is_not_a_lemma():
    assert make("entry", make("etym", make("cit", make("form", make("orth", "cofa"))))).lemma is None


def test_grammar_is_found_inside_the_lemma_and_beside_it():
    inside, beside = (make("gramGrp", make("gram", label)) for label in ("n.", "f."))
    entry = make("entry", make("form", make("orth", "anse"), inside), beside)
    assert [gram.text for gram in entry.grams] == ["n.", "f."]


@pytest.mark.parametrize(
    ("children", "expected"),
    [
        ([make("orth", "cove"), make("pron", "kəʊv")], "cove kəʊv"),
        (["co", make("hi", "v"), "e"], "cove"),
        (["(", make("usg", "rare"), ")."], "(rare)."),
        (["sea", make("lb"), "dog"], "sea dog"),
        (["har", make("lb", **{"break": "no"}), "bour"], "harbour"),
    ],
)
def test_spaced_text_parts_words_only_where_markup_does(children, expected):
    assert make("note", *children).spaced_text == expected


def test_marks_share_ana_with_other_pointers():
    node = make("usg", ana="#mine")
    node.mark("@type", "a b=c#d")
    assert node.attributes["ana"] == "#mine headword:@type=a%20b%3Dc%23d"
    assert node.marks == {"@type": "a b=c#d"}


def test_entries_are_found_inside_prose_but_not_inside_each_other():
    outer = make("entry", make("entry"))
    assert list(Lexicon(Header(), [make("head", "C"), make("p", "see ", outer)]).entries) == [outer]
