"""Times that the evaluator adds to one translator's log form."""

from dataclasses import replace

from catdesk.project.clock import Clock
from catdesk.project.phases import PhaseTime
from catdesk.study.forms.form import LogForm
from catdesk.study.trial import preparation
from catdesk.study.trial.file import Trial


class TrialLogbook:
    def __init__(self, trial: Trial, clock: Clock) -> None:
        self._trial = trial
        self.clock = clock

    def times(self, form: LogForm) -> dict[int, PhaseTime]:
        text = self._trial.design.text(form.text).id
        works = preparation.outside_work(self._trial).items()
        return {n: w.spent for n, w in works if (w.text, w.translator) == (text, form.translator)}

    def add(self, form: LogForm, spent: PhaseTime) -> None:
        text = self._trial.design.text(form.text).id
        spent = replace(spent, document=None)
        work = preparation.OutsideWork(text, spent, translator=form.translator)
        preparation.add_outside_work(self._trial, work)

    def remove(self, number: int) -> None:
        preparation.remove_outside_work(self._trial, number)
