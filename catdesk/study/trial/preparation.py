"""Work on a text outside the translators' files, and whose log forms it is charged to."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from catdesk.errors import CatdeskError
from catdesk.project.clock import Clock
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.stored import from_plain, stored
from catdesk.study.forms.form import LogForm
from catdesk.study.trial.design import Design, TrialText
from catdesk.study.trial.file import Trial
from catdesk.study.trial.schedule import ScheduledTask

EVALUATOR = "evaluator"


class Chains(StrEnum):
    """The production chains that a piece of preparation is charged to."""

    BOTH = "both"
    MACHINE = "machine"
    HUMAN = "human"


@stored("text chains translator", spent="spell")
@dataclass(frozen=True, slots=True)
class OutsideWork:
    """Timed work on a text that was done outside the translators' files."""

    text: int
    spent: PhaseTime
    chains: Chains = Chains.BOTH
    translator: str | None = None
    """For work that belongs on one translator's form alone."""

    def is_charged_to(self, translator: str, task: ScheduledTask) -> bool:
        condition = task.condition
        if self.text != task.text.id or self.translator:
            return self.text == task.text.id and self.translator == translator
        if self.chains is (Chains.HUMAN if condition.aided else Chains.MACHINE):
            return False
        if self.spent.phase is Phase.MACHINE_TRANSLATION:
            return condition.frozen_system is not None and bool(condition.system)
        # The import is the one piece of preparation that a translator's own chain cannot redo.
        redone = condition.chain and self.spent.phase in condition.steps
        return not redone or self.spent.timing is Timing.MEASURED


def evaluator_time(
    phase: Phase, duration_ms: int, entries: int | None = None, timing: Timing = Timing.MEASURED
) -> PhaseTime:
    """Work that has just ended."""
    started = round(time.time() * 1000) - duration_ms
    return PhaseTime(phase, None, None, started, duration_ms, entries, timing, EVALUATOR)


def add_outside_work(trial: Trial, work: OutsideWork) -> None:
    """Also after freezing: it is a record of what happened, and no part of the design."""
    if work.spent.duration_ms <= 0:
        raise CatdeskError("The time must be more than zero.")
    with trial.writing() as db:
        db.add("preparation", [work])


def remove_outside_work(trial: Trial, number: int) -> None:
    with trial.writing() as db:
        found = db.load("preparation", OutsideWork, id=number)
        if not found or found[0].spent.timing is Timing.MEASURED:
            raise CatdeskError(f"{trial.path.name} has no typed-in or stopwatch time {number}.")
        db.delete("preparation", id=number)


def outside_work(trial: Trial) -> dict[int, OutsideWork]:
    """By the number that `remove_outside_work` takes."""
    with trial.reading() as db:
        return {row["id"]: from_plain(row, OutsideWork) for row in db.rows("preparation")}


def charged_times(
    design: Design, translator: str, task: ScheduledTask, works: Iterable[OutsideWork]
) -> list[PhaseTime]:
    """Each translator's form bears a text's whole preparation, as a real job would."""
    times = [work.spent for work in works if work.is_charged_to(translator, task)]
    if design.glossary and task.condition.glossary and not task.condition.chain:
        times.append(_share_of_glossary(design, task.text))
    return [replace(spent, task=task.number) for spent in times]


def _share_of_glossary(design: Design, text: TrialText) -> PhaseTime:
    assert design.glossary and design.glossary.spent
    share = text.words / max(sum(each.words for each in design.texts), 1)
    spent, entries = design.glossary.spent, round(design.glossary.entries * share)
    return replace(spent, duration_ms=round(spent.duration_ms * share), entries=entries)


class TrialLogbook:
    """The times of outside work in a trial."""

    def __init__(self, trial: Trial, clock: Clock) -> None:
        self._trial = trial
        self.clock = clock

    def times(self, form: LogForm) -> dict[int, PhaseTime]:
        text = self._trial.design.text(form.text).id
        works = outside_work(self._trial).items()
        return {n: w.spent for n, w in works if (w.text, w.translator) == (text, form.translator)}

    def add(self, form: LogForm, spent: PhaseTime) -> None:
        text = self._trial.design.text(form.text).id
        spent = replace(spent, document=None)
        work = OutsideWork(text, spent, translator=form.translator)
        add_outside_work(self._trial, work)

    def remove(self, number: int) -> None:
        remove_outside_work(self._trial, number)
