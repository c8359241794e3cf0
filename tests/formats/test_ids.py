import pytest
from formats.samples import entry, harbour_words, of, select, tei

from headword.formats import check_lang
from headword.model import HeadwordError, Report, make


def ids(*entries, report=None):
    return select(tei(of(*entries), report=report), "//@xml:id")


def test_senses_and_related_entries_derive_from_the_entry():
    assert select(tei(harbour_words()), "//@xml:id") == ["cove", "cove.s1", "cove.s2", "cove.r1", "cove.r1.s1", "dock"]


@pytest.mark.parametrize(
    ("lemma", "expected"),
    [("sea dog", "sea_dog"), ("l'eau", "l_x27_eau"), ("-ing", "_x-ing"), ("гавань", "гавань"), ("港", "港"),
     ("e\u0301te\u0301", "été"), ("ባሕር", "_x1263__x1215__x122D_")],
)  # fmt: skip
def test_an_id_comes_from_the_headword(lemma, expected):
    assert ids(entry(lemma)) == [expected]


def test_homographs_are_numbered_as_printed_or_else_in_order():
    assert ids(entry("bank", n="2"), entry("bank", n="1"), entry("bay"), entry("bay")) == [
        *("bank.2", "bank.1", "bay", "bay.2")
    ]


def test_a_later_source_id_is_kept_from_an_earlier_entry(read_body):
    lexicon = read_body('<entry><orth>cove</orth></entry><entry xml:id="cove"><orth>inlet</orth></entry>')
    assert select(tei(lexicon), "//t:entry/@xml:id") == ["cove.2", "cove"]


def test_bad_and_repeated_ids_are_repaired_with_what_points_to_them():
    report = Report()
    pointer = make("ref", "b", type="entry", target="#b:1")
    root = tei(of(entry("a", pointer, id="x"), entry("b", id="b:1"), entry("c", id="x")), report=report)
    assert select(root, "//@xml:id") == ["x", "b_x3A_1", "x.2"]
    assert select(root, "//@target") == ["#b_x3A_1"]
    assert [remark.entry for remark in report.remarks if remark.kind == "repaired"] == ["b", "c"]


@pytest.mark.parametrize(("tag", "expected"), [("FR", "fr"), ("pt_br", "pt-BR"), (" sr-latn-rs", "sr-Latn-RS")])
def test_language_tags_are_normalised(tag, expected):
    assert check_lang(tag) == expected


@pytest.mark.parametrize("tag", ["", "French", "en-", "fr,en"])
def test_other_words_are_not_language_tags(tag):
    with pytest.raises(HeadwordError, match="not a BCP 47"):
        check_lang(tag)
