"""The Study menu of an ordinary project, in the real window."""

import pytest

from catdesk.project.phases import Phase, Timing, read_phase_times
from catdesk.study.loading.project import load_project
from catdesk.study.measures.results import measure
from catdesk.ui import report
from tests.clock import ManualClock
from tests.projects import make_project
from tests.ui.driving import answering, click, press, type_text


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def parts(open_editor, tmp_path, clock):
    """Three words were translated in half a minute."""
    parts = open_editor(make_project(tmp_path, "One two three.", "Four.", clock=clock))
    clock.advance(10_000)
    type_text("Ei")
    clock.advance(20_000)
    type_text("ns")
    press("Ctrl+Return")
    return parts


def choose(parts, command):
    parts.commands.by_name[command].action.trigger()


def outside_work(parts):
    with parts.session.project.reading() as db:
        return [each for each in read_phase_times(db).values() if each.timing != Timing.MEASURED]


def test_statistics_show_the_translators_speed_and_reading_them_is_not_work(parts, clock):
    def read(dialog):
        assert "360 words per hour" in dialog.paper.toPlainText()
        clock.advance(100_000)
        click(dialog, "Close")

    with answering(read):
        choose(parts, "statistics")
    clock.advance(5000)
    type_text("Vier")
    press("Ctrl+Return")
    parts.session.project.save()
    (task,) = measure(load_project(parts.session.project.path)).tasks
    assert [each.seconds for each in task.segments] == [30, 5]


def test_costs_are_kept_in_the_project(parts):
    def enter_rate(dialog):
        amount, unit = dialog.prices["unaided"]
        amount.setValue(36)
        unit.setCurrentText("an hour")
        click(dialog, "OK")

    def add_costs(dialog):
        click(dialog, "Costs")
        assert "0.1000" in dialog.paper.toPlainText()
        click(dialog, "Close")

    with answering(add_costs, enter_rate):
        choose(parts, "statistics")
    price = parts.session.project.setting("costs")["prices"][0]
    assert price == {"amount": 36, "unit": "hour", "condition": "unaided"}


def test_the_stopwatch_times_outside_work(parts, clock):
    def time_it(dialog):
        dialog.phase.setCurrentIndex(list(Phase).index(Phase.FIRST_DICTIONARY_UPDATE))
        dialog.entries.setValue(3)
        assert not dialog.ok.isEnabled()
        click(dialog, "Start")
        clock.advance(90_500)
        click(dialog, "Stop")
        clock.advance(9000)
        click(dialog, "Add")

    with answering(time_it):
        choose(parts, "outside_work")
    (spent,) = outside_work(parts)
    assert (spent.duration_ms, spent.entries, spent.timing) == (90_500, 3, Timing.STOPWATCH)


def test_a_stopwatch_time_changed_by_hand_counts_as_typed_in(parts, clock):
    def correct_it(dialog):
        click(dialog, "Start")
        clock.advance(61_000)
        click(dialog, "Stop")
        dialog.minutes.setValue(2)
        click(dialog, "Add")

    with answering(correct_it):
        choose(parts, "outside_work")
    (spent,) = outside_work(parts)
    assert (spent.duration_ms, spent.timing) == (121_000, Timing.TYPED_IN)


def test_a_time_is_added_to_the_form_saved_and_taken_off_again(parts, tmp_path):
    def type_in(dialog):
        dialog.minutes.setValue(12)
        click(dialog, "Add")

    def use(dialog):
        click(dialog, "Add time")
        assert "manual" in dialog.paper.toPlainText()
        click(dialog, "Save as CSV")
        dialog.times.setCurrentRow(0)
        click(dialog, "Remove")
        assert "manual" not in dialog.paper.toPlainText()
        click(dialog, "Close")

    with answering(use, type_in, tmp_path / "form.csv", "Remove"):
        choose(parts, "log_forms")
    assert "typed in" in (tmp_path / "form.csv").read_text("utf-8")
    assert not outside_work(parts)


def test_a_replay_plays_the_segment_to_its_end(parts, qtbot):
    def watch(dialog):
        player = dialog.player
        assert dialog.segments.currentRow() == 1
        dialog.segments.setCurrentRow(0)
        qtbot.waitUntil(player.play.isEnabled)
        player.slider.setValue(2)
        assert (player.target.toPlainText(), player.time.text()) == ("Ei|", "10.0 of 30.0 s")
        player.speed.setCurrentText("8×")
        click(dialog, "Play")
        qtbot.waitUntil(lambda: player.happening.text() == "Left the segment")
        assert player.target.toPlainText() == "Eins|"
        click(dialog, "Close")

    with answering(watch):
        choose(parts, "replay")


def test_tables_go_into_a_new_folder(parts, tmp_path):
    (tmp_path / "job tables").mkdir()

    def for_publication(dialog):
        click(dialog, "One Excel")
        click(dialog, "For publication")
        assert not dialog.translog.isEnabled()
        click(dialog, "Export")

    with answering(for_publication, tmp_path, "OK"):
        choose(parts, "export_tables")
    assert "Eins" not in (tmp_path / "job tables 2" / "segments.csv").read_text("utf-8")


def test_a_trials_translator_gets_only_the_stopwatch(open_editor, tmp_path):
    project = make_project(tmp_path, "One.")
    commands = open_editor(project, features=[report.install], in_trial=True).commands.by_name
    assert "outside_work" in commands
    assert not {"statistics", "replay", "log_forms", "export_tables"} & set(commands)
