from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from catdesk.editing.search.finding import earlier_versions
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from catdesk.ui.finding.filter_bar import FilterBar
from tests.projects import make_project, targets, translate
from tests.ui.driving import answering, click, press, type_text


@pytest.fixture
def project(tmp_path):
    project = make_project(tmp_path, "Red.", "Green.", "Blue.", "Black.", "Red.")
    translate(project, "Rot.", "Grün.", confirm=False)
    return project


def selected(parts):
    return [segment.id for segment in parts.grid.selection.segments]


def listed(parts):
    return [parts.grid.listing[row].id for row in range(len(parts.grid.listing))]


def click_row(parts, row, held=Qt.KeyboardModifier.NoModifier):
    height = parts.grid.active_row.height()
    point = QPoint(8, row * height + height // 2)
    QTest.mouseClick(parts.grid.viewport(), Qt.MouseButton.LeftButton, held, point)


@pytest.mark.parametrize(
    ("key", "state"),
    [
        ("Ctrl+Return", [("Rot.", True), ("Grün.", True), ("", False), ("Rot.", False)]),
        ("Ctrl+Shift+Del", [("", False)] * 4),
        ("Ctrl+Ins", [("Red.", False), ("Green.", False), ("Blue.", False), ("", False)]),
    ],
)
def test_a_command_on_selected_rows_is_one_undo_step(open_editor, project, key, state):
    before = list(project.segments)
    open_editor(project)
    press("Ctrl+Shift+Down", "Ctrl+Shift+Down", key)
    assert [(str(s.target), s.confirmed) for s in project.segments if s.id != 4] == state
    assert "Grün." in [str(v.target) for v in earlier_versions(project, project.segment(2))] or (
        project.segment(2).confirmed
    )
    press("Ctrl+Z")
    assert project.segments == before


def test_locked_rows_are_spared_and_all_can_be_unconfirmed(open_editor, project):
    translate(project, "Rot.", "Grün.", "Blau.")
    parts = open_editor(project)
    press("Ctrl+PgUp", "Ctrl+Shift+Down", "Ctrl+L", "Ctrl+Shift+A", "Ctrl+Shift+Return")
    assert [(s.locked, s.confirmed) for s in project.segments[:3]] == [(True, True)] * 2 + [
        (False, False)
    ]
    press("Ctrl+Shift+Del")
    assert targets(project) == ["Rot.", "Grün.", "", "", ""]
    press("Esc")
    assert selected(parts) == []


def test_the_mouse_and_shift_with_arrows_select_and_typing_ends_it(open_editor, project):
    parts = open_editor(project)
    click_row(parts, 2, Qt.KeyboardModifier.ShiftModifier)
    click_row(parts, 1, Qt.KeyboardModifier.ControlModifier)
    click_row(parts, 4, Qt.KeyboardModifier.ControlModifier)
    assert selected(parts) == [1, 3, 5]
    click_row(parts, 2)
    press("Shift+Down")
    assert selected(parts) == [3, 4]
    type_text("x")
    assert (selected(parts), targets(project)[2:4]) == ([], ["", "x"])


def test_pretranslation_fills_only_the_selected_rows(open_editor, tmp_path):
    project = make_project(tmp_path, *["Close the red valve."] * 4)
    translate(project, "Zu.")
    open_editor(project)

    def by_memory(dialog):
        dialog.machine.setChecked(False)
        click(dialog, "Fill")

    press("Ctrl+Shift+Down")
    with answering(by_memory):
        press("Ctrl+Shift+P")
    assert targets(project) == ["Zu.", "Zu.", "Zu.", ""]
    press("Ctrl+Z")
    assert targets(project) == ["Zu.", "", "", ""]


def test_the_rows_menu_acts_on_the_selection(open_editor, project):
    parts = open_editor(project)
    press("Ctrl+Shift+A")
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(8, 8), QPoint(8, 8))
    QApplication.sendEvent(parts.grid.viewport(), event)
    menu = parts.grid.findChildren(QMenu)[-1]
    menu.hide()
    next(action for action in menu.actions() if action.text() == "&Locked").trigger()
    assert all(segment.locked for segment in project.segments)


def test_a_trial_has_no_selection(open_editor, project):
    parts = open_editor(project, in_trial=True)
    press("Shift+Down", "Ctrl+Shift+A")
    click_row(parts, 2, Qt.KeyboardModifier.ShiftModifier)
    assert selected(parts) == []


def test_rows_are_filtered_by_origin_and_band(open_editor, project):
    project.set_target(3, Text("Blau."), Cause.MEMORY, percent=87)
    project.set_target(4, Text("Schwarz."), Cause.MEMORY, percent=100)
    project.set_target(5, Text("Rot."), Cause.MACHINE)
    parts = open_editor(project)
    press("Ctrl+Shift+F")
    bar = parts.window.findChild(FilterBar)
    bar.origin.setCurrentText("Memory")
    assert listed(parts) == [3, 4]
    bar.band.setCurrentText("85–94%")
    assert listed(parts) == [3]
    assert parts.grid.status_of(project.segment(3)).origin == "87% memory"


@pytest.mark.parametrize(("line", "rows"), [(0, [4]), (1, [1, 2, 3]), (2, [3]), (3, [2, 3])])
def test_each_line_of_the_export_warning_leads_to_its_rows(open_editor, project, line, rows):
    translate(project, "Rot.", "Grün  so.", "<1>Blau.", confirm=False)
    project.change(replace(project.segment(5), locked=True), Cause.TYPED)
    parts = open_editor(project)

    def follow(dialog):
        dialog.remarks.setFocus()
        for key in [Qt.Key.Key_Tab] * (line + 1) + [Qt.Key.Key_Return]:
            QTest.keyClick(dialog.remarks, key)

    with answering(follow):
        press("Ctrl+E")
    assert listed(parts) == rows
    assert parts.session.editor.active.id == rows[0]
