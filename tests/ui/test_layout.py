import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catdesk.checks.findings import Severity
from catdesk.memory.glossary.terms import Term
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.ui.glossary.panel import TermsPanel
from catdesk.ui.memory.matches import MatchesPanel
from tests.projects import make_project, targets, translate
from tests.ui.driving import press


@pytest.fixture
def project(tmp_path):
    first = ("Wait 15 days.", "Close the valve.", "Sleep well.", "Wait 15 days now.")
    return make_project(tmp_path, *first, *(f"Row {'x' * number}." for number in range(70)))


def test_the_active_row_stays_near_the_middle(open_editor, project):
    grid = open_editor(project).grid
    press(*["Ctrl+Down"] * 25)
    for _ in range(5):
        press("Ctrl+Down")
        assert 0.3 < grid.active_row.geometry().center().y() / grid.viewport().height() < 0.55


def test_reopening_returns_to_the_segment_and_the_layout(open_editor, project):
    parts = open_editor(project)
    press(*["Ctrl+Down"] * 9, "F4")
    parts.window.close()
    parts = open_editor(Project(project.path))
    assert parts.session.editor.active.id == 10
    assert parts.panels.docks["preview"].isVisible()
    parts.session.editor.enter(2)
    glossary_of(parts.session.project).add([Term.typed("valve", "Ventil")])
    assert parts.panels.docks["terms"].isVisible()


def test_a_pane_takes_room_only_for_what_it_has(open_editor, project, qtbot):
    translate(project, "Warte 14 Tage.", confirm=False)
    glossary_of(project).add([Term.typed("valve", "Ventil")])
    project.set_setting("active_segment", 3)
    parts = open_editor(project)
    terms, findings = (parts.panels.docks[name] for name in ("terms", "findings"))
    assert parts.grid.width() == parts.window.width()
    press("Ctrl+Up")
    qtbot.waitUntil(lambda: terms.widget().height() > 200)
    width = parts.grid.width()
    press("Ctrl+Up")
    qtbot.waitUntil(lambda: findings.widget().height() > 200 and terms.widget().height() == 0)
    assert parts.grid.width() == width


def test_the_text_size_applies_to_the_panes(open_editor, project):
    panel = open_editor(project).window.findChild(TermsPanel)
    before = panel.font().pointSizeF()
    press("Ctrl+=")
    assert panel.font().pointSizeF() == before + 1


def test_a_row_tells_an_error_from_a_warning(open_editor, project):
    translate(project, "Warte 14 Tage.", "Ventil  zu.", "Schlaf gut.")
    grid = open_editor(project).grid
    severities = [grid.status_of(segment).severity for segment in project.segments[:3]]
    assert severities == [Severity.ERROR, Severity.WARNING, None]


def test_a_double_click_in_a_cells_padding_selects_the_nearest_word(open_editor, project):
    translate(project, "Warte 15 Tage.", confirm=False)
    grid = open_editor(project).grid
    field = grid.target.geometry().translated(grid.active_row.pos())
    for x, word in ((field.left() + 1, "Warte"), (field.right() - 1, "Tage")):
        QTest.mouseDClick(
            grid.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(x, field.top() - 1)
        )
        assert grid.target.selection().plain == word
    QTest.mouseDClick(
        grid.source.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(grid.source.width() - 2, 9)
    )
    assert grid.source.selection().plain == "days"


ONE = {"win32": 2, "darwin": 18}.get(sys.platform, 10)
"""The system's number for the first key of the row of digits."""


@pytest.mark.parametrize(
    ("key", "place"), [(Qt.Key.Key_Ampersand, ONE), (ord("Ą"), ONE), (Qt.Key.Key_Ampersand, 0)]
)
def test_ctrl_1_works_on_french_and_lithuanian_keyboards(open_editor, project, qtbot, key, place):
    translate(project, "Warte 15 Tage.")
    parts = open_editor(project)
    parts.session.editor.enter(4)
    qtbot.waitUntil(lambda: bool(parts.window.findChild(MatchesPanel).matches))
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        event = QKeyEvent(kind, key, Qt.KeyboardModifier.ControlModifier, place, place, 0)
        QApplication.sendEvent(parts.grid.target, event)
    assert targets(project)[3] == "Warte 15 Tage."
