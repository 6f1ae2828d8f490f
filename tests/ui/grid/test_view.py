import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel

from catdesk.project.events import Kind
from catdesk.ui.theme import Theme, choose_theme
from tests.projects import make_project, sources, targets, translate
from tests.ui.driving import answering, click, press, type_text


@pytest.fixture
def project(tmp_path):
    rows = (f"Row {number} is here. " + "It goes on and on" * (number % 5) for number in range(200))
    return make_project(tmp_path, *rows)


def active_row(parts):
    return parts.session.project.row_of(parts.session.editor.active.id)


def in_view(parts):
    return parts.grid.viewport().rect().contains(parts.grid.active_row.geometry())


def test_keys_move_through_the_rows_and_keep_the_active_one_in_view(open_editor, project):
    parts = open_editor(project)
    for _ in range(30):
        press("Down")
        assert in_view(parts)
    assert active_row(parts) == 30
    press("Ctrl+PgDown")
    assert (active_row(parts), in_view(parts)) == (len(project.segments) - 1, True)
    press("PgUp", "Ctrl+PgUp")
    assert (active_row(parts), in_view(parts)) == (0, True)


def test_typing_after_scrolling_away_goes_to_the_active_row(open_editor, project, qtbot):
    parts = open_editor(project)
    bar = parts.grid.verticalScrollBar()
    bar.triggerAction(bar.SliderAction.SliderToMaximum)
    assert not in_view(parts)
    type_text("x")
    assert (targets(project)[0], in_view(parts)) == ("x", True)
    bar.triggerAction(bar.SliderAction.SliderToMaximum)
    bottom = QPoint(80, parts.grid.viewport().height() - 5)
    qtbot.mouseClick(parts.grid.viewport(), Qt.MouseButton.LeftButton, pos=bottom)
    assert active_row(parts) == len(project.segments) - 1


def test_work_resumes_at_the_first_unconfirmed_segment_with_progress_shown(open_editor, project):
    translate(project, "Eins", "Zwei")
    parts = open_editor(project)
    press("Return")
    assert active_row(parts) == 2
    type_text("Drei")
    press("Return")
    texts = [label.text() for label in parts.window.statusBar().findChildren(QLabel)]
    assert any(text.startswith("13 of") for text in texts)


def test_confirming_keeps_to_the_filtered_rows(open_editor, project):
    parts = open_editor(project)
    parts.grid.set_filter(lambda segment: "77" in segment.source.plain)
    type_text("x")
    press("Ctrl+Return")
    assert parts.session.editor.active.source.plain == "Row 177 is here."
    parts.grid.set_filter(lambda segment: False)
    type_text("lost?")
    parts.grid.set_filter(None)
    assert parts.session.editor.active.source.plain == "Row 177 is here."
    assert parts.grid.target.toPlainText() == ""


def test_splitting_merging_and_locking_work_from_the_keyboard(open_editor, tmp_path):
    project = make_project(tmp_path, "One two. Three.")
    open_editor(project)
    type_text("Eins")
    press("Ctrl+J")
    assert (sources(project), targets(project)) == (["One two. Three."], ["Eins"])
    press("Ctrl+Z")
    assert sources(project) == ["One two.", "Three."]
    press("F6", "Ctrl+Home", "Ctrl+Right", "Ctrl+Shift+J", "Ctrl+L")
    type_text("x")
    assert (sources(project), targets(project)) == (["One", "two.", "Three."], ["Eins", "", ""])


def test_a_note_is_shown_as_text(open_editor, project):
    parts = open_editor(project)
    with answering(lambda dialog: (dialog.text.setPlainText("<b>ask</b>"), dialog.accept())):
        press("Ctrl+Shift+N")
    assert project.segments[0].note == "<b>ask</b>"
    assert "&lt;b&gt;ask" in parts.grid.active_row.about.text()


def test_the_theme_and_font_size_change_without_touching_the_text(open_editor, project):
    parts = open_editor(project)
    type_text("abc")
    press("Left")
    height = parts.grid.active_row.height()
    press(*["Ctrl+="] * 4)
    choose_theme(Theme.DARK)
    QApplication.processEvents()
    image = parts.grid.viewport().grab().toImage()
    choose_theme(Theme.LIGHT)
    type_text("x")
    assert image.pixelColor(2, image.height() // 2).lightness() < 70
    assert (targets(project)[0], parts.grid.active_row.height() > height) == ("abxc", True)


def test_a_changed_shortcut_works_in_the_next_window(open_editor, project, tmp_path_factory):
    def rebind(dialog):
        dialog.tree.setCurrentItem(dialog.items["copy_source"])
        dialog.entry.setKeySequence("Ctrl+L")
        dialog.entry.editingFinished.emit()
        assert "taken from “Locked”" in dialog.remark.text()
        click(dialog, "OK")

    parts = open_editor(project)
    with answering(rebind):
        press("F1")
    parts.window.close()
    other = make_project(tmp_path_factory.mktemp("other"), "One.")
    open_editor(other)
    press("Ctrl+L")
    assert (targets(other), other.segments[0].locked) == (["One."], False)


def test_no_two_commands_share_a_key(open_editor, project):
    commands = open_editor(project).commands.by_name.values()
    keys = [key.toString() for command in commands for key in command.action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))
    assert not any("Alt" in key for key in keys)


def test_focus_cursor_moves_and_visits_are_logged(open_editor, project):
    open_editor(project)
    type_text("ab")
    press("Left", "Ctrl+Down")
    kinds = [event.kind for event in project.events()]
    assert Kind.FOCUS in kinds
    assert kinds[-4:] == [Kind.EDIT, Kind.CURSOR, Kind.LEAVE, Kind.ENTER]
