"""A project opened for work. The window, the commands and the simulated typist all run this."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from catdesk.editing.model.status import ModelState, ModelStatus
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Policy, store_aids, stored_aids
from catdesk.editing.typing.editor import Editor
from catdesk.project.project import Project
from catdesk.project.segments import Change
from catdesk.signals import Signal

if TYPE_CHECKING:
    from catdesk.editing.aids.live_checks import LiveChecks
    from catdesk.editing.aids.memories import ProjectMemories
    from catdesk.editing.aids.repetitions import Repetitions
    from catdesk.editing.model.calibration import Calibration
    from catdesk.editing.model.doubtful_words import DoubtfulWords
    from catdesk.editing.model.learning import Learning
    from catdesk.editing.model.predictor import Predictor
    from catdesk.predict.suggestion import Suggestion

_REACTING = ("repetitions", "memories", "learning", "calibration", "checks", "doubtful_words")
"""The order in which the parts hear of a change. Undo comes before them. After them comes the
editor, whose next suggestion must know all that they do, and last the views."""


@contextmanager
def open_session(path: Path, *, writable: bool = True) -> Iterator[Session]:
    """For a command: the project with the translator's aids, and nobody typing."""
    with (
        Project(path, writable=writable) as project,
        closing(Session(project, attended=False)) as session,
    ):
        yield session


