"""Reading a translator's file that has come back."""

import json
import sqlite3
import statistics
from collections import Counter
from dataclasses import dataclass
from typing import Any

from catdesk.project.events import Kind, read_circumstances, read_events
from catdesk.project.history import raw_translations
from catdesk.project.phases import Phase, PhaseTime, read_phase_times
from catdesk.project.rows import load_segments
from catdesk.stored import stored
from catdesk.study.measures.timeline import Timeline, WorkingTime
from catdesk.study.trial.assignment import Assignment, RunState
from catdesk.text.tagged import Text

_UNREADABLE_EVENT = """SELECT 1 FROM events WHERE kind NOT IN (SELECT value FROM json_each(?))
    OR typeof(time_ms) != 'integer' OR json_type(data) != 'object'"""
_HISTORY = "SELECT sitting, count(*) FROM events WHERE task IS NOT NULL GROUP BY sitting"
_DELAYS = "SELECT json_extract(data, '$.delay_ms') FROM events WHERE kind = 'suggest'"

History = dict[str, int]
"""How many events each sitting has in tasks. Merely opening a file adds none."""


@stored("id task machine target done")
@dataclass(frozen=True, slots=True)
class ReturnedSegment:
    """A translator's segment as the trial keeps it."""

    id: int
    task: int
    machine: Text | None
    target: Text
    done: bool


@stored("record history circumstances median_delay_ms", times="spells")
@dataclass(frozen=True, slots=True)
class ReturnedWork:
    """What the trial keeps of a translator's file, beside its segments and events."""

    record: RunState
    history: History
    times: list[PhaseTime]
    circumstances: dict[int, dict[str, Any]]
    median_delay_ms: float | None


def includes(history: History, other: History) -> bool:
    return all(history.get(sitting, 0) >= count for sitting, count in other.items())


def read_returned(
    db: sqlite3.Connection, assignment: Assignment, record: RunState
) -> tuple[ReturnedWork, list[ReturnedSegment]]:
    """Raises KeyError, TypeError, ValueError or an SQLite error if the file is damaged."""
    raw = raw_translations(db)
    segments = sorted(load_segments(db, retired=False), key=lambda segment: segment.id)
    expected = {task.number: task.text.segments for task in assignment.tasks}
    if Counter(segment.document for segment in segments) != expected:
        raise ValueError("the segments are not the trial's")
    rows = [
        ReturnedSegment(
            each.id,
            each.document,
            raw[each.id].target if each.id in raw and each.translatable else None,
            each.target if each.translatable else each.source,
            each.confirmed or not each.translatable,
        )
        for each in segments
    ]
    if db.execute(_UNREADABLE_EVENT, [json.dumps(list(Kind))]).fetchone():
        raise ValueError("an event cannot be read")
    delays = [delay for (delay,) in db.execute(_DELAYS) if delay is not None]
    steps = _step_times(db) if any(task.condition.chain for task in assignment.tasks) else {}
    times = [each for each in read_phase_times(db).values() if each.task]
    times += _step_phases(steps, record)
    delay = statistics.median(delays) if delays else None
    history = dict(db.execute(_HISTORY))
    return ReturnedWork(record, history, times, read_circumstances(db), delay), rows


def _step_times(db: sqlite3.Connection) -> dict[tuple[int, Phase], WorkingTime]:
    """From the log, so that a step loses no more to a pause or a crash than its task does."""
    timeline, step = Timeline(trial=True), Phase.POST_EDITING
    steps: dict[tuple[int, Phase], WorkingTime] = {}
    for event in read_events(db):
        time_slice = timeline.advance(event)
        if time_slice and time_slice.task and step is not Phase.POST_EDITING:
            steps.setdefault((time_slice.task, step), WorkingTime()).add(time_slice)
        if event.kind in (Kind.TASK_START, Kind.RESUME):
            step = Phase(event.data["step"])
    return steps


def _step_phases(steps: dict[tuple[int, Phase], WorkingTime], record: RunState) -> list[PhaseTime]:
    entries = {(task, phase): count for task, phase, count in record.entries}
    return [
        PhaseTime(phase, None, task, start, end - start, entries.pop((task, phase), None))
        for (task, phase), time in steps.items()
        for start, end in time.spans
    ]
