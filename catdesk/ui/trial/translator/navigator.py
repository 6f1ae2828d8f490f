"""Shows in the editor's window whatever the run has reached."""

from operator import attrgetter

from catdesk.errors import CatdeskError
from catdesk.project.phases import Phase
from catdesk.project.segments import Change
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.run import TrialRun
from catdesk.study.trial.withdrawal import withdraw_own_file
from catdesk.study.trial.working import TaskRunner
from catdesk.ui.commands import Menu
from catdesk.ui.trial.translator.brief import BriefPage, place_of
from catdesk.ui.trial.translator.chain import step_page
from catdesk.ui.trial.translator.endings import done_page, withdrawn_page
from catdesk.ui.trial.translator.page import (
    TranslatorPage,
    confirm_finish,
    information_of,
    page_window,
)
from catdesk.ui.trial.translator.questionnaires import questionnaire_page, typing_test_page
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.dialogs import confirm_erasure
from catdesk.ui.widgets.messages import inform, show_error
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import show_window
from catdesk.ui.wording import tr


class RunNavigator:
    """A trial's bar, commands and pages in the editor's window."""

    def __init__(self, parts: WindowParts, run: TrialRun) -> None:
        self._parts, self._run, self._work = parts, run, TaskRunner(run)
        add = parts.commands.add
        self._pause = add("pause", Menu.STUDY, tr("&Pause or continue"), self._switch, "Ctrl+P")
        self._finish = add(
            "finish_task",
            Menu.STUDY,
            tr("&Finish the text"),
            self._end_step,
            "Ctrl+Shift+D",
        )
        parts.commands.separator(Menu.STUDY)
        add("information_sheet", Menu.STUDY, tr("&Information sheet…"), self._inform)
        add("withdraw", Menu.STUDY, tr("&Withdraw from the trial…"), self._withdraw)
        self._bar = Bar()
        self._bar.add_button(tr("Pause"), self._work.pause).setToolTip(
            parts.commands.key_of("pause")
        )
        self._finish_button = self._bar.add_button(tr("Finish"), self._end_step)
        self._finish_button.setToolTip(parts.commands.key_of("finish_task"))
        parts.stage.add_bar(self._bar)
        run.changed.connect(self._show)
        run.project.changed.connect(self._follow_changes)
        run.session.model_changed.connect(self._follow_model)
        parts.closing.connect(self._work.stop_clock)
        parts.closing.connect(run.resources.close)
        self._show()

    @property
    def _translating(self) -> bool:
        return self._work.running and self._work.step is Phase.POST_EDITING

    def _show(self) -> None:
        self._pause.setEnabled(self._run.record.stage is RunStage.TASK)
        self._finish.setEnabled(self._translating)
        self._bar.setVisible(self._work.running)
        self._finish_button.setVisible(self._translating)
        self._show_progress()
        self._parts.say("")
        self._parts.stage.cover(self._page())

    def _page(self) -> TranslatorPage | None:
        run, work = self._run, self._work
        match run.record.stage:
            case RunStage.TASK if self._translating:
                return None
            case RunStage.TASK if work.running or work.awaits_translation:
                return step_page(run, work)
            case RunStage.BRIEF | RunStage.TASK:
                return BriefPage(run, work)
            case RunStage.TYPING_TEST:
                return typing_test_page(run)
            case RunStage.DONE:
                return done_page(run.project.path)
        return questionnaire_page(run)

    def _follow_changes(self, changes: list[Change]) -> None:
        state = attrgetter("confirmed", "translatable")
        if any(state(each.before) != state(each.after) for each in changes):
            self._show_progress()

    def _show_progress(self) -> None:
        if not self._work.running:
            return
        task = self._run.task
        pieces = [place_of(self._run), task.text.name]
        if self._translating:
            last = task.condition.steps[-1] is Phase.POST_EDITING
            self._finish_button.setText(tr("Finish") if last else tr("Next step"))
            left = len(self._work.unconfirmed)
            done = tr("All confirmed. Revise as you usually would, then press {0}.")
            pieces.append(
                tr("Segments to confirm: {0}").format(left)
                if left
                else done.format(self._finish_button.text())
            )
        self._bar.label.setText("  ·  ".join(pieces))

    def _follow_model(self) -> None:
        if isinstance(page := self._parts.stage.page, BriefPage):
            page.follow_model()

    def _end_step(self) -> None:
        work = self._work
        ends_task = self._run.task.condition.steps[-1] is work.step and not work.unconfirmed
        # A model that fails while the question is open pauses the task.
        if (not ends_task or confirm_finish(self._parts.window)) and work.running:
            work.finish_step()

    def _switch(self) -> None:
        self._work.pause() if self._work.running else self._work.start()

    def _inform(self) -> None:
        self._work.pause()
        inform(self._parts.window, information_of(self._run.assignment))

    def _withdraw(self) -> None:
        self._work.pause()
        question = tr(
            "Withdraw from the trial? Your translations, answers and log are erased for good, "
            "from this file and its backups."
        )
        project, window = self._run.project, self._parts.window
        if not confirm_erasure(window, question, tr("Withdraw and erase")):
            return
        # It comes first, since closing the last window would end the program.
        notice = page_window(self._run.assignment, withdrawn_page(project.path))
        show_window(notice)
        if not window.close():
            notice.close()
            return
        try:
            withdraw_own_file(project.path, project.languages)
        except CatdeskError as error:
            show_error(notice, tr("Your data could not be erased. {0}").format(error))
            notice.close()
