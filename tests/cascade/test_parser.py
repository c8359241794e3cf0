import json
import shutil
from statistics import mean

import pytest
from drawing import BOLD, ROMAN, page
from hypothesis import given, settings
from hypothesis import strategies as st

from headword import HeadwordError
from headword.cascade import engine, model, parser
from headword.cascade.crf import Crf
from headword.cascade.features import Items
from headword.cascade.levels import Label, Level, dictionary_levels
from headword.pages.book import lay_out
from headword.pages.page import Word
from typesetter import marking
from typesetter.books import Typesetter
from typesetter.house import families

UNSEEN = 1_000_000  # the built-in model is trained on lower seeds


def parse(book):
    return parser.parse(book, model.load(), lambda step, done: None)


def test_the_built_in_model_is_small_and_covers_every_level():
    assert sum(path.stat().st_size for path in model.BUILT_IN.iterdir()) < 5_000_000
    assert set(model.load().levels) == set(dictionary_levels())


def test_a_model_of_another_format_is_refused(tmp_path):
    folder = shutil.copytree(model.BUILT_IN, tmp_path / "model")
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(HeadwordError, match="format 99"):
        model.load(folder)


def test_a_saved_model_parses_alike(tmp_path):
    model.load().save(tmp_path)
    book = lay_out(Typesetter().book(UNSEEN, size=20).pages)
    assert parser.parse(book, model.load(tmp_path), lambda step, done: None) == parse(book)


def test_a_level_opens_only_levels_below_it():
    names = list(dictionary_levels())
    for level in dictionary_levels().values():
        assert all(names.index(label.opens) > names.index(level.name) for label in level.labels.values() if label.opens)


def test_the_engine_runs_levels_that_it_has_never_heard_of():
    levels = {
        "lot": Level("lot", {"number": Label("num"), "item": Label("item", "item")}),
        "item": Level("item", {"name": Label("name"), "price": Label("measure")}),
    }
    roles = ["number", "name", "name", "price"] * 5
    items = Items(roles, [1.0] * 20, [[role] for role in roles], [[] for _ in roles])
    teachers = {
        "lot": Crf.train([(items.general[:4], ["+number", "+item", "item", "item"])] * 5, 30, 0.1),
        "item": Crf.train([(items.general[1:4], ["+name", "name", "+price"])] * 5, 30, 0.1),
    }
    lots = [engine.Span("lot", range(start, start + 4)) for start in range(0, 20, 4)]
    engine.descend(levels, [("lot", lot) for lot in lots], items, teachers)
    assert [(part.label, part.items) for part in lots[1].parts[1].parts] == [
        ("name", range(5, 7)),
        ("price", range(7, 8)),
    ]


def test_the_books_own_crf_mends_a_slip_from_the_style():
    roles = ["name", "price"] * 40
    roles[41] = "name"
    items = Items(roles, [0.9] * 80, [[role] for role in roles], [["bold"], ["italic"]] * 40)
    teacher = Crf.train(
        [([["name"], ["price"]], ["+name", "+price"]), ([["name"], ["name"]], ["+name", "name"])] * 5, 50, 0.01
    )
    units = [range(start, start + 2) for start in range(0, 80, 2)]
    assert teacher.tag(items.features(units[20], own=False)) == ["+name", "name"]
    assert list(engine.label(units, items, teacher))[20][0] == ["+name", "+price"]


@pytest.mark.parametrize("family", families())
def test_unseen_books_in_made_up_languages_parse(family):
    marks = []
    for seed in range(UNSEEN, UNSEEN + 5):
        book = Typesetter().book(seed, family, size=60)
        marks.append(marking.mark(book, parse(lay_out(book.pages))))
    assert mean(mark.entries for mark in marks) > 88
    assert mean(mark.fields for mark in marks) > 75


@settings(max_examples=40)
@given(
    st.lists(
        st.lists(st.tuples(st.text("abcZ1.,:()[]¶", min_size=1, max_size=6), st.booleans()), min_size=1, max_size=6),
        min_size=1,
        max_size=25,
    )
)
def test_every_character_of_any_lines_is_in_the_result_in_order(rows):
    words = [
        Word(text, left := 40 + 35 * at + 10 * (not row[0][1]), left + 32, 100 + 12 * number, BOLD if bold else ROMAN)
        for number, row in enumerate(rows)
        for at, (text, bold) in enumerate(row)
    ]
    book = lay_out([page(words)])
    assert " ".join(node.text for node in parse(book)) == " ".join(line.text for line in book.lines)
