from catdesk.editing.policy import Aids
from tests.models import small_model
from tests.projects import make_project
from tests.ui.driving import press, type_text


def test_a_correction_is_suggested_in_the_next_segment_until_learning_is_off(
    open_editor, qtbot, tmp_path
):
    project = make_project(tmp_path, "The invoice is old.", "The invoice is new.")
    parts = open_editor(project, Aids(model=small_model()))

    def wait_for(word):
        completion = parts.session.editor.completion
        qtbot.waitUntil(lambda: word in [each.text for each in completion.shown], timeout=120_000)

    wait_for(" Rechnung")
    type_text("Die Faktura ist alt.")
    press("Ctrl+Return")
    wait_for(" Faktura")
    parts.commands.by_name["learning"].action.trigger()
    wait_for(" Rechnung")


def test_a_trials_translator_has_no_switch(open_editor, tmp_path):
    project = make_project(tmp_path, "The invoice is old.")
    assert "learning" not in open_editor(project, in_trial=True).commands.by_name
