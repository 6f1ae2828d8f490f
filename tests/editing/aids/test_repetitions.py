from dataclasses import replace

import pytest

from catdesk.project.events import Cause
from catdesk.project.provenance import Origin
from catdesk.text.tagged import Text
from tests.memories import targets, translate
from tests.projects import make_project
from tests.sessions import session_of


@pytest.fixture
def session(tmp_path):
    with session_of(make_project(tmp_path, *["Press Stop."] * 4, "Press Start.")) as session:
        yield session


@pytest.fixture
def editor(session):
    return session.editor


@pytest.fixture
def repetitions(session):
    return session.repetitions


@pytest.fixture
def offers(repetitions):
    offers = []
    repetitions.offered.connect(offers.append)
    return offers


def put(editor, row, target, cause):
    editor.project.set_target(editor.project.segments[row].id, Text(target), cause)


def test_confirming_fills_the_twins_as_drafts_in_one_logged_step(editor, repetitions):
    translate(editor, 1, "Stopp.")
    assert targets(editor.project) == ["Stopp."] * 4 + [""]
    first = editor.project.segments[0]
    assert (first.origin, first.confirmed) == (Origin.REPETITION, False)
    assert sum(event.cause is Cause.REPETITION for event in editor.project.events()) == 3
    editor.undo()
    assert targets(editor.project) == ["", "Stopp.", "", "", ""]


@pytest.mark.parametrize("cause", [Cause.TYPED, Cause.IMPORTED, Cause.REVIEW])
def test_nobodys_own_target_is_filled_over(editor, offers, cause):
    put(editor, 1, "Mein Text.", cause)
    put(editor, 2, "Maschine.", Cause.MACHINE)
    editor.project.change(replace(editor.project.segments[3], locked=True), Cause.TYPED)
    translate(editor, 0, "Stopp.")
    assert targets(editor.project) == ["Stopp.", "Mein Text.", "Stopp.", "", ""]
    assert offers == []


def test_correcting_one_offers_to_correct_the_twins_that_agreed_with_it(
    editor, repetitions, offers
):
    translate(editor, 3, "Anders.")
    for row in range(3):
        translate(editor, row, "Stop.")
    offers.clear()
    translate(editor, 0, "Stopp.")
    assert targets(editor.project) == ["Stopp.", "Stop.", "Stop.", "Anders.", ""]
    assert repetitions.correct(offers[0]) == 2
    assert targets(editor.project) == ["Stopp."] * 3 + ["Anders.", ""]
    assert editor.project.segments[1].confirmed
    editor.undo()
    assert targets(editor.project) == ["Stopp.", "Stop.", "Stop.", "Anders.", ""]


def test_the_offer_comes_even_after_a_detour_and_spares_later_edits(editor, repetitions, offers):
    for row in range(4):
        translate(editor, row, "Stop.")
    put(editor, 0, "Stopp.", Cause.TYPED)
    editor.enter(editor.project.segments[0].id)
    editor.confirm()
    put(editor, 2, "Halt.", Cause.TYPED)
    assert repetitions.correct(offers[0]) == 2
    assert targets(editor.project) == ["Stopp.", "Stopp.", "Halt.", "Stopp.", ""]


def test_nothing_is_filled_without_the_aid(session, editor):
    session.choose_aids(repetitions=False)
    translate(editor, 0, "Stopp.")
    assert targets(editor.project) == ["Stopp.", "", "", "", ""]


def test_twins_with_other_formatting_get_their_own_tags(tmp_path):
    project = make_project(tmp_path, "Press **Stop** now.", "Press *Stop* now.", name="a.md")
    with session_of(project) as session:
        translate(session.editor, 0, "Jetzt <1>Stopp</1>.")
        assert targets(project) == ["Jetzt <1>Stopp</1>."] * 2
