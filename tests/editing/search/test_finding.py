import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.editing.search.filtering import RowCriteria, RowFilter, row_filter
from catdesk.editing.search.finding import find, preview, replace_all
from catdesk.editing.search.patterns import Pattern, Search
from catdesk.errors import CatdeskError
from catdesk.memory.concordance import Side
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from tests.memories import targets, translate
from tests.projects import make_project
from tests.replay import replay
from tests.sessions import session_of


def replaced(text, find, replacement, **options):
    return str(Pattern(Search(find, **options)).replaced(Text.from_markup(text), replacement))


@pytest.fixture
def editor(tmp_path):
    project = make_project(tmp_path, "The tap.", "A tap.", "No tap.", "The tap.")
    with session_of(project, repetitions=False) as session:
        editor = session.editor
        translate(editor, 0, "Der Hahn.")
        project.set_target(project.segments[1].id, Text("Ein Hahn."), Cause.MACHINE)
        translate(editor, 2, "Kein Hahn.")
        project.change(replace(project.segments[2], locked=True), Cause.TYPED)
        yield editor


@pytest.mark.parametrize(
    ("text", "find", "replacement", "options", "expected"),
    [
        ("Öl, öl, Ölung", "öl", "x", {}, "x, x, xung"),
        ("Öl, öl, Ölung", "Öl", "x", {"match_case": True, "whole_words": True}, "x, öl, Ölung"),
        ("a.b (c) axb", "a.b (c)", r"$1\n", {}, r"$1\n axb"),
        ("l’eau\u00a0:", "l'eau :", "x", {}, "x"),
        ("cafe\u0301 caf\u00e9", "café", "x", {}, "x x"),
        ("1.5 kg", r"(\d)\.(\d)", r"$1,\2", {"is_regex": True}, "1,5 kg"),
        ("5 USD", r"(?P<n>\d) USD", r"\$${n}", {"is_regex": True}, "$5"),
        ("ab", r"(x)?b", "[$1]", {"is_regex": True}, "a[]"),
        ("<1>Ende</1>", "$", ".", {"is_regex": True}, "<1>Ende</1>."),
        ("das <1>rote</1> Auto", "rote Auto", "blaue Auto", {}, "das <1>blaue</1> Auto"),
        ("das <1>rote</1> Auto", "das rote", "ein Blau", {}, "<1>ein Blau</1> Auto"),
        ("Ven<1/>til", "Ventil", "", {}, "<1/>"),
    ],
)
def test_replacing_changes_just_what_was_found(text, find, replacement, options, expected):
    assert replaced(text, find, replacement, **options) == expected


@given(
    st.lists(st.sampled_from(["a", "b", "c", "<1>", "</1>", "<2/>"])).map("".join),
    st.sampled_from(["ab", "a*", "b.?c", "^", r"\b", ".+"]),
    st.text("abx", max_size=3),
)
def test_replacing_keeps_every_tag_in_order_and_agrees_with_re(markup, expression, replacement):
    text = Text.from_markup(markup)
    after = Pattern(Search(expression, is_regex=True)).replaced(text, replacement)
    assert after.tags == text.tags
    assert after.plain == re.sub(expression, replacement, text.plain)


@pytest.mark.parametrize(
    ("expression", "replacement", "message"),
    [
        ("(a", "", "has a mistake: missing"),
        ("(" * 900 + ")" * 900, "", "too many brackets"),
        ("((a{999}){999}){999}", "", "too many repeats"),
        ("a", "$2", "replacement has a mistake"),
        ("a", "x\\", "replacement has a mistake"),
        ("(a|aa)+$", "", "takes too long"),
    ],
)
def test_a_bad_expression_gets_a_message(expression, replacement, message):
    with pytest.raises(CatdeskError, match=message):
        replaced("a" * 80 + "!", expression, replacement, is_regex=True)


def test_a_search_keeps_to_its_side(editor):
    def rows(text, side):
        return len(find(editor.segments, Pattern(Search(text)), side))

    assert [rows("tap", side) for side in Side] == [4, 0, 4]
    assert [rows("hahn", side) for side in Side] == [0, 3, 3]


def test_a_replacement_is_previewed_logged_and_undone_in_one_step(editor):
    project, before = editor.project, list(editor.project.segments)
    previews = preview(editor.segments, Pattern(Search("Hahn")), "Kran")
    assert project.segments == before
    assert replace_all(project, previews, keep_confirmed=False) == 2
    assert targets(project) == ["Der Kran.", "Ein Kran.", "Kein Hahn.", ""]
    assert not project.segments[0].confirmed
    events = list(project.events())
    assert sum(event.cause is Cause.REPLACEMENT for event in events) == 2
    assert replay(events)[before[0].id] == Text("Der Kran.")
    editor.undo()
    assert project.segments == before


def test_a_replacement_can_leave_segments_confirmed(editor):
    previews = preview(editor.segments, Pattern(Search("Hahn")), "Kran")
    replace_all(editor.project, previews, keep_confirmed=True)
    assert [segment.confirmed for segment in editor.segments[:2]] == [True, False]


def test_a_target_edited_since_the_preview_is_left_alone(editor):
    previews = preview(editor.segments, Pattern(Search("Hahn")), "Kran")
    translate(editor, 0, "Mein Hahn.")
    assert replace_all(editor.project, previews, keep_confirmed=False) == 1
    assert targets(editor.project)[0] == "Mein Hahn."


@pytest.mark.parametrize(
    ("rows", "text", "expected"),
    [
        (RowFilter.UNCONFIRMED, "", [1, 3]),
        (RowFilter.EMPTY, "", [3]),
        (RowFilter.DRAFT, "", [1]),
        (RowFilter.CONFIRMED, "", [0, 2]),
        (RowFilter.REPEATED, "", [0, 3]),
        (RowFilter.LOCKED, "", [2]),
        (RowFilter.ALL, "EIN", [1, 2]),
        (RowFilter.CONFIRMED, "the", [0]),
    ],
)
def test_a_row_must_meet_every_condition_of_the_filter(editor, rows, text, expected):
    keep = row_filter(editor.segments, RowCriteria(rows, text), bool)
    assert [row for row, segment in enumerate(editor.segments) if keep(segment)] == expected
