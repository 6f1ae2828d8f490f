"""A task's edits as if made in one field, which holds the targets, a line each, without tags."""

from dataclasses import dataclass, replace

from catdesk.project.events import Event, Kind
from catdesk.study.data import Study, StudyKind, Task
from catdesk.study.measures.timeline import Timeline
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text

UNLOGGED = "unlogged"
"""The cause of a change that the log lacks, because keystroke logging was off."""


@dataclass(frozen=True, slots=True)
class TranslogStep:
    """An edit or, with nothing removed or inserted, a move of the cursor."""

    ms: int
    """On the clock of the task's working time."""
    position: int
    removed: str = ""
    inserted: str = ""
    cause: str = ""


class TranslogSession:
    """One task's edits in a single field, whose targets start as they were first found."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.ms = 0
        self.started_ms: int | None = None
        self.first_targets = [segment.target for segment in task.segments]
        self._targets: dict[int, Text] = {}
        self._moves: list[tuple[int, TranslogStep]] = []
        """Each with its row, and its position within that row."""

    def feed(self, row: int, event: Event) -> None:
        position = event.position or 0
        if event.kind is Kind.ENTER and event.text is not None:
            if row not in self._targets:
                self.first_targets[row] = self._targets[row] = event.text
            if self.started_ms is None:
                self.started_ms = event.time_ms - self.ms
            self._catch_up(row, event.text)
        if row not in self._targets:
            return
        if event.kind is Kind.EDIT:
            removed = self._targets[row][position : position + event.removed]
            self._apply(row, Edit(position, removed, event.text or Text()), str(event.cause))
        elif event.kind in (Kind.ENTER, Kind.CURSOR) and event.position is not None:
            self._apply(row, Edit(position, Text(), Text()), "")

    def finish(self) -> list[TranslogStep]:
        """The steps that lead from `first_targets` to the stored targets."""
        for row in self._targets:
            self._catch_up(row, self.task.segments[row].target)
        lengths = [len(target.plain) + 1 for target in self.first_targets]
        steps, last_row, start = [], 0, 0
        for row, step in self._moves:
            if row != last_row:
                last_row, start = row, sum(lengths[:row])
            lengths[row] += len(step.inserted) - len(step.removed)
            steps.append(replace(step, position=start + step.position))
        return steps

    def _catch_up(self, row: int, target: Text) -> None:
        if self._targets[row] != target:
            self._apply(row, Edit.between(self._targets[row], target), UNLOGGED)

    def _apply(self, row: int, edit: Edit, cause: str) -> None:
        position = len(self._targets[row][: edit.position].plain)
        step = TranslogStep(self.ms, position, edit.removed.plain, edit.inserted.plain, cause)
        self._moves.append((row, step))
        self._targets[row] = edit.applied(self._targets[row])


def sessions_of(study: Study, translator: str) -> list[TranslogSession]:
    """One for each of the translator's tasks in which keystrokes were logged."""
    trial = study.origin is StudyKind.TRIAL
    sessions = {
        task.id: TranslogSession(task) for task in study.tasks if task.translator == translator
    }
    places: dict[int | None, tuple[TranslogSession, int]] = {
        segment.id: (session, row)
        for session in sessions.values()
        for row, segment in enumerate(session.task.segments)
    }
    timeline = Timeline(trial=trial)
    for event in study.events(translator):
        if time_slice := timeline.advance(event):
            if trial and time_slice.task in sessions:
                sessions[time_slice.task].ms += time_slice.counted_ms
            elif not trial and time_slice.segment in places:
                places[time_slice.segment][0].ms += time_slice.counted_ms
        if event.segment in places:
            session, row = places[event.segment]
            session.feed(row, event)
    return [session for session in sessions.values() if session.started_ms is not None]
