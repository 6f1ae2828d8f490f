from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from catdesk.editing.model.status import ModelState, ModelStatus
from catdesk.errors import Cancelled
from catdesk.project.phases import Phase
from catdesk.study.forms.form import log_forms
from catdesk.study.measures.results import measure
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import add_translators
from catdesk.study.trial.loading import load_trial
from catdesk.study.trial.merging import merge
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts
from catdesk.ui.opening import open_file
from catdesk.ui.windows import open_windows
from tests.clock import ManualClock
from tests.models import small_model
from tests.projects import EN_DE
from tests.trials import SYSTEMS, sent_trial, systems_trial, write_texts
from tests.ui.driving import answering, click, press, type_text
from tests.ui.trial.driving import erasing, front, open_task_file, said, start

LINES = ("The pump is old.", "ERR_42 0x1F", "Clean the pump today.")


def one_task(folder, condition):
    """With no questions and no typing test."""
    trial = Trial.create(folder / "study.cattrial", EN_DE)
    add_texts(trial, write_texts(folder, {"pump": LINES}))
    add_translators(trial, ["someone"])
    with trial.designing():
        trial.design = replace(trial.design, conditions=(condition,), questions=(), passage="")
    return trial, send_out(trial, folder / "out")[0]


def merged(trial, path):
    merge(trial, path)
    return measure(load_trial(trial.path))


def test_declining_records_nothing(tmp_path, home):
    _, (path, _) = sent_trial(tmp_path)
    before = path.read_bytes()
    open_file(None, path)
    assert "Taking part is voluntary" in said(front())
    with answering("OK"):
        click(front(), "I decline")
    assert not open_windows()
    assert path.read_bytes() == before
    assert not list(home.rglob("*.backup"))


@pytest.mark.parametrize("learning", [False, True])
def test_terms_steer_the_chains_translation_only_with_learning(qtbot, tmp_path, learning):
    chain = Condition(
        "chain", Mode.POST_EDITING, model=small_model(), chain=True, learning=learning
    )
    window = open_task_file(one_task(tmp_path, chain)[1], ManualClock())
    start(qtbot, window)
    click(window, "Next step")
    click(window, "Next step")
    press("Space")
    click(window, "Next step")
    type_text("Maschine")
    click(window, "Next step")
    click(window, "Translate")
    first = window.parts.session.editor.segments[0]
    assert ("Maschine" in first.target.plain) == learning


def test_the_whole_chain_is_timed_step_by_step(qtbot, tmp_path):
    chain = Condition("chain", Mode.POST_EDITING, model=small_model(), chain=True)
    trial, path = one_task(tmp_path, chain)
    clock = ManualClock()
    window = open_task_file(path, clock)
    editor = window.parts.session.editor
    start(qtbot, window)

    def step(title, seconds, *keys, verb="Next step"):
        assert title in said(window)
        clock.advance(1000 * seconds)
        press(*keys)
        click(window, verb)

    step("Text entry", 2)
    step("Pre-editing", 3, "Down", "Space")
    step("Vocabulary search", 5, "Space")
    type_text("Pumpe")
    press("Ctrl+P")
    clock.advance(999_000)
    press("Ctrl+P")
    step("Dictionary update 1", 7)
    step("Machine translation", 999, verb="Translate")
    front()
    assert [bool(segment.target) for segment in editor.segments] == [True, False, True]
    with answering("OK") as messages:
        click(window, "Next step")
    assert messages == ["2 segments still to be confirmed."]
    step("Segments to confirm: 2", 11, "Ctrl+Return", "Ctrl+Return")
    for word in ("old", "alt", "clean", "reinigen"):
        type_text(word)
        press("Return")
    with answering("Finish"):
        step("Dictionary update 2", 13, verb="Finish")
    assert "You have finished" in said(window)
    window.close()

    results = merged(trial, path)
    phases = log_forms(results)[0].phases
    assert [entry.seconds for entry in phases.values()][1:] == [3, 5, 7, 0, 11, 13]
    assert 2 <= phases[Phase.TEXT_ENTRY].seconds < 3
    assert [e.entries for e in phases.values() if e.entries is not None] == [1, 2]
    assert results.tasks[0].seconds == 41
    assert [s.machine is None for s in results.study.tasks[0].segments] == [False, True, False]


def test_a_failing_model_stops_the_clock_and_is_reported(qtbot, tmp_path):
    trial, path = one_task(tmp_path, Condition("live", Mode.INTERACTIVE, model=small_model()))
    window = open_task_file(path, ManualClock())
    start(qtbot, window)
    window.parts.session.take_status(ModelStatus(ModelState.FAILED, message="It broke."))
    assert "Paused" in said(window)
    start(qtbot, window)
    assert window.parts.grid.isVisible()
    window.close()
    assert "model failed" in merged(trial, path).tasks[0].deviations[0].detail


def test_a_missing_model_is_asked_for_before_the_task(tmp_path, monkeypatch):
    _, path = one_task(tmp_path, Condition("live", Mode.INTERACTIVE, model=small_model()))
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path / "no models"))
    window = open_task_file(path, ManualClock())
    assert "t5-small, which is not on this computer" in said(window)
    click(window, "Start")
    press("Ctrl+P")
    assert not window.parts.grid.isVisible()


