from catdesk.ui.blinking import CursorBlinkTimer
from tests.projects import make_project
from tests.ui.driving import type_text


def test_the_cursor_rests_when_left_alone_and_blinks_again_at_a_key(
    open_editor, qapp, qtbot, tmp_path
):
    open_editor(make_project(tmp_path, "One."))
    usual, blinking = qapp.cursorFlashTime(), qapp.findChild(CursorBlinkTimer)
    assert usual > 0
    assert blinking.isActive()
    blinking.timeout.emit()
    assert qapp.cursorFlashTime() == 0
    type_text("E")
    qtbot.waitUntil(lambda: qapp.cursorFlashTime() == usual)
