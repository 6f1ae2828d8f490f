"""The times of work done outside catdesk, kept for the log forms."""

from dataclasses import replace
from typing import Protocol

from catdesk.project.clock import Clock
from catdesk.project.phases import PhaseTime, add_phase_time, read_phase_times, remove_phase_time
from catdesk.project.project import Project
from catdesk.study.forms.form import LogForm

MAX_PHASE_MINUTES = 100 * 60


class Logbook(Protocol):
    """Where the times of outside work are kept."""

    clock: Clock
    """For the stopwatch."""

    def times(self, form: LogForm) -> dict[int, PhaseTime]:
        """Those that count for the form's text, by the number that `remove` takes."""

    def add(self, form: LogForm, spent: PhaseTime) -> None: ...

    def remove(self, number: int) -> None: ...


class ProjectLogbook:
    """The times of outside work in an ordinary project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.clock = project.clock

    def times(self, form: LogForm) -> dict[int, PhaseTime]:
        with self._project.reading() as db:
            times = read_phase_times(db)
        own = (self._document(form), None)
        return {number: spent for number, spent in times.items() if spent.document in own}

    def add(self, form: LogForm, spent: PhaseTime) -> None:
        add_phase_time(self._project, replace(spent, document=self._document(form)))
        self._project.save()

    def remove(self, number: int) -> None:
        remove_phase_time(self._project, number)
        self._project.save()

    def _document(self, form: LogForm) -> int:
        return next(each.id for each in self._project.documents.values() if each.name == form.text)
