import pytest

from catdesk.editing.policy import Aids
from catdesk.project.project import Project
from tests.models import small_model
from tests.projects import make_project, targets
from tests.ui.driving import press, type_text


@pytest.mark.parametrize("source", ["valve and " * 5000, "x" * 10_000], ids=["words", "one word"])
def test_a_very_long_segment_is_typed_in_and_the_next_gets_suggestions(
    open_editor, qtbot, tmp_path, source
):
    project = make_project(tmp_path, source.strip(), "The house is small.")
    parts = open_editor(project, Aids(model=small_model()))
    press("Ctrl+Ins")
    type_text("!")
    assert parts.grid.active_row.height() < parts.grid.height()
    press("Ctrl+Return")

    def takes_a_word():
        press("Tab")
        return bool(targets(project)[1])

    qtbot.waitUntil(takes_a_word, timeout=120_000)
    assert parts.window.close()
    with Project(project.path) as stored:
        first, second = targets(stored)
        assert first.strip() == source.strip() + "!"
        assert second.split()[0] == "Das"  # A Tab that came early takes a word too.
        assert stored.segments[0].confirmed
