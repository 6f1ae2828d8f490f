"""Suggestions with the real model, for sources with tags and targets with joined words."""

import random

import pytest

from catdesk.editing.aids.pretranslate import from_machine
from catdesk.project.events import Cause
from catdesk.study.measures.effort import measure_log
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from catdesk.text.tags import nested, tag_faults
from tests.models import small_model
from tests.projects import make_project
from tests.sessions import session_of

PAGE = {
    "The <b>red</b> house is old.": "La maison <1>rouge</1> est vieille.",
    "The house<img>is <i>very</i> big.": "La maison<1/>est <2>très</2> grosse.",
    'Click <img src="a.png"> to <a href="b">open <b>the door</b></a>.': (
        "Cliquez <1/> pour <2>ouvrir <3>la porte</3></2>."
    ),
    "The employer sends an e-mail.": "L'employeur envoie un courriel.",
    "The employer sends %s.": "L'employeur envoie %s.",
}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    page = "".join(f"<p>{source}</p>" for source in PAGE)
    folder, languages = tmp_path_factory.mktemp("tags"), LanguagePair("en", "fr")
    project = make_project(folder, page, name="page.html", languages=languages)
    with session_of(project, model=small_model(), learning=False) as session:
        session.start()
        yield session


def enter(session, row, typed=""):
    session.editor.enter(session.project.segments[row].id)
    session.editor.replace_target(Text(), Cause.CUT)
    session.settle()
    for letter in typed:
        session.editor.insert(Text.of(letter), Cause.TYPED)
    session.settle()
    return session.editor


def take(session, key):
    while session.editor.completion.shown:
        key()
        session.settle()
    return str(session.editor.active.target)


@pytest.mark.parametrize("row", range(3))
def test_tags_come_with_the_words_whichever_key_takes_them(session, row):
    wanted = list(PAGE.values())[row]
    assert take(session, enter(session, row).accept_word) == wanted
    assert take(session, enter(session, row).accept_all) == wanted


def test_words_that_were_typed_get_their_tags_with_the_next_that_is_taken(session):
    editor = enter(session, 0, "La maison rouge")
    before = measure_log(session.project.events(), trial=False).segments[editor.active.id]
    editor.accept_word()
    assert str(editor.active.target) == "La maison <1>rouge</1> est"
    after = measure_log(session.project.events(), trial=False).segments[editor.active.id]
    assert after.typing.keystrokes == before.typing.keystrokes + 1
    editor.undo()
    assert str(editor.active.target) == "La maison rouge"


@pytest.mark.parametrize("typed", ["", "L", "L’"])
def test_a_word_with_an_apostrophe_is_one_tab(session, typed):
    editor = enter(session, 3, typed)
    editor.accept_word()
    assert str(editor.active.target) == "L’employeur"


def test_software_strings_keep_the_keyboards_apostrophe(session):
    assert take(session, enter(session, 4).accept_all).startswith("L'employeur")
    aids, segments = session.policy.aids, session.project.segments[3:]
    (batch,) = from_machine(session.project, session.predictor, segments, aids=aids)
    assert [target.plain[:2] for target in batch.targets.values()] == ["L’", "L'"]


def test_no_mix_of_keys_doubles_or_crosses_tags(session):
    chance = random.Random(1)
    for _ in range(8):
        editor = enter(session, chance.randrange(3))
        for _ in range(8):
            shown = "".join(word.text for word in editor.completion.shown)
            if chance.random() < 0.5:
                editor.insert(Text.of(chance.choice([shown[:1], shown[:3], " "])), Cause.TYPED)
            else:
                chance.choice([editor.accept_word, editor.accept_likely])()
            session.settle()
            segment = editor.active
            assert (
                nested(segment.target.tags) and not tag_faults(segment.source, segment.target).extra
            )
            assert editor.cursor == editor.completion.cursor == len(segment.target)
