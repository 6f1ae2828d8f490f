"""Work on a text outside the translators' files, and whose log forms it is charged to."""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from catdesk.errors import CatdeskError
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.study.trial.design import Design, TrialText
from catdesk.study.trial.file import Trial
from catdesk.study.trial.schedule import ScheduledTask
from catdesk.study.trial.stored import from_json, to_json

EVALUATOR = "evaluator"


class Chains(StrEnum):
    BOTH = "both"
    MACHINE = "machine"
    HUMAN = "human"


@dataclass(frozen=True, slots=True)
class OutsideWork:
    text: int
    spell: PhaseTime
    chains: Chains = Chains.BOTH
    translator: str | None = None
    """For work that belongs on one translator's form alone."""

    def is_charged_to(self, translator: str, task: ScheduledTask) -> bool:
        condition = task.condition
        if self.text != task.text.id or self.translator:
            return self.text == task.text.id and self.translator == translator
        if self.chains is (Chains.HUMAN if condition.aided else Chains.MACHINE):
            return False
        if self.spell.phase is Phase.MACHINE_TRANSLATION:
            return condition.frozen_system is not None and bool(condition.system)
        # The import is the one piece of preparation that a translator's own chain cannot redo.
        redone = condition.chain and self.spell.phase in condition.steps
        return not redone or self.spell.timing is Timing.MEASURED


def evaluators_spell(
    phase: Phase, duration_ms: int, entries: int | None = None, timing: Timing = Timing.MEASURED
) -> PhaseTime:
    """Work that has just ended."""
    started = round(time.time() * 1000) - duration_ms
    return PhaseTime(phase, None, None, started, duration_ms, entries, timing, EVALUATOR)


def add_outside_work(trial: Trial, work: OutsideWork) -> None:
    """Also after freezing: it is a record of what happened, and no part of the design."""
    if work.spell.duration_ms <= 0:
        raise CatdeskError("The time must be more than zero.")
    with trial.writing() as db:
        store_outside_work(db, work)


def store_outside_work(db: sqlite3.Connection, work: OutsideWork) -> None:
    row = (work.text, work.chains, work.translator, to_json(work.spell))
    db.execute("INSERT INTO preparation VALUES (NULL, ?, ?, ?, ?)", row)


def remove_outside_work(trial: Trial, number: int) -> None:
    with trial.writing() as db:
        work = _read(db).get(number)
        if work is None or work.spell.timing is Timing.MEASURED:
            raise CatdeskError(f"{trial.path.name} has no typed-in or stopwatch time {number}.")
        db.execute("DELETE FROM preparation WHERE id = ?", [number])


def outside_work(trial: Trial) -> dict[int, OutsideWork]:
    """By the number that `remove_outside_work` takes."""
    with trial.reading() as db:
        return _read(db)


def charged_spells(
    design: Design, translator: str, task: ScheduledTask, works: Iterable[OutsideWork]
) -> list[PhaseTime]:
    """Each translator's form bears a text's whole preparation, as a real job would."""
    spells = [work.spell for work in works if work.is_charged_to(translator, task)]
    if design.glossary and task.condition.glossary and not task.condition.chain:
        spells.append(_share_of_glossary(design, task.text))
    return [replace(spell, task=task.number) for spell in spells]


def _share_of_glossary(design: Design, text: TrialText) -> PhaseTime:
    assert design.glossary and design.glossary.spell
    share = text.words / max(sum(each.words for each in design.texts), 1)
    spell, entries = design.glossary.spell, round(design.glossary.entries * share)
    return replace(spell, duration_ms=round(spell.duration_ms * share), entries=entries)


def _read(db: sqlite3.Connection) -> dict[int, OutsideWork]:
    return {
        number: OutsideWork(text, from_json(PhaseTime, spell), Chains(chains), translator)
        for number, text, chains, translator, spell in db.execute("SELECT * FROM preparation")
    }
