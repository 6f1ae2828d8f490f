"""How far each translator has got, by the files merged so far."""

from dataclasses import dataclass

from catdesk.stored import from_plain
from catdesk.study.data import TaskStatus
from catdesk.study.trial.assignment import RunStage, RunState
from catdesk.study.trial.file import Trial
from catdesk.study.trial.returned import ReturnedWork


@dataclass(frozen=True, slots=True)
class TranslatorProgress:
    """How far one translator has got, by their merged file."""

    code: str
    tasks: int
    withdrawn: bool
    returned: ReturnedWork | None
    """None if no file with work in it has come back."""
    successor: str | None = None
    """Who replaced them."""

    @property
    def record(self) -> RunState | None:
        return self.returned.record if self.returned else None

    @property
    def state(self) -> str:
        if self.successor:
            return "replaced"
        if self.record is None:
            return "withdrew" if self.withdrawn else "file not returned"
        return "finished" if self.record.stage is RunStage.DONE else "unfinished"

    @property
    def finished(self) -> int:
        return self.record.finished if self.record else 0

    def completion(self, task: int) -> TaskStatus:
        if task <= self.finished:
            return TaskStatus.FINISHED
        begun = self.record and self.record.stage is RunStage.TASK and task == self.finished + 1
        return TaskStatus.UNFINISHED if begun else TaskStatus.NOT_STARTED


def read_progress(trial: Trial) -> list[TranslatorProgress]:
    with trial.reading() as db:
        returns = {row["translator"]: from_plain(row, ReturnedWork) for row in db.rows("returns")}
    tasks, successors = len(trial.design.texts), dict(trial.design.replaced)
    return [
        TranslatorProgress(
            code, tasks, code in trial.withdrawn, returns.get(code), successors.get(code)
        )
        for code in trial.design.translators
    ]
