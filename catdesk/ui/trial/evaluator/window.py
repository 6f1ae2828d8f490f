"""The window of a trial file."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QListWidget, QMainWindow, QStackedWidget

from catdesk.project.clock import SystemClock
from catdesk.study.trial.advice import Advice, advise
from catdesk.study.trial.file import Trial
from catdesk.ui.commands import Commands, Menu
from catdesk.ui.help import add_quit_and_help, add_themes
from catdesk.ui.opening import choose_and_open
from catdesk.ui.trial.evaluator.conditions import ConditionsPage
from catdesk.ui.trial.evaluator.information import InformationPage
from catdesk.ui.trial.evaluator.materials import MaterialsPage
from catdesk.ui.trial.evaluator.preparation import PreparationPage
from catdesk.ui.trial.evaluator.questions import QuestionsPage
from catdesk.ui.trial.evaluator.results import ResultsPage
from catdesk.ui.trial.evaluator.returns import ReturnsPage
from catdesk.ui.trial.evaluator.rules import RulesPage
from catdesk.ui.trial.evaluator.sending import SendingPage
from catdesk.ui.trial.evaluator.texts import TextsPage
from catdesk.ui.trial.evaluator.translators import TranslatorsPage
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.windows import FileDropFilter, open_windows, show_window
from catdesk.ui.work import LatestLookup

_CONTENTS_STYLE = """
QListView { outline: 0 }
QListView::item { padding-left: 12px; border: 0 }
QListView::item:selected { background: palette(highlight); color: palette(highlighted-text) }
"""


class TrialWindow(QMainWindow):
    """The evaluator's window, with a page for each part of a trial."""

    def __init__(self, path: Path) -> None:
        self.trial = trial = Trial(path)
        super().__init__()
        self.resize(1100, 680)
        self._closed = False
        self._clock = SystemClock()
        self._adviser = LatestLookup(self)
        self.sending, self.returns = SendingPage(trial), ReturnsPage(trial)
        self.sending.opening.connect(lambda pilot: show_window(trial_window(pilot)))
        self.sending.discarding.connect(lambda pilot: [each.close() for each in _showing(pilot)])
        self.pages = (
            *(TextsPage(trial), TranslatorsPage(trial), ConditionsPage(trial)),
            *(MaterialsPage(trial), InformationPage(trial), QuestionsPage(trial), RulesPage(trial)),
            *(PreparationPage(trial, self._clock), self.sending, self.returns),
            ResultsPage(trial, self._clock),
        )
        self.contents = named(QListWidget(), self.tr("Pages"))
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self._stack = QStackedWidget()
        for row, page in enumerate(self.pages):
            self.contents.addItem(page.title)
            self.contents.item(row).setSizeHint(QSize(0, 2 * self.fontMetrics().lineSpacing() + 4))
            self._stack.addWidget(page)
            page.changed.connect(self._follow_change)
        self.contents.setStyleSheet(_CONTENTS_STYLE)
        self.contents.setFixedWidth(26 * self.fontMetrics().averageCharWidth() + 20)
        self.contents.currentRowChanged.connect(self._show_page)
        self.bar = Bar(self.tr("Checking the design…"))
        self.bar.row.setContentsMargins(22, 9, 22, 10)
        right = vbox(self.bar, (self._stack, 1))
        self.setCentralWidget(boxed(hbox(self.contents, (right, 1), margin=0, spacing=0)))
        commands = Commands(self)
        commands.add("open", Menu.FILE, self.tr("&Open…"), lambda: choose_and_open(self), "Ctrl+O")
        add_themes(commands)
        add_quit_and_help(self, commands, self.close)
        FileDropFilter(self, self._merge_dropped)
        self.contents.setCurrentRow(self.pages.index(self.returns) if trial.frozen else 0)
        self._follow_change()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.contents.setFocus()  # A field is saved when it is left.
        self._closed = True
        self._adviser.close()
        self._clock.stop()

    def _merge_dropped(self, paths: list[Path]) -> None:
        self.contents.setCurrentRow(self.pages.index(self.returns))
        self.returns.merge_files(paths)

    def _show_page(self, row: int) -> None:
        self._stack.setCurrentIndex(row)
        with reporting(self):
            self.pages[row].refresh()

    def _follow_change(self) -> None:
        design, path = self.trial.design, self.trial.path
        self.setWindowTitle(f"{design.title} · {design.languages} – catdesk")
        self._show_page(self.contents.currentRow())
        if not self._closed:
            self._adviser.run(lambda: advise(Trial(path)), self._show_advice)

    def _show_advice(self, advice: Advice) -> None:
        self.sending.show_advice(advice)
        said = [*advice.obstacles] or [advice.power]
        if frozen := self.trial.frozen:
            said.insert(0, self.tr("Frozen on {0}.").format(f"{frozen.astimezone():%Y-%m-%d}"))
        elif advice.warnings:
            more = self.tr("Warnings under “Check and send”: {0}.")
            said.append(more.format(len(advice.warnings)))
        self.bar.label.setText(" ".join(said))


def trial_window(path: Path) -> TrialWindow:
    """The one that is open, or a new one."""
    return next(iter(_showing(path)), None) or TrialWindow(path.resolve())


def _showing(path: Path) -> list[TrialWindow]:
    shown = (each for each in open_windows() if isinstance(each, TrialWindow))
    return [each for each in shown if each.trial.path == path.resolve()]
