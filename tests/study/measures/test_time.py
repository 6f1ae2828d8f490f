from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.project.events import Cause, Event, Kind
from catdesk.study.data import DeviationKind, Role, Rules, TaskStatus
from catdesk.study.measures.effort import measure_log
from catdesk.study.measures.keystrokes import Pauses
from catdesk.study.measures.results import measure
from catdesk.text.tagged import Text
from tests.study.scripted import Script, as_trial

MINUTE = 60_000


@pytest.fixture
def script(tmp_path):
    return Script(tmp_path / "job.catdesk", {"a.txt": ["One two three.", "Four five."]})


def events(*steps):
    """Each step is (session, second, kind, segment)."""
    return [
        Event(session, number, 1000 * second, kind, segment, 1, None, None, 0, 0, 0, {}, None, None)
        for number, (session, second, kind, segment) in enumerate(steps)
    ]


def test_a_segments_time_is_all_its_visits_with_reading(script):
    script.enter(0)
    script.type("a", after=4000)
    script.enter(1, after=1000)
    script.type("b", after=2000)
    script.confirm(500)
    script.enter(0, after=9000)
    script.confirm(3000)
    (task,) = measure(script.finish()).tasks
    assert [(each.seconds, each.effort.visits) for each in task.segments] == [(8, 2), (2.5, 1)]
    assert (task.seconds, task.words) == (10.5, 5)


def test_pauses_and_sleep_never_count_and_other_windows_are_marked(script):
    script.enter(0)
    script.note(Kind.PAUSE, after=1000)
    script.note(Kind.RESUME, after=MINUTE)
    script.clock.sleep(MINUTE)
    script.note(Kind.BLUR, after=1000)
    script.note(Kind.FOCUS, after=3000)
    script.type("a", after=0)
    script.confirm(0)
    first = measure(script.finish()).tasks[0].segments[0]
    assert (first.seconds, first.effort.time.unfocused_ms) == (5, 3000)


def test_a_long_gap_is_a_break_in_a_project_and_counts_in_a_trial(script):
    script.start_task(1)
    script.enter(0, after=7000)
    script.type("ab", after=1000, gap=6 * MINUTE)
    script.confirm(1000)
    script.note(Kind.TASK_FINISH, after=3000)
    project = script.finish()
    assert measure(project).tasks[0].seconds == 2
    (task,) = measure(as_trial(project)).tasks
    assert (task.seconds, task.segments[0].seconds, task.long_gap_seconds) == (372, 362, 360)


def test_a_crash_adds_no_time_until_the_task_is_resumed():
    log = events(
        ("first", 0, Kind.TASK_START, None),
        ("first", 5, Kind.ENTER, 1),
        ("first", 9, Kind.CURSOR, 1),
        ("second", 90_000, Kind.OPEN, None),
        ("second", 90_060, Kind.RESUME, None),
        ("second", 90_062, Kind.TASK_FINISH, None),
        ("second", 90_099, Kind.CLOSE, None),
    )
    efforts = measure_log(log, trial=True)
    assert (efforts.tasks[1].ms, efforts.segments[1].time.ms) == (11_000, 4000)


@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from(Kind), st.integers(1, 3))))
def test_segments_never_take_longer_than_their_task_nor_that_than_the_clock(steps):
    now, log = 0, []
    for seconds, kind, segment in steps:
        now += seconds
        log.append(("only", now, kind, segment))
    efforts = measure_log(events(*log), trial=True)
    in_task = sum(time.ms for time in efforts.tasks.values())
    assert sum(each.time.ms for each in efforts.segments.values()) <= in_task <= 1000 * now


def test_pauses_are_gaps_of_at_least_the_threshold(script):
    script.enter(0)
    for gap in (2000, 299, 300, 999, 1000):
        script.type("a", after=gap)
    script.backspace(after=2)
    script.confirm(400)
    typing = measure(script.finish()).tasks[0].segments[0].effort.typing
    assert (typing.pauses(300), typing.pauses(1000)) == ([300, 999, 1000], [1000])
    assert (typing.keystrokes, typing.inserted, typing.deleted) == (6, 5, 1)


def test_the_three_pause_ratios():
    pauses = Pauses(count=4, seconds=8, working_seconds=40, words=10)
    ratios = (pauses.pause_ratio, pauses.average_pause_ratio, pauses.pause_to_word_ratio)
    assert ratios == (0.2, 0.5, 0.4)


def test_without_keystroke_logging_time_is_known_and_keystrokes_are_not_zero(script):
    script.project.log.keystrokes = False
    script.enter(0)
    script.type("abc")
    script.confirm(700)
    first = measure(script.finish()).tasks[0].segments[0]
    assert (first.seconds, first.keystrokes) == (1, None)


def test_a_project_counts_only_confirmed_segments_that_took_time(script):
    script.enter(0)
    script.type("a")
    script.enter(None)
    second = script.project.segments[1].id
    script.project.set_target(second, Text.of("b"), Cause.TYPED)
    script.project.set_confirmed(second, True)
    results = measure(script.finish())
    reasons = [each.left_out for each in results.tasks[0].segments]
    assert (reasons, results.counted) == (["not confirmed", "no working time in the log"], [])


@pytest.fixture
def trial(script):
    script.start_task(1)
    script.enter(0)
    script.suggest("Eins", after=900)
    script.editor.insert(Text.of("x" * 100), Cause.PASTED, outside=True)
    script.confirm(29_100)
    script.enter(1)
    script.type("b", after=2000)
    script.confirm(0)
    script.note(Kind.TASK_FINISH, after=1000)
    return as_trial(script.finish())


def test_deviations_are_reported_and_left_out_only_by_rule(trial):
    (task,) = measure(trial).tasks
    kinds = [each.kind for each in task.deviations]
    assert kinds == [DeviationKind.SLOW_SUGGESTIONS, DeviationKind.LARGE_PASTE]
    assert not task.left_out
    strict = replace(trial, rules=Rules(leave_out=frozenset({DeviationKind.LARGE_PASTE})))
    assert measure(strict).tasks[0].left_out == "large paste"


def test_a_slow_segment_takes_its_words_and_time_with_it(trial):
    (task,) = measure(replace(trial, rules=Rules(max_seconds_per_word=9))).tasks
    assert (task.words, task.seconds) == (2, 3)


@pytest.mark.parametrize("change", [{"role": Role.LEARNING}, {"completion": TaskStatus.UNFINISHED}])
def test_practice_and_unfinished_tasks_do_not_count(trial, change):
    results = measure(replace(trial, tasks=(replace(trial.tasks[0], **change),)))
    assert (results.counted, results.tasks[0].left_out) == ([], *change.values())
