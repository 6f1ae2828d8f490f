"""The page before a task and during a pause: the brief, and the wait for the model."""

from catdesk.editing.model.status import ModelState
from catdesk.errors import CatdeskError
from catdesk.predict.models.install import install
from catdesk.study.data import Role
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.run import TrialRun
from catdesk.study.trial.working import TaskRunner
from catdesk.ui.choosers import choose_folder
from catdesk.ui.models import ensure_model
from catdesk.ui.trial.translator.page import TranslatorPage
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def place_of(run: TrialRun) -> str:
    return tr("Text {0} of {1}").format(run.task.number, len(run.assignment.tasks))


class BriefPage(TranslatorPage):
    """The page with a task's brief and its Start button."""

    def __init__(self, run: TrialRun, work: TaskRunner) -> None:
        task, paused = run.task, run.record.stage is RunStage.TASK
        about = [task.text.name, tr("{0} words").format(number(task.text.words))]
        if task.text.role is not Role.MEASURED:
            about.append(tr("for practice, and not measured"))
        super().__init__(tr("Paused") if paused else place_of(run), " · ".join(about))
        self._run, self._condition = run, task.condition
        self.say(task.condition.brief)
        clock = tr(
            "The clock runs from Start to Finish, also while you look things up. Pause for any "
            "break. You may close the window and go on another day; your work is saved."
        )
        stopped = tr("The clock has stopped. You may close the window, and go on another day.")
        self.say(stopped if paused else clock, quiet=True)
        self.state = self.say("")
        self.start = self.offer(tr("Continue") if paused else tr("Start"), work.start, main=True)
        self._cures = (
            self.offer(tr("Download the model…"), self._download),
            self.offer(tr("Choose its folder…"), self._choose_folder),
        )
        self._installed = run.resources.set_up(task.condition)
        self.follow_model()

    def follow_model(self) -> None:
        status, ready = self._run.session.model, self._run.resources.is_ready(self._condition)
        loading = self._installed and status.state is ModelState.LOADING
        if not self._installed:
            absent = tr("This task needs the model {0}, which is not on this computer yet.")
            self.state.setText(absent.format(self._condition.model))
        else:
            self.state.setText(tr("Loading the model…") if loading else status.message)
        ready = ready and self._installed
        self.state.setVisible(not ready)
        for cure in self._cures:
            cure.setVisible(not (ready or loading))
        if not (ready and self.start.isEnabled()):
            self.start.setEnabled(ready)
            self.setFocusProxy(self.start if ready or loading else self._cures[0])
            self.setFocus()

    def _download(self) -> None:
        if ensure_model(self, self._condition.model, self._run.project.languages):
            self._try_again()

    def _choose_folder(self) -> None:
        languages = self._run.project.languages
        folder = choose_folder(self, tr("The model's folder"))
        title = tr("Checking the model…")
        if folder and run_with_progress(self, title, lambda p: install(str(folder), languages, p)):
            self._try_again()

    def _try_again(self) -> None:
        self._installed = self._run.resources.set_up(self._condition)
        self.follow_model()
        if not self._installed:
            other = tr("The trial uses another version of {0}. Ask the evaluator for its folder.")
            raise CatdeskError(other.format(self._condition.model))