def test_no_command_gets_round_an_unaided_condition(qtbot, tmp_path):
    trial, path = one_task(tmp_path, Condition("plain", Mode.UNAIDED))
    window = open_task_file(path, ManualClock())
    start(qtbot, window)
    commands = set(window.parts.commands.by_name)
    assert not commands & {"export", "pretranslate", "models", "save_as", "statistics", "split"}
    QApplication.clipboard().setText("von außen " * 20)
    press("Ctrl+V", "Ctrl+R", "Ctrl+Space")
    assert window.parts.session.model.state is ModelState.ABSENT
    window.close()
    assert [each.kind for each in merged(trial, path).tasks[0].deviations] == ["large paste"]


def test_a_sentence_is_repeated_and_learned_within_its_text_only(qtbot, tmp_path):
    trial = Trial.create(tmp_path / "study.cattrial", EN_DE)
    add_texts(trial, write_texts(tmp_path, {"a": LINES[:1] * 2, "b": LINES[:1] * 3}))
    add_translators(trial, ["someone"])
    learner = Condition("one", Mode.INTERACTIVE, model=small_model(), learning=True)
    with trial.designing():
        both = (learner, replace(learner, name="two"))
        trial.design = replace(trial.design, conditions=both, questions=(), passage="")
    window = open_task_file(send_out(trial, tmp_path / "out")[0], ManualClock())
    editor = window.parts.session.editor

    def suggested():
        qtbot.waitUntil(lambda: bool(editor.completion.shown), timeout=60_000)
        return editor.completion.shown[0].text

    for _ in both:
        start(qtbot, window)
        assert not any(segment.target for segment in editor.segments)
        assert suggested() == "Die"
        type_text("Uralt.")
        press("Ctrl+Return")
        assert {segment.target.plain for segment in editor.segments} == {"Uralt."}
        editor.enter(editor.segments[1].id)
        press("Ctrl+A", "Delete")
        assert suggested() == "Uralt"
        type_text("Uralt.")
        with answering("Finish"):
            press("Ctrl+Return", "Ctrl+Return", "Ctrl+Shift+D")
        front()
    assert "You have finished" in said(window)


def test_withdrawing_in_the_window_erases_the_file_and_its_backups(qtbot, tmp_path, home):
    _, path = one_task(tmp_path, Condition("plain", Mode.UNAIDED))
    window = open_task_file(path, ManualClock())
    start(qtbot, window)
    type_text("Wolpertinger")
    press("Ctrl+Return")
    with answering(erasing):
        window.parts.commands.by_name["withdraw"].action.trigger()
    assert "You have withdrawn" in said(front())
    files = [each for folder in (tmp_path, home) for each in folder.rglob("*") if each.is_file()]
    assert not any(b"Wolpertinger" in each.read_bytes() for each in files)


def test_a_damaged_file_goes_on_from_its_backup_as_a_trial(qtbot, tmp_path):
    _, path = one_task(tmp_path, Condition("plain", Mode.UNAIDED))
    window = open_task_file(path, ManualClock())
    start(qtbot, window)
    type_text("Die Pumpe")
    window.close()
    path.write_bytes(path.read_bytes()[:5000])
    with answering("2"):  # the backup's date
        open_file(None, path)
    window = front()
    start(qtbot, window)
    assert window.parts.session.editor.active.target.plain == "Die Pumpe"


def test_a_cancelled_vocabulary_search_says_so_and_can_be_run_again(qtbot, tmp_path, monkeypatch):
    def cancelled(*_arguments):
        raise Cancelled

    chain = Condition("chain", Mode.POST_EDITING, model=small_model(), chain=True)
    window = open_task_file(one_task(tmp_path, chain)[1], ManualClock())
    start(qtbot, window)
    click(window, "Next step")
    with monkeypatch.context() as patch:
        patch.setattr("catdesk.ui.trial.translator.chain.search_vocabulary", cancelled)
        click(window, "Next step")
    assert "was cancelled" in said(window)
    assert "found no" not in said(window)
    click(window, "Search again")
    assert "These recur in the text" in said(window)
    window.close()


def test_no_page_names_a_condition_and_finish_asks_first(qtbot, tmp_path):
    trial = systems_trial(tmp_path)
    with trial.designing():
        trial.design = replace(trial.design, contact="Room 4, extension 17", passage="")
    window = open_task_file(send_out(trial, tmp_path / "out")[0], ManualClock(), consent=False)
    seen = [window.windowTitle(), said(window)]
    assert "Room 4, extension 17" in seen[1]
    click(window, "I agree")
    window = front()
    for _ in trial.design.texts:
        click(window, "Continue")
        seen.append(said(window))
        start(qtbot, window)
        press("Ctrl+Return", "Ctrl+Return")
        with answering("Go on working"):
            press("Ctrl+Shift+D")
        seen.append(said(front()))
        assert "All confirmed" in seen[-1]
        with answering("Finish"):
            press("Ctrl+Shift+D")
        seen.append(said(front()))
    click(window, "Continue")
    seen.append(said(window))
    assert "Correcting a machine translation like that of: text 2" in seen[-1]
    assert not [name for name in SYSTEMS if name.casefold() in " ".join(seen).casefold()]
