"""The page from which the results are opened."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from catdesk.project.clock import Clock
from catdesk.study.trial.file import Trial
from catdesk.study.trial.preparation import TrialLogbook
from catdesk.study.trial.progress import read_progress
from catdesk.ui import judging
from catdesk.ui.report import actions
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.wording import tr


class ResultsPage(TrialPage):
    """The page of buttons for a trial's results."""

    def __init__(self, trial: Trial, clock: Clock) -> None:
        super().__init__(trial, tr("Results"), tr("All of these use the files merged so far."))
        path = trial.path
        offered: list[tuple[str, str, Callable[[], object]]] = [
            (
                tr("Report…"),
                tr("Whether the machine saves time and pays, and how sure that is."),
                lambda: actions.show_report(self, path, trial.set_costs),
            ),
            (
                tr("Rate quality…"),
                tr("Have translations and systems rated blind. Speed alone means little."),
                lambda: judging.open_judging(self, path, judging.JudgingTab.RATING),
            ),
            (
                tr("Edits and errors…"),
                tr("Count what post-editors changed, and classify the machine's errors."),
                lambda: judging.open_judging(self, path, judging.JudgingTab.OPERATIONS),
            ),
            (
                tr("Log forms…"),
                tr("The time in each phase, for every text and translator."),
                lambda: actions.show_forms(self, path, TrialLogbook(trial, clock)),
            ),
            (
                tr("Replay…"),
                tr("Watch a segment being translated, with its suggestions."),
                lambda: actions.show_replay(self, path),
            ),
            (
                tr("Export tables…"),
                tr("Tidy tables for R or Excel, under the translators' codes."),
                lambda: actions.export_tables(self, path),
            ),
        ]
        self._state = plain_label()
        self._grid = QGridLayout()
        self._grid.setSpacing(14)
        self._openers = [button(text, run) for text, _, run in offered]
        for row, (opener, (_, about, _)) in enumerate(zip(self._openers, offered, strict=True)):
            self._grid.addWidget(opener, row, 0)
            self._grid.addWidget(plain_label(about), row, 1)
        self._grid.setColumnStretch(1, 1)
        self.lay_out(self._state, 8, self._grid, None)

    def refresh(self) -> None:
        everyone = [
            each for each in read_progress(self.trial) if not (each.withdrawn or each.successor)
        ]
        finished, tasks = sum(s.finished for s in everyone), sum(s.tasks for s in everyone)
        merged = any(each.record for each in everyone)
        self._state.setText(
            tr("{0} of {1} tasks are finished.").format(finished, tasks)
            if merged
            else tr("No file has been merged yet.")
        )
        for opener in self._openers:
            opener.setEnabled(merged)
