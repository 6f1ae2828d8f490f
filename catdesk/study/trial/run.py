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
from catdesk.study.data import Answer, Occasion, Question
from catdesk.study.trial.assignment import Stage, TypingResult, read_assignment, store_record
from catdesk.study.trial.conditions import NO_AIDS
from catdesk.study.trial.equipment import Equipment
from catdesk.study.trial.schedule import Task

_OCCASIONS = {
    Stage.BACKGROUND: Occasion.BACKGROUND,
    Stage.AFTER_TASK: Occasion.AFTER_TASK,
    Stage.CLOSING: Occasion.CLOSING,
}
_LEAST_ACCURACY = 0.8


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    condition: str = ""
    """The one that it is about."""


def open_run(path: Path, clock: Clock | None = None) -> "Run":
    """Only once the translator has consented: from here on things are recorded."""
    project = Project(path, clock=clock, trial=True)
    try:
        return Run(Session(project, NO_AIDS))
    except BaseException:
        project.close(save=False)
        raise


class Run:
    def __init__(self, session: Session) -> None:
        self.changed: Signal[()] = Signal()
        """There is something else to show."""
        self.session = session
        self.project = project = session.project
        with project.reading() as db:
            self.assignment, self.record = read_assignment(db, project.path)
        project.log.keystrokes = True
        self.equipment = Equipment(session)
        if self.record.stage is Stage.CONSENT:
            self.note(consented_ms=project.clock.now_ms())
            self.go_to(Stage.BACKGROUND)

    @property
    def task(self) -> Task:
        """The one under way or about to start; in its questionnaire, the one just finished."""
        return self.assignment.tasks[self.record.finished - (self.record.stage is Stage.AFTER_TASK)]

    @property
    def asked(self) -> list[Asked]:
        """At the end, a question with choices is put once for each way of working."""
        stage = self.record.stage
        questions = [q for q in self.assignment.questions if q.occasion is _OCCASIONS.get(stage)]
        if stage is Stage.AFTER_TASK:
            return [Asked(question, self.task.condition.name) for question in questions]
        met = sorted({task.condition.name for task in self.assignment.tasks})
        return [
            Asked(question, condition)
            for question in questions
            for condition in (met if stage is Stage.CLOSING and question.choices else [""])
        ]

    def answer(self, values: Mapping[Asked, str]) -> None:
        """Any question may be left open."""
        stage = self.record.stage
        task = self.task.number if stage is Stage.AFTER_TASK else None
        answers = (
            Answer(self.assignment.code, asked.question.key, value.strip(), task, asked.condition)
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
        self.go_to(Stage.BRIEF, typing=TypingResult(speed, accuracy))

    def go_to(self, stage: Stage, **changes: Any) -> None:
        """A stage with nothing to ask is passed over."""
        self.note(stage=stage, **changes)
        if stage in _OCCASIONS and not self.asked:
            self.go_to(self._after(stage))
        else:
            self.changed.emit()

    def note(self, **changes: Any) -> None:
        self.record = replace(self.record, revision=self.record.revision + 1, **changes)
        store_record(self.project, self.record)

    def _after(self, stage: Stage) -> Stage:
        if stage is Stage.BACKGROUND and self.assignment.passage:
            return Stage.TYPING_TEST
        if self.record.finished < len(self.assignment.tasks):
            return Stage.BRIEF
        return Stage.DONE if stage is Stage.CLOSING else Stage.CLOSING
