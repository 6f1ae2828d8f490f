import pytest
from PySide6.QtGui import QFont, QTextCursor

from catdesk.formats.emphasis import Emphasis
from catdesk.project.formatting import formatting_of
from catdesk.project.project import Project
from tests.projects import make_project, targets
from tests.ui.driving import press, type_text

PAGE = "<p>A <b>big</b> <i>old</i> <span>house</span>. <u>It is ours.</u></p><h1>End</h1>"


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, PAGE, name="page.html")


def bold(field):
    cursor, letters = QTextCursor(field.document()), ""
    for letter in field.document().toRawText():
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
        letters += letter * (cursor.charFormat().fontWeight() == QFont.Weight.Bold)
    return letters


def test_both_columns_show_bold_and_the_target_follows_its_tags(open_editor, project):
    grid = open_editor(project).grid
    assert bold(grid.source) == "big"
    for text in ("Ein ", "sehr gutes"):
        type_text(text)
        press("Ctrl+B")
    type_text(" Haus")
    assert (targets(project)[0], bold(grid.target)) == ("Ein <1>sehr gutes</1> Haus", "sehr gutes")
    press("Home", "Right", "Right", "Right", "Right", "Del")
    assert bold(grid.target) == ""


def test_the_keys_wrap_unwrap_and_move_the_sources_pair(open_editor, project):
    parts = open_editor(project)
    type_text("altes Haus")
    press("Ctrl+Shift+Left", "Ctrl+I")
    assert targets(project)[0] == "altes <2>Haus</2>"
    parts.session.editor.move_cursor(5, 0)
    press("Ctrl+I")
    assert targets(project)[0] == "<2>altes</2> Haus"
    press("Ctrl+I")
    assert targets(project)[0] == "altes Haus"
    press("Ctrl+Down", "Ctrl+B")
    assert targets(project)[1] == ""
    assert "nothing in bold" in parts.window.statusBar().currentMessage()


def test_formatting_around_a_whole_segment_and_kinds_are_kept(project):
    project.close()
    with Project(project.path) as again:
        _, second, heading = again.segments
    assert (second.source.has_tags, formatting_of(second).whole) == (False, Emphasis.UNDERLINE)
    assert heading.paragraph.kind == "heading"


def test_paragraphs_are_told_apart(open_editor, project):
    listing = open_editor(project).grid.listing
    assert [listing.ends_paragraph(row) for row in range(3)] == [False, True, True]
