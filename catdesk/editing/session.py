"""One stretch of work on a project: its editor, its predictor and its memories."""

from functools import cached_property
from typing import TYPE_CHECKING

from catdesk.editing.model.predictor import ModelState, ModelStatus, Predictor
from catdesk.editing.policy import Aids
from catdesk.editing.typing.editor import Editor
from catdesk.predict.suggestion import Suggestion
from catdesk.project.project import Project
from catdesk.signals import Signal

if TYPE_CHECKING:
    from catdesk.editing.aids.memories import ProjectMemories


class Session:
    """Its owner brings `answered` to `editor.offer`, and `reported` to `take_status`, on the
    project's thread."""

    def __init__(self, project: Project, aids: Aids) -> None:
        self.project = project
        self.answered: Signal[Suggestion] = Signal()
        self.reported: Signal[ModelStatus] = Signal()
        """This and `answered` come on the predictor's thread."""
        self.starting: Signal[()] = Signal()
        """Work that would hold up a window's first paint may begin."""
        self.model = ModelStatus()
        self.model_changed: Signal[()] = Signal()
        self.predictor = Predictor(self.answered.emit, self.reported.emit)
        self.editor = Editor(project, self.predictor.request, aids, self.predictor.anticipate)
        self._started = False
        self._asked_for: list[str | None] = []
        self.editor.aids_changed.connect(self._follow_aids)
        self.editor.entered.connect(self._prefetch)

    @cached_property
    def memories(self) -> "ProjectMemories":
        from catdesk.editing.aids.memories import ProjectMemories

        return ProjectMemories(self.editor)

    def start(self) -> None:
        """From now on, load the model whenever the aids need one. A window paints itself first."""
        self._started = True
        self.starting.emit()
        self._follow_aids()

    def need_model(self) -> None:
        """Load the aids' model, unless that has been asked for."""
        if self._asked_for != [self.editor.aids.model]:
            self.load_model()

    def load_model(self) -> None:
        self._asked_for = [self.editor.aids.model]
        self.predictor.load(self.editor.aids.model, self.project.languages)
        self.take_status(ModelStatus(ModelState.LOADING, self.editor.aids.model or ""))

    def take_status(self, status: ModelStatus) -> None:
        became_ready = status.state is ModelState.READY and self.model.state is not status.state
        self.model = status
        if became_ready:
            self.project.log.set_circumstances(model=status.label, revision=status.revision)
            self.editor.suggest_afresh()
            self._prefetch()
        self.model_changed.emit()

    def close(self) -> None:
        """The project stays open."""
        self.editor.close()
        self.predictor.close()
        if "memories" in vars(self):
            self.memories.close()

    def _follow_aids(self) -> None:
        if self._started and (self.editor.aids.suggestions or self.editor.aids.mark_doubtful):
            self.need_model()

    def _prefetch(self) -> None:
        wanted = self.model.state is ModelState.READY and self.editor.aids.suggestions
        if wanted and (following := self.editor.next_unconfirmed()):
            self.predictor.prefetch(following.source.spaced)
