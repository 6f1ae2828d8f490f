import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QScrollBar

from catdesk.checks.findings import SubtitleLimits
from catdesk.checks.spelling.installing import download_dictionary
from catdesk.checks.spelling.own_words import own_words
from catdesk.editing.aids.checking import choose_checks
from catdesk.project.attachments import CLIENT, client_folder
from catdesk.project.events import Cause
from catdesk.text.languages import LanguagePair
from catdesk.ui import checks as feature
from catdesk.ui.editor import typing
from catdesk.ui.grid import pacing
from tests.checks.collection import serving  # noqa: F401
from tests.projects import make_project, targets, translate
from tests.ui.driving import answering, click, press, type_text

FEATURES = (typing.install, feature.install)


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, "ship port", "port", languages=LanguagePair("en", "eo"))


@pytest.fixture
def dictionary(collection):
    return download_dictionary("eo")


@pytest.fixture
def wavy(qtbot):
    def wavy(parts, *words):
        target = parts.grid.target

        def underlined():
            return tuple(target.text[u.start : u.end].plain for u in target.underlines if u.wavy)

        qtbot.waitUntil(lambda: underlined() == words)

    return wavy


def choices(parts, position):
    menu = QMenu(parts.window)
    parts.grid.target.menu_requested.emit(menu, position)
    return {action.iconText(): action for action in menu.actions()}


def test_a_finished_word_is_underlined_and_corrected_by_key(open_editor, project, dictionary, wavy):
    parts = open_editor(project, features=FEATURES)
    type_text("havenu ŝipoj hav")
    wavy(parts, "havenu")
    press("Backspace", "Backspace", "Backspace", "F7")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert targets(project)[0] == "haveno ŝipoj "
    assert parts.session.editor.cursor == len("haveno ŝipoj ")
    assert [e.cause for e in project.events() if e.cause][-1] is Cause.SPELLING
    wavy(parts)


def test_a_correction_keeps_the_tags_inside_its_word(open_editor, project, dictionary, wavy):
    translate(project, "<1>h</1>avenu", confirm=False)
    parts = open_editor(project, features=FEATURES)
    wavy(parts, "havenu")
    choices(parts, 4)["haveno"].trigger()
    assert targets(project)[0] == "<1>h</1>aveno"


def test_a_word_is_learned_or_ignored_from_the_menu(open_editor, project, dictionary, wavy):
    translate(project, "velo masto", "masto velo", confirm=False)
    parts = open_editor(project, features=FEATURES)
    wavy(parts, "velo", "masto")
    choices(parts, 1)["Add to my words"].trigger()
    choices(parts, 7)["Ignore in this segment"].trigger()
    wavy(parts)
    press("Ctrl+Down")
    wavy(parts, "masto")
    assert own_words("eo") == ["velo"]
    parts.commands.by_name["underline_spelling"].action.trigger()
    wavy(parts)


def test_a_word_learned_in_a_clients_job_is_that_clients(open_editor, project, dictionary, wavy):
    project.set_setting(CLIENT, "acme")
    translate(project, "velo", confirm=False)
    parts = open_editor(project, features=FEATURES)
    wavy(parts, "velo")
    choices(parts, 1)["Add to the client's words"].trigger()
    wavy(parts)
    assert (own_words("eo"), own_words("eo", client_folder(project))) == ([], ["velo"])


def test_a_missing_dictionary_is_offered_and_downloaded(
    qtbot, open_editor, project, collection, wavy
):
    def get(dialog):
        click(dialog, "Download")
        assert "Esperanto" in dialog.state.label.text()
        dialog.words.setPlainText("masto")
        click(dialog, "Close")

    translate(project, "velo masto", confirm=False)
    parts = open_editor(project, features=FEATURES)
    offer = parts.window.statusBar().findChild(QPushButton)
    qtbot.waitUntil(offer.isVisible)
    with answering(get):
        click(parts.window, "Get")
    wavy(parts, "velo")
    assert not offer.isVisible()


def test_spelling_flags_rows_from_the_start_once_it_is_chosen(open_editor, project, dictionary):
    translate(project, "haveno", "velo")
    choose_checks(project, ["spelling"], SubtitleLimits())
    parts = open_editor(project, features=FEATURES)
    assert [bool(parts.grid.flag_of(segment)) for segment in project.segments] == [False, True]


def test_no_word_of_a_trial_can_be_added_to_the_users_own(open_editor, project, dictionary, wavy):
    translate(project, "havenu", confirm=False)
    parts = open_editor(project, features=FEATURES, in_trial=True)
    wavy(parts, "havenu")
    assert "haveno" in choices(parts, 1)
    assert "Add to my words" not in choices(parts, 1)


def test_rows_that_a_paint_has_no_time_to_check_get_their_marks_unasked(
    dictionary, open_editor, tmp_path, qtbot, monkeypatch
):
    monkeypatch.setattr(pacing, "_ALLOWANCE_MS", 0)
    sources = [f"Wait {days} days." for days in range(10, 110)]
    languages = LanguagePair("en", "eo")
    project = make_project(tmp_path, *sources, languages=languages)
    translate(project, *["xyzzy"] * 99)
    parts = open_editor(project, features=FEATURES)
    grid = parts.grid
    qtbot.waitUntil(lambda: bool(grid.misspelled_in(project.segments[-2])))
    grid.verticalScrollBar().triggerAction(QScrollBar.SliderAction.SliderToMinimum)
    hurried = grid.viewport().grab().toImage()
    assert grid.pacing.behind
    qtbot.waitUntil(lambda: not grid.pacing.behind)
    settled = grid.viewport().grab().toImage()
    assert settled != hurried
    monkeypatch.setattr(grid.pacing, "admits", lambda _number: True)
    assert grid.viewport().grab().toImage() == settled


def test_misspellings_are_underlined_in_rows_that_are_not_active(
    dictionary, open_editor, project, qtbot
):
    translate(project, "xyzzy")
    parts = open_editor(project, features=FEATURES)
    first = project.segments[0]
    assert parts.session.editor.active is not first
    qtbot.waitUntil(lambda: parts.grid.misspelled_in(first) == [(0, 5)])
    underlined = parts.grid.viewport().grab().toImage()
    parts.commands.by_name["underline_spelling"].action.trigger()
    assert parts.grid.misspelled_in(first) == []
    assert parts.grid.viewport().grab().toImage() != underlined