class Session:
    """A project with its editor state, predictor, memories, learning and checks.

    It belongs to the project's thread. Each part is imported and started on first use.
    """

    def __init__(
        self, project: Project, policy: Policy | None = None, *, attended: bool = True
    ) -> None:
        """Only an `attended` session is logged as a sitting."""
        self.project = project
        self.model = ModelStatus()
        self.model_changed: Signal[()] = Signal()
        self.answered: Signal[Suggestion] = Signal()
        """On the predictor's thread, as each answer is made."""
        self.posted: Signal[()] = Signal()
        """On another thread: there is something to `deliver`."""
        self.starting: Signal[()] = Signal()
        """Work that would hold up a window's first paint may begin."""
        self.closed: Signal[()] = Signal()
        self.editor = editor = Editor(project, policy or Policy(stored_aids(project)), attended)
        self._mail: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._segments = project.segments
        self._started = self._closed = False
        self._asked_for: list[str | None] = []
        project.changed.connect(self._follow_changes)
        project.rearranged.connect(self._follow_rearrangement)
        editor.requested.connect(lambda request: self.predictor.request(request))
        editor.anticipated.connect(lambda *typed: self.predictor.anticipate(*typed))
        editor.confirming.connect(lambda *states: self.repetitions.follow_confirming(*states))
        editor.entered.connect(self._prefetch)
        if attended:
            self._use("repetitions")
        if project.writable and project.setting("memories"):
            self._use("memories")  # The writable one follows the project, asked or not.

    @property
    def policy(self) -> Policy:
        return self.editor.policy

    @cached_property
    def predictor(self) -> Predictor:
        from catdesk.editing.model.predictor import Predictor

        self.answered.connect(self.relay(self.editor.offer))
        return Predictor(self.answered.emit, self.relay(self.take_status))

    @cached_property
    def repetitions(self) -> Repetitions:
        from catdesk.editing.aids.repetitions import Repetitions

        return Repetitions(self.editor)

    @cached_property
    def memories(self) -> ProjectMemories:
        from catdesk.editing.aids.memories import ProjectMemories

        return ProjectMemories(self.editor)

    @cached_property
    def learning(self) -> Learning:
        from catdesk.editing.model.learning import Learning

        return Learning(self.editor, self.predictor, self.memories)

    @cached_property
    def calibration(self) -> Calibration:
        from catdesk.editing.model.calibration import Calibration

        return Calibration(self)

    @cached_property
    def checks(self) -> LiveChecks:
        from catdesk.editing.aids.live_checks import LiveChecks

        return LiveChecks(self.editor)

    @cached_property
    def doubtful_words(self) -> DoubtfulWords:
        from catdesk.editing.model.doubtful_words import DoubtfulWords

        return DoubtfulWords(self)

    def start(self) -> None:
        """Start learning, and from now on load the model whenever the aids need one."""
        self._started = True
        self._use("learning", "calibration")
        self.starting.emit()
        self._follow_aids()

    def start_learning(self) -> None:
        """For a command, whose result would be wrong if a memory could not be read."""
        self.memories.complete()
        self._use("learning")

    def set_policy(self, policy: Policy) -> None:
        before = self.policy
        self.editor.adopt(policy)
        for part in self._parts():
            part.follow_policy(before)
        self.editor.follow_policy(before)
        self._follow_aids()

    def choose_aids(self, **choices: Any) -> None:
        """Change some of the aids, for this session and the project's next."""
        self.set_policy(replace(self.policy, aids=replace(self.policy.aids, **choices)))
        store_aids(self.project, self.policy.aids)

    def need_model(self) -> None:
        """Load the aids' model, unless that has been asked for."""
        if self._asked_for != [self.policy.aids.model]:
            self.load_model(self.policy.aids.model)

    def load_model(self, name: str | None) -> None:
        """None is the best installed one."""
        self._asked_for = [name]
        self.predictor.load(name, self.project.languages)
        self.take_status(ModelStatus(ModelState.LOADING, name or ""))

    def relay(self, function: Callable[..., object]) -> Callable[..., None]:
        """A stand-in that any thread may call. The real call is made by `deliver`."""

        def post(*arguments: object) -> None:
            self._mail.put(partial(function, *arguments))
            self.posted.emit()

        return post

    def deliver(self) -> None:
        """Take in what other threads have posted. A window calls this from its event loop."""
        while not (self._closed or self._mail.empty()):
            self._mail.get()()

    def settle(self) -> None:
        """Without an event loop: wait for the predictor, and take in all that it gives."""
        while self.predictor.wait_idle() and not (self._closed or self._mail.empty()):
            self.deliver()

    def close(self) -> None:
        """The project stays open."""
        self.editor.close()
        self._closed = True
        self.project.changed.disconnect(self._follow_changes)
        self.project.rearranged.disconnect(self._follow_rearrangement)
        if "predictor" in vars(self):
            self.predictor.close()
        for part in self._parts():
            part.close()
        self.closed.emit()

    def _use(self, *parts: str) -> None:
        for name in parts:
            getattr(self, name)

    def _parts(self) -> list[SessionPart]:
        return [vars(self)[name] for name in _REACTING if name in vars(self)]

    def _follow_changes(self, changes: list[Change]) -> None:
        self.editor.undo_steps.record(changes)
        for part in self._parts():
            part.follow_changes(changes)
        self.editor.follow_changes(changes)

    def _follow_rearrangement(self) -> None:
        earlier = {segment.id: segment for segment in self._segments}
        self._segments = self.project.segments
        pairs = ((earlier.get(after.id, after), after) for after in self._segments)
        changes = [Change(before, after) for before, after in pairs if before is not after]
        for part in self._parts():
            part.follow_rearrangement(changes)
        self.editor.follow_rearrangement()

    def _follow_aids(self) -> None:
        if self._started and (self.policy.aids.suggestions or self.policy.aids.mark_doubtful):
            self.need_model()

    def take_status(self, status: ModelStatus) -> None:
        became_ready = status.state is ModelState.READY and self.model.state is not status.state
        self.model = status
        if became_ready:
            self.editor.note_circumstances(model=status.label, revision=status.revision)
            self.editor.suggest_afresh()
            self._prefetch()
        self.model_changed.emit()

    def _prefetch(self) -> None:
        wanted = self.model.state is ModelState.READY and self.policy.aids.suggestions
        if wanted and (following := self.editor.next_unconfirmed()):
            self.predictor.prefetch(following.source.spaced)
