"""Taking the translators' files back into the trial. Each is merged whole or not at all."""

import sqlite3
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from catdesk.database import DamagedFileError, explained, opened
from catdesk.errors import CatdeskError
from catdesk.project.events import COLUMNS
from catdesk.project.schema import PROJECT
from catdesk.study.store import Tables
from catdesk.study.trial.assignment import Assignment, RunStage, RunState, read_assignment
from catdesk.study.trial.blinding import blinded, unblinded
from catdesk.study.trial.copies import remember_copy
from catdesk.study.trial.file import Trial
from catdesk.study.trial.returned import ReturnedWork, includes, read_returned
from catdesk.study.trial.withdrawal import erase_return, withdraw

_PUT_EVENT = f"INSERT INTO events (translator, {COLUMNS}) VALUES (?{', ?' * len(COLUMNS.split())})"


class MergeResult(StrEnum):
    """What merging a translator's file did."""

    MERGED = "merged"
    REPLACED = "replaced the earlier copy"
    UNCHANGED = "already merged, so nothing changed"
    EARLIER = "an earlier copy than the one merged, so nothing changed"
    BLANK = "not started or declined, so there was nothing to merge"
    WITHDRAWN = "the translator has withdrawn, and their data are erased"


class DivergedError(CatdeskError):
    """Each of two copies has work that the other lacks."""


def merge(trial: Trial, path: Path, *, replace: bool = False) -> tuple[str, MergeResult]:
    """Returns the translator's code too. With `replace`, this copy wins over any other."""
    if not PROJECT.describes(path):
        raise CatdeskError(f"{path.name} is not a translator's file of a trial, or it is damaged.")
    with opened(path, PROJECT) as source:
        source.execute("BEGIN")
        assignment, record = read_assignment(source, path)
        code = assignment.code
        _require_own(trial, path, assignment, record)
        remember_copy(trial.uuid, code, path)
        if record.stage is RunStage.CONSENT:
            return code, MergeResult.BLANK
        if record.stage is not RunStage.WITHDRAWN:
            try:
                if source.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise ValueError("a page is damaged")
                record = unblinded(record, assignment.tasks, trial.schedule[code])
                returned, segments = read_returned(source, assignment, record)
            except (KeyError, TypeError, ValueError, sqlite3.DatabaseError) as error:
                raise DamagedFileError(f"{path.name} is damaged. Ask for it again.") from error
            with trial.writing() as db:
                if code in trial.withdrawn:
                    raise CatdeskError(f"{path.name} is from {code}, who has withdrawn. Delete it.")
                outcome = _compared(db, path, code, returned, replace)
                if outcome in (MergeResult.MERGED, MergeResult.REPLACED):
                    erase_return(db, code)
                    db.add("returns", [returned], translator=code)
                    db.add("segments", segments, translator=code)
                    db.connection.executemany(_PUT_EVENT, _events(source, path, code))
            return code, outcome
    withdraw(trial, code)
    return code, MergeResult.WITHDRAWN


def _require_own(trial: Trial, path: Path, assignment: Assignment, record: RunState) -> None:
    if assignment.pilot and not trial.design.pilot_of:
        raise CatdeskError(f"{path.name} is from a pilot. Merge it into the pilot's own file.")
    if assignment.trial != trial.uuid:
        raise CatdeskError(
            f"{path.name} belongs to another trial, “{assignment.title}”. Merge it into that one."
        )
    tasks = trial.schedule.get(assignment.code) if trial.frozen else None
    # The first release sent the tasks out as they are.
    known = tasks is not None and assignment.tasks in (blinded(tasks), tasks)
    if tasks is None or not (known or record.stage is RunStage.WITHDRAWN):
        raise CatdeskError(
            f"{path.name} was not made from the design in {trial.path.name}. Merge it into the "
            "copy of the trial that sent it out."
        )


def _compared(db: Tables, path: Path, code: str, new: ReturnedWork, replace: bool) -> MergeResult:
    old = next(iter(db.load("returns", ReturnedWork, translator=code)), None)
    if old is None:
        return MergeResult.MERGED
    record, merged = new.record, old.record
    if (merged, old.history, old.times) == (record, new.history, new.times):
        return MergeResult.UNCHANGED
    if replace or (includes(new.history, old.history) and record.revision >= merged.revision):
        return MergeResult.REPLACED
    if includes(old.history, new.history) and record.revision <= merged.revision:
        return MergeResult.EARLIER
    raise DivergedError(
        f"{path.name} lacks work that {code}'s merged copy has, and has work that it lacks: "
        f"{code} has worked in two copies. This one has {record.finished} finished tasks, and the "
        f"merged one {merged.finished}."
    )


def _events(source: sqlite3.Connection, path: Path, code: str) -> Iterator[tuple[Any, ...]]:
    with explained(path):
        yield from source.execute(f"SELECT ?, {COLUMNS} FROM events ORDER BY id", [code])
