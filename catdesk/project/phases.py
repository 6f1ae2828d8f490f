"""Time spent in the phases of the log form, other than translating itself."""

import sqlite3
from dataclasses import astuple, dataclass
from enum import StrEnum

from catdesk.project.project import Project


class Phase(StrEnum):
    """A kind of work on the log form."""

    TEXT_ENTRY = "text_entry"
    PRE_EDITING = "pre_editing"
    VOCABULARY_SEARCH = "vocabulary_search"
    FIRST_DICTIONARY_UPDATE = "first_dictionary_update"
    MACHINE_TRANSLATION = "machine_translation"
    POST_EDITING = "post_editing"
    SECOND_DICTIONARY_UPDATE = "second_dictionary_update"


class Timing(StrEnum):
    """How a phase's time was taken."""

    MEASURED = "measured"
    STOPWATCH = "stopwatch"
    TYPED_IN = "typed_in"


@dataclass(frozen=True, slots=True)
class PhaseTime:
    """One stretch of time spent on a phase."""

    phase: Phase
    document: int | None
    """None for work on the whole project."""
    task: int | None
    started_ms: int
    duration_ms: int
    entries: int | None = None
    """Dictionary entries added or changed."""
    timing: Timing = Timing.MEASURED
    done_by: str = ""
    """A code, or "evaluator"; empty for the translator."""
    deferred: bool = False
    """Left to run while the translator did something else."""


_COLUMNS = "phase, document, task, started_ms, duration_ms, entries, timing, done_by, deferred"


def add_phase_time(project: Project, spent: PhaseTime) -> None:
    project.writer.put(f"INSERT INTO phases ({_COLUMNS}) VALUES (?{', ?' * 8})", astuple(spent))


def record_phase(
    project: Project,
    phase: Phase,
    document: int | None,
    started_ms: int,
    entries: int | None = None,
) -> None:
    """Record work that ran from `started_ms`, on the project's clock, until now."""
    duration = project.clock.now_ms() - started_ms
    spent = PhaseTime(phase, document, project.log.task, started_ms, duration, entries)
    add_phase_time(project, spent)


def read_phase_times(db: sqlite3.Connection) -> dict[int, PhaseTime]:
    """By row number, which `remove_phase_time` takes."""
    rows = db.execute(f"SELECT id, {_COLUMNS} FROM phases ORDER BY id")
    return {
        number: PhaseTime(Phase(phase), document, task, start, ms, n, Timing(how), by, bool(later))
        for number, phase, document, task, start, ms, n, how, by, later in rows
    }


def remove_phase_time(project: Project, number: int) -> None:
    project.writer.put("DELETE FROM phases WHERE id = ?", [number])
