"""A translator's way through their file, from the first questions to the last."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from catdesk.editing.session import Session
from catdesk.errors import CatdeskError
from catdesk.project.clock import Clock
from catdesk.project.project import Project
from catdesk.signals import Signal
from catdesk.study.data import Occasion, Question, Response
from catdesk.study.trial.assignment import RunStage, TypingResult, read_assignment, store_record
from catdesk.study.trial.conditions import BETWEEN_TASKS
from catdesk.study.trial.schedule import ScheduledTask
from catdesk.study.trial.task_resources import TaskResources

_OCCASIONS = {
    RunStage.BACKGROUND: Occasion.BACKGROUND,
    RunStage.AFTER_TASK: Occasion.AFTER_TASK,
    RunStage.CLOSING: Occasion.CLOSING,
}
_LEAST_ACCURACY = 0.8


@dataclass(frozen=True, slots=True)
class AskedQuestion:
    """A question as it is put to a translator."""

    question: Question
    condition: str = ""
    """The one that it is about."""


def open_run(path: Path, clock: Clock | None = None) -> "TrialRun":
    """Only once the translator has consented: from here on things are recorded."""
    project = Project(path, clock=clock, trial=True)
    try:
        return TrialRun(Session(project, BETWEEN_TASKS))
    except BaseException:
        project.close(save=False)
        raise


class TrialRun:
    """One translator's open file, and their way through its stages."""

    def __init__(self, session: Session) -> None:
        self.changed: Signal[()] = Signal()
        """There is something else to show."""
        self.session = session
        self.project = project = session.project
        with project.reading() as db:
            self.assignment, self.record = read_assignment(db, project.path)
        project.log.keystrokes = True
        self.resources = TaskResources(session)
        if self.record.stage is RunStage.CONSENT:
            self.note(consented_ms=project.clock.now_ms())
            self.go_to(RunStage.BACKGROUND)

    @property
    def task(self) -> ScheduledTask:
        """The one under way or about to start; in its questionnaire, the one just finished."""
        return self.assignment.tasks[
            self.record.finished - (self.record.stage is RunStage.AFTER_TASK)
        ]

    @property
    def asked(self) -> list[AskedQuestion]:
        """At the end, a question with choices is put once for each way of working."""
        stage = self.record.stage
        questions = [q for q in self.assignment.questions if q.occasion is _OCCASIONS.get(stage)]
        if stage is RunStage.AFTER_TASK:
            return [AskedQuestion(question, self.task.condition.name) for question in questions]
        met = list(dict.fromkeys(task.condition.name for task in self.assignment.tasks))
        return [
            AskedQuestion(question, condition)
            for question in questions
            for condition in (met if stage is RunStage.CLOSING and question.choices else [""])
        ]

    def answer(self, values: Mapping[AskedQuestion, str]) -> None:
        """Any question may be left open."""
        stage = self.record.stage
        task = self.task.number if stage is RunStage.AFTER_TASK else None
        answers = (
            Response(self.assignment.code, asked.question.key, value.strip(), task, asked.condition)
            for asked, value in values.items()
            if value.strip()
        )
        self.go_to(self._after(stage), answers=(*self.record.answers, *answers))

    def finish_typing_test(self, typed: str, duration_ms: int) -> None:
        """`duration_ms` runs from the first key to the last."""
        typed, passage = (" ".join(text.split()) for text in (typed, self.assignment.passage))
        accuracy = Levenshtein.normalized_similarity(typed, passage)
        if accuracy < _LEAST_ACCURACY:
            raise CatdeskError("Please copy the whole passage. A few slips do not matter.")
        speed = (len(typed) - 1) * 60_000 / max(duration_ms, 1)
        self.go_to(RunStage.BRIEF, typing=TypingResult(speed, accuracy))

    def go_to(self, stage: RunStage, **changes: Any) -> None:
        """A stage with nothing to ask is passed over."""
        self.note(stage=stage, **changes)
        if stage in _OCCASIONS and not self.asked:
            self.go_to(self._after(stage))
        else:
            self.changed.emit()

    def note(self, **changes: Any) -> None:
        self.record = replace(self.record, revision=self.record.revision + 1, **changes)
        store_record(self.project, self.record)

    def _after(self, stage: RunStage) -> RunStage:
        if stage is RunStage.BACKGROUND and self.assignment.passage:
            return RunStage.TYPING_TEST
        if self.record.finished < len(self.assignment.tasks):
            return RunStage.BRIEF
        return RunStage.DONE if stage is RunStage.CLOSING else RunStage.CLOSING
