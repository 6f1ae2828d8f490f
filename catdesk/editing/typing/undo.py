"""Undo and redo. It outlives the target field, and one step can span many segments."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from catdesk.project.arrangement import moved, reversal
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.segments import Change

MAX_STEPS = 2000


@dataclass(slots=True)
class _UndoStep:
    """What one press of Undo takes back."""

    changes: dict[int, Change] = field(default_factory=dict)
    reverse: Callable[[], None] | None = None
    """For a step that changes which segments there are: call it to undo, and again to redo."""
    typing: bool = False


class Undo:
    """The undo and redo stacks. Each `project.together()` block is one step."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._done: deque[_UndoStep] = deque(maxlen=MAX_STEPS)
        self._undone: list[_UndoStep] = []
        self._replaying = False
        self._typing = False
        self._joining = False
        project.erased.connect(self.clear)

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @contextmanager
    def keystroke(self, *, starts_word: bool) -> Iterator[None]:
        """A change in the block joins the keystrokes before it, a word at a time."""
        self._typing = True
        self._joining = not starts_word and bool(self._done) and self._done[-1].typing
        try:
            yield
        finally:
            self._typing = self._joining = False

    @contextmanager
    def joined(self) -> Iterator[None]:
        """Changes in the block belong to the last step."""
        self._joining = bool(self._done) and self._done[-1].reverse is None
        try:
            yield
        finally:
            self._joining = False

    def end_word(self) -> None:
        if self._done:
            self._done[-1].typing = False

    @contextmanager
    def rearranging(self) -> Iterator[None]:
        """A block that changes which segments there are is one step, unless it raises."""
        back = reversal(self._project)
        yield
        self._done.append(_UndoStep(reverse=back))
        self._undone.clear()

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()

    def undo(self) -> list[Change]:
        """Returns what it changed."""
        if not self._done:
            return []
        self._undone.append(self._done.pop())
        return self._reverse(self._undone[-1], Cause.UNDONE)

    def redo(self) -> list[Change]:
        if not self._undone:
            return []
        self._done.append(self._undone.pop())
        return self._reverse(self._done[-1], Cause.REDONE)

    def record(self, changes: list[Change]) -> None:
        if self._replaying:
            return
        if not self._joining:
            self._done.append(_UndoStep(typing=self._typing))
        self._undone.clear()
        known = self._done[-1].changes
        for change in changes:
            first = known.get(change.after.id, change)
            known[change.after.id] = Change(first.before, change.after)

    def _reverse(self, step: _UndoStep, cause: Cause) -> list[Change]:
        project = self._project
        step.typing = False
        self._replaying = True
        try:
            if step.reverse:
                step.reverse()
            made = []
            with project.together():
                for number, change in step.changes.items():
                    if project.has_segment(number):
                        now = project.segment(number)
                        state = change.before if cause is Cause.UNDONE else change.after
                        state = moved(state, now)
                        project.change(state, cause, restoring=state.provenance)
                        made.append(Change(now, state))
            return made
        finally:
            self._replaying = False
