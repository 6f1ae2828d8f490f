import random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from catdesk.ui.preview import PreviewPanel
from tests.projects import make_project
from tests.ui.driving import press, type_text


def opened(open_editor, project):
    parts = open_editor(project)
    press("F4")
    return parts, parts.window.findChild(PreviewPanel)


def marked(preview):
    return "".join(each.cursor.selectedText() for each in preview.extraSelections())


def test_it_shows_running_text_as_it_is_typed(open_editor, qtbot, tmp_path):
    page = "<h1>Ships</h1><p>They <b>float</b>. They sail.</p><ul><li>&lt;b&gt; rafts</ul>"
    project = make_project(tmp_path, page, name="a.html")
    parts, preview = opened(open_editor, project)
    press("Ctrl+Down")
    type_text("Sie schwimmen.")
    text = "Ships\nSie schwimmen. They sail.\n<b> rafts"
    qtbot.waitUntil(lambda: (preview.toPlainText(), marked(preview)) == (text, "Sie schwimmen."))
    press("Ctrl+J")
    qtbot.waitUntil(lambda: marked(preview).startswith("Sie schwimmen."))
    QTest.mouseClick(
        preview.viewport(),
        Qt.MouseButton.LeftButton,
        pos=preview.cursorRect(preview.document().find("Ships")).center(),
    )
    assert (parts.session.editor.active.id, parts.grid.target.hasFocus()) == (1, True)
    press("F4")
    assert not preview.isVisible()


def test_it_follows_the_cursor_through_a_long_document(open_editor, qtbot, tmp_path):
    project = make_project(tmp_path, *(f"Line {number} of many." for number in range(600)))
    parts, preview = opened(open_editor, project)
    for segment in random.Random(1).sample(project.segments, 8):
        parts.session.editor.enter(segment.id)
        qtbot.waitUntil(lambda segment=segment: marked(preview) == segment.source.plain)
        found = preview.document().find(segment.source.plain)
        assert preview.viewport().rect().contains(preview.cursorRect(found))
        assert preview.document().blockCount() < 200
    bar = preview.verticalScrollBar()

    def scrolled_to_the_end():
        bar.triggerAction(bar.SliderAction.SliderToMaximum)
        return preview.toPlainText().endswith("Line 599 of many.")

    qtbot.waitUntil(scrolled_to_the_end)
    qtbot.wait(120)
    assert preview.toPlainText().endswith("Line 599 of many.")
