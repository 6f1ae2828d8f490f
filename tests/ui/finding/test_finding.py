import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from catdesk.ui import finding
from catdesk.ui.editor import typing
from catdesk.ui.finding.filter_bar import FilterBar
from catdesk.ui.finding.search import SearchPanel
from tests.memories import targets, translate
from tests.projects import make_project
from tests.sessions import set_scope
from tests.ui.driving import answering, click, press, type_text

FEATURES = (typing.install, finding.install)
TARGETS = ["Der Hahn 1.5", "Ein Hahn 2.5", "Kein Hahn 3.5", ""]


@pytest.fixture
def parts(open_editor, tmp_path):
    project = make_project(tmp_path, "The tap.", "A tap.", "No tap.", "Water.")
    for segment, target in zip(project.segments, TARGETS, strict=True):
        project.set_target(segment.id, Text(target), Cause.MACHINE)
    project.set_confirmed(project.segments[1].id, True)
    return open_editor(project, features=FEATURES)


@pytest.fixture
def panel(parts):
    return parts.window.findChild(SearchPanel)


@pytest.fixture
def found(qtbot, panel):
    def found():
        qtbot.waitUntil(lambda: panel.found is not None)
        return len(panel.found)

    return found


def listed(parts):
    return [parts.grid.listing.number_of(row) for row in range(len(parts.grid.listing))]


def test_enter_steps_through_the_results_and_escape_returns_to_the_text(parts, panel, found):
    press("Ctrl+F")
    type_text("ein h")
    press("Return")  # before the results have come
    assert found() == 2
    assert parts.session.editor.active.source == Text("A tap.")
    press("Return", "Esc")
    assert parts.grid.target.hasFocus()
    assert parts.grid.target.selection() == Text("ein H")
    assert not panel.isVisible()


def test_ticked_previews_are_replaced_and_one_undo_takes_all_back(parts, panel, found):
    press("Ctrl+H")
    panel.form.is_regex.click()
    type_text(r"(\d)\.(\d)")
    press("Tab")
    type_text("$1,$2")
    assert not panel.form.replace.isEnabled()
    assert found() == 3
    assert targets(parts.session.project) == TARGETS
    last = panel.list.visualRect(panel.list.model().index(2))
    tick = QPoint(last.left() + 10, last.center().y())
    QTest.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=tick)
    click(panel, "Replace in 2")
    assert targets(parts.session.project) == ["Der Hahn 1,5", "Ein Hahn 2,5", TARGETS[2], ""]
    press("Ctrl+Z")
    assert targets(parts.session.project) == TARGETS
    assert parts.session.project.segments[1].confirmed


def test_a_mistake_in_an_expression_is_shown_in_place_of_results(panel, found):
    press("Ctrl+F")
    panel.form.is_regex.click()
    type_text("(Hahn")
    assert found() == 0
    assert "has a mistake" in panel.list.placeholder


def test_the_results_follow_the_text_and_go_with_the_scope(qtbot, parts, panel, found):
    press("Ctrl+F")
    type_text("Hahn")
    assert found() == 3
    translate(parts.session.editor, 3, "Hahnwasser")
    qtbot.waitUntil(lambda: found() == 4)
    set_scope(parts.session, ())
    assert not panel.found


def test_a_long_list_of_results_is_laid_out_only_as_far_as_it_is_read(qtbot, open_editor, tmp_path):
    parts = open_editor(make_project(tmp_path, *["A tap."] * 500), features=FEATURES)
    panel = parts.window.findChild(SearchPanel)
    press("Ctrl+F")
    type_text("tap")
    qtbot.waitUntil(lambda: len(panel.found or ()) == 500)
    assert panel.list.model().rowCount() < 100
    panel.list.go_to(120)
    press("Return")
    assert parts.session.editor.active is parts.session.project.segments[121]


def test_rows_are_filtered_by_text_status_and_finding(parts):
    bar = parts.window.findChild(FilterBar)
    parts.grid.flag_of = lambda segment: "A finding" if "3" in segment.target.plain else ""
    press("Ctrl+Shift+F")
    type_text("hahn")
    press("Return")
    assert (listed(parts), bar.label.text()) == ([1, 2, 3], "3 of 4")
    bar.rows.setCurrentText("Not confirmed")
    assert listed(parts) == [1, 3]
    bar.findings.click()
    assert listed(parts) == [3]
    press("Ctrl+Shift+F", "Esc")
    assert listed(parts) == [1, 2, 3, 4]
    assert parts.grid.target.hasFocus()


def test_typing_a_filter_that_hides_every_row_keeps_the_keyboard(qtbot, parts):
    bar = parts.window.findChild(FilterBar)
    press("Ctrl+Shift+F")
    type_text("watex")
    qtbot.waitUntil(lambda: listed(parts) == [])
    press("Backspace")
    qtbot.waitUntil(lambda: listed(parts) == [4])
    assert bar.text.hasFocus()


def test_an_earlier_version_is_restored_and_the_present_one_is_kept(parts):
    editor = parts.session.editor
    translate(editor, 0, "Erste Fassung")
    translate(editor, 0, "Zweite Fassung")
    editor.enter(editor.segments[0].id)
    seen = []

    def restore(dialog):
        seen.append([str(version.target) for version in dialog.versions])
        click(dialog, "Restore")

    for expected in ("Erste Fassung", "Zweite Fassung"):
        with answering(restore):
            press("Ctrl+Shift+H")
        assert targets(editor.project)[0] == expected
    assert seen[0] == ["Erste Fassung", TARGETS[0]]
    assert sum(event.cause is Cause.RESTORED for event in editor.project.events()) == 2
