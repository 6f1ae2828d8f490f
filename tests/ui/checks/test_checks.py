import pytest
from PySide6.QtWidgets import QApplication

from catdesk.project.documents import Incoming, add_documents
from catdesk.text.languages import LanguagePair
from catdesk.ui import checks as feature
from catdesk.ui.checks.live import FindingsPanel
from catdesk.ui.checks.project_list import ProjectFindingsPanel
from catdesk.ui.editor import typing
from tests.projects import make_project, targets, translate
from tests.sessions import set_scope
from tests.ui.driving import answering, click, press, type_text

SOURCES = ("Wait 15 days.", "Open **valve** *now*.", "Close it.", "Go home.")
FEATURES = (typing.install, feature.install)
EN_EO = LanguagePair("en", "eo")


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, *SOURCES, name="text.md", languages=EN_EO)


@pytest.fixture
def parts(open_editor, project):
    return open_editor(project, features=FEATURES)


@pytest.fixture
def listed(qtbot, parts):
    panel = parts.window.findChild(ProjectFindingsPanel)

    def listed(*expected):
        def found():
            return [(segment.id, finding.check) for segment, finding in panel.found]

        qtbot.waitUntil(lambda: found() == list(expected))

    return listed


def flags(parts):
    return [bool(parts.grid.flag_of(segment)) for segment in parts.session.editor.segments]


def test_a_finding_waits_for_the_sentence_and_then_is_underlined_and_ignorable(qtbot, parts):
    panel, editor, target = (
        parts.window.findChild(FindingsPanel),
        parts.session.editor,
        parts.grid.target,
    )
    type_text("Atendu 14")
    assert not parts.grid.status_of(editor.active).flag
    assert parts.grid.flag_of(editor.active)
    type_text(" tagojn.")
    qtbot.waitUntil(lambda: bool(panel.findings))
    assert "the target has 14" in parts.grid.status_of(editor.active).flag
    assert [target.text[line.start : line.end].plain for line in target.underlines] == ["14"]
    press("Ctrl+Shift+I")
    assert (panel.findings, target.underlines, parts.grid.flag_of(editor.active)) == ([], [], "")


def test_confirming_says_what_was_found(parts):
    type_text("Atendu")
    press("Return")
    said = parts.window.statusBar().currentMessage()
    assert said.startswith("Segment 1: The number 15 is missing.")


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("Malfermu <1>valvon</1> nun.", "missing: <2> </2>"),
        ("Malfermu <1>valvon</1> <2>nun</2><3/>.", "too many tags: <3/>"),
        ("Malfermu <1>valvon <2>nun</1></2>.", "overlap"),
    ],
)
def test_missing_extra_and_crossed_tags_are_flagged(parts, project, target, message):
    translate(project, "Atendu 15 tagojn.", target)
    assert flags(parts) == [False, True, False, False]
    assert message in parts.grid.status_of(project.segments[1]).description


def test_one_key_goes_round_the_segments_with_findings(parts, project):
    translate(project, "Atendu.", "", "Fermu")
    visited = []
    for _ in range(3):
        press("F8")
        visited.append(parts.session.editor.active.id)
    assert visited == [3, 1, 3]


def test_the_list_leads_to_a_finding_and_drops_it_once_mended(parts, project, listed):
    translate(project, "Atendu 14 tagojn.", "", "Fermu ĝin", "Iru hejmen.")
    press("Ctrl+Down", "Shift+F8")
    listed((1, "numbers"), (3, "end-punctuation"), (2, "empty"))
    press("Return")
    type_text("15")
    assert targets(project)[0] == "Atendu 15 tagojn."
    press("Return")
    listed((3, "end-punctuation"), (2, "empty"))


def test_the_list_ignores_a_finding_and_brings_it_back(parts, project, listed):
    translate(project, "Atendu.", "<1>a</1><2>b</2>.", "Fermu ĝin", "Iru hejmen.")
    panel = parts.window.findChild(ProjectFindingsPanel)
    press("Shift+F8")
    listed((1, "numbers"), (3, "end-punctuation"))
    press("Del")
    listed((3, "end-punctuation"))
    assert flags(parts) == [False, False, True, False]
    click(panel, "With ignored")
    listed((1, "numbers"), (3, "end-punctuation"))
    click(panel, "Stop ignoring")
    assert flags(parts) == [True, False, True, False]
    panel.kinds.setFocus()
    press("Down", "Down")
    listed((3, "end-punctuation"))
    press("Esc")
    assert not panel.isVisible()
    assert QApplication.focusWidget() is parts.grid.target


def test_a_check_that_is_switched_off_flags_nothing(parts, project):
    def choose(dialog):
        click(dialog, "End punctuation")
        click(dialog, "Save")

    translate(project, "Atendu.", "", "Fermu ĝin")
    assert flags(parts) == [True, False, True, False]
    with answering(choose):
        parts.commands.by_name["choose_checks"].action.trigger()
    assert flags(parts) == [True, False, False, False]


def test_the_list_shows_nothing_from_outside_the_scope(parts, project, listed):
    translate(project, "Atendu.", "", "Fermu ĝin.")
    (other,) = add_documents(project, [Incoming.from_bytes("b.txt", b"Close it.", EN_EO)])
    press("Shift+F8")
    listed((1, "numbers"), (2, "empty"), (4, "empty"), (5, "empty"))
    set_scope(parts.session, [other.id])
    assert not parts.window.findChild(ProjectFindingsPanel).found
    listed((5, "empty"))
