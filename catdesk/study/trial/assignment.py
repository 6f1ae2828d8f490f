"""A translator's file: a project with an assignment, and a record of how far it has got."""

import sqlite3
import uuid
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from catdesk.database import DamagedFileError, opened
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term
from catdesk.project.phases import Phase
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT
from catdesk.stored import from_json, stored, to_plain
from catdesk.study.data import Question, Response
from catdesk.study.trial.schedule import ScheduledTask

SUFFIX = ".cattask"
_ASSIGNMENT = "trial"
_RECORD = "trial_record"


@stored("trial title code information questions passage tasks contact pilot")
@dataclass(frozen=True, slots=True)
class Assignment:
    """What one translator is asked to do. A task's number is also the id of its document."""

    trial: str
    """The trial's UUID."""
    title: str
    code: str
    information: str = ""
    questions: tuple[Question, ...] = ()
    passage: str = ""
    tasks: tuple[ScheduledTask, ...] = ()
    contact: str = ""
    pilot: bool = False


class RunStage(StrEnum):
    """The part of a trial that a translator has reached."""

    CONSENT = "consent"
    BACKGROUND = "background"
    TYPING_TEST = "typing test"
    BRIEF = "brief"
    TASK = "task"
    AFTER_TASK = "after a task"
    CLOSING = "closing"
    DONE = "done"
    WITHDRAWN = "withdrawn"


@stored("characters_per_minute accuracy")
@dataclass(frozen=True, slots=True)
class TypingResult:
    """The result of the typing test."""

    characters_per_minute: float
    accuracy: float


@stored(
    "revision stage finished step consented_ms answers typing facts wanted entries own_terms faults"
)
@dataclass(frozen=True, slots=True)
class RunState:
    """How far a translator has got, and what they have answered."""

    revision: int = 0
    """Rises with every change, which tells a later copy from an earlier one."""
    stage: RunStage = RunStage.CONSENT
    finished: int = 0
    """How many tasks."""
    step: Phase = Phase.POST_EDITING
    """Of the task under way."""
    consented_ms: int | None = None
    answers: tuple[Response, ...] = ()
    typing: TypingResult | None = None
    facts: tuple[tuple[str, str], ...] = ()
    """(label, value) on the program and the computers. A label may have several values."""
    wanted: tuple[tuple[str, str], ...] = ()
    """Phrases chosen in the vocabulary search, each with any proposed translation."""
    entries: tuple[tuple[int, Phase, int], ...] = ()
    """How many terms each of a task's dictionary updates added or changed."""
    own_terms: tuple[tuple[str, Term], ...] = ()
    """What the translator added to the glossary, and under which condition."""
    faults: tuple[tuple[int, str], ...] = ()
    """What went wrong in which task."""


def is_translators_file(path: Path) -> bool:
    if not PROJECT.describes(path):
        return False
    with opened(path, PROJECT) as db:
        return _setting(db, _ASSIGNMENT) is not None


def read_assignment(db: sqlite3.Connection, path: Path) -> tuple[Assignment, RunState]:
    assignment = _setting(db, _ASSIGNMENT)
    if assignment is None:
        raise CatdeskError(f"{path.name} is a project, not a translator's file of a trial.")
    try:
        return from_json(assignment, Assignment), from_json(_setting(db, _RECORD) or "{}", RunState)
    except ValueError as error:
        raise DamagedFileError(f"{path.name} is damaged. Use a backup of it.") from error


def peek(path: Path) -> tuple[Assignment, RunState]:
    """This changes nothing in the file."""
    with opened(path, PROJECT) as db:
        return read_assignment(db, path)


def owner_of(path: Path) -> tuple[str, str] | None:
    """The trial's UUID and the translator's code, if there is a translator's file at `path`."""
    if not (path.is_file() and is_translators_file(path)):
        return None
    assignment, _ = peek(path)
    return assignment.trial, assignment.code


def store_assignment(project: Project, assignment: Assignment) -> None:
    project.set_setting("uuid", project_uuid(assignment.trial, assignment.code))
    project.set_setting(_ASSIGNMENT, to_plain(assignment))


def store_record(project: Project, record: RunState) -> None:
    project.set_setting(_RECORD, to_plain(record))
    project.writer.hurry()


def project_uuid(trial: str, code: str) -> str:
    """The same for every copy of a translator's file, so that its backups can be found."""
    return str(uuid.uuid5(uuid.UUID(trial), code))


def _setting(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
    return row[0] if row else None
