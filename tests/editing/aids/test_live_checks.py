import random

import pytest

from catdesk.checks.findings import CheckSettings
from catdesk.editing.aids.checking import Checking, chosen_checks
from catdesk.editing.aids.live_checks import messages_of
from catdesk.memory.glossary.terms import Term
from catdesk.project.documents import Incoming, add_documents, remove_document
from catdesk.project.events import Cause
from catdesk.project.glossary import glossary_of
from catdesk.text.tagged import Text
from tests.projects import make_project, translate
from tests.sessions import session_of, set_scope


@pytest.fixture
def session(tmp_path):
    project = make_project(tmp_path, "The crew waits 15 days.", "Close it.", "Close it.")
    with session_of(project, suggestions=False) as session:
        yield session


@pytest.fixture
def editor(session):
    session.editor.enter(1)
    return session.editor


@pytest.fixture
def live_checks(session, editor):
    return session.checks


def after_each_key(editor, live_checks, typed):
    shown = []
    for letter in typed:
        editor.insert(Text.of(letter), Cause.TYPED)
        live_checks.review()
        shown.append([finding.check for finding in live_checks.live])
    return shown


def test_a_right_sentence_is_never_flagged_while_it_is_typed(editor, live_checks):
    glossary_of(editor.project).add([Term("crew", "Besatzung")])
    assert not any(
        after_each_key(editor, live_checks, "Ca. 15 Tage lang langweilt sich die Besatzung.")
    )


def test_a_slip_shows_when_its_word_ends_and_an_omission_when_the_sentence_does(
    editor, live_checks
):
    assert not any(after_each_key(editor, live_checks, "Die Crew wartet wartet"))
    assert after_each_key(editor, live_checks, " da")[-1] == ["doubled-word"]
    assert "15" not in messages_of(live_checks.shown_for(editor.active))
    assert "15" in live_checks.flag_of(editor.active)
    assert after_each_key(editor, live_checks, ".") == [["numbers", "doubled-word"]]


def test_a_finding_stays_during_post_editing_until_it_is_mended(editor, live_checks):
    editor.replace_target(Text.of("Die Crew wartet Tage."), Cause.MACHINE)
    live_checks.review()
    editor.move_cursor(len("Die Crew wartet"))
    assert after_each_key(editor, live_checks, "e") == [["numbers"]]
    assert after_each_key(editor, live_checks, " 15")[-1] == []


def test_twins_are_not_marked_until_the_sentence_is_left(editor, live_checks):
    translate(editor.project, "Die Crew wartet 15 Tage.", "Zumachen.")
    twin = editor.project.segment(2)
    assert not messages_of(live_checks.shown_for(twin))
    editor.enter(3)
    after_each_key(editor, live_checks, "Schließen")
    assert not messages_of(live_checks.shown_for(twin))
    editor.enter(1)
    assert "Schließen" in messages_of(live_checks.shown_for(twin))


def test_terms_are_checked_only_while_the_glossary_is_an_aid(session, editor, live_checks):
    translate(editor.project, "Die Crew wartet 15 Tage.")
    assert not live_checks.flag_of(editor.active)
    glossary_of(editor.project).add([Term("crew", "Besatzung")])
    assert "Besatzung" in live_checks.flag_of(editor.active)
    session.choose_aids(glossary=False)
    assert not live_checks.flag_of(editor.active)


def test_flags_always_equal_those_of_a_fresh_check_of_the_scope(session, editor, live_checks):
    project, chance = editor.project, random.Random(1)
    targets = [Text.of(text) for text in ("", "Zu.", "Auf.", "Zu", "Die Crew wartet 15 Tage.")]
    for step in range(300):
        action = chance.randrange(12)
        if action == 0:
            incoming = Incoming.from_bytes(f"{step}.txt", b"Close it.\n\nGo.", project.languages)
            add_documents(project, [incoming])
        elif action == 1 and len(project.documents) > 1:
            set_scope(session, None)
            remove_document(project, chance.choice(list(project.documents)))
        elif action == 2:
            set_scope(session, chance.choice([None, [chance.choice(list(project.documents))]]))
        elif action < 6:
            project.set_target(
                chance.choice(project.segments).id, chance.choice(targets), Cause.MEMORY
            )
        else:
            editor.enter(chance.choice(editor.segments).id)
            editor.replace_target(chance.choice(targets), Cause.TYPED)
        if chance.random() < 0.4:
            fresh = Checking(
                project, editor.segments, CheckSettings(project.languages), chosen_checks(project)
            )
            for segment in filter(lambda each: each.target, editor.segments):
                wanted = "\n".join(each.message for each in fresh.findings(segment.id))
                assert live_checks.flag_of(segment) == wanted
