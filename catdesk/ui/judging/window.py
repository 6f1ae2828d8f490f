"""The judging window: a tab for each method, and their common report."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from catdesk.files import free_path
from catdesk.study.judging.eval_set import EvalSet
from catdesk.ui.choosers import choose_folder
from catdesk.ui.judging import JudgingTab
from catdesk.ui.judging.classifying import ClassifyingView
from catdesk.ui.judging.comparing import ComparingView
from catdesk.ui.judging.counting import CountingView
from catdesk.ui.judging.rating import RatingView
from catdesk.ui.report import actions
from catdesk.ui.report.viewer import show_document
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.widgets.messages import choose, guarded, inform
from catdesk.ui.work import run_with_progress


class JudgingWindow(QMainWindow):
    """The window with a tab for each method of judging."""

    def __init__(self, parent: QWidget | None, eval_set: EvalSet, page: JudgingTab) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("{0} – Judging machine translation").format(eval_set.title))
        self.resize(1240, 690)
        self._eval_set = eval_set
        self.counting = CountingView(eval_set.corpus)
        self.classifying = ClassifyingView(eval_set)
        self.comparing = ComparingView(eval_set)
        self.rating = RatingView(eval_set)
        self._views = (self.counting, self.classifying, self.comparing, self.rating)
        self.tabs = named(QTabBar(expanding=False), self.tr("Method"))
        self._stack = QStackedWidget()
        titles = (
            *(self.tr("Count operations"), self.tr("Classify errors")),
            *(self.tr("Compare versions"), self.tr("Rate blind")),
        )
        for each, title in zip(JudgingTab, titles, strict=True):
            self.tabs.addTab(title)
            self._stack.addWidget(self._views[each])
            key = QShortcut(QKeySequence(f"Ctrl+{each + 1}"), self)
            key.activated.connect(lambda each=each: self.tabs.setCurrentIndex(each))
            self.tabs.setTabToolTip(
                each, key.key().toString(QKeySequence.SequenceFormat.NativeText)
            )
        QShortcut(QKeySequence("Ctrl+W"), self).activated.connect(self.close)
        self.nothing = plain_label(
            self.tr(
                "There is no post-edited machine translation here yet.\nIt comes from confirmed "
                "segments that were filled by machine translation."
            ),
            quiet=True,
        )
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self.nothing)
        self.report = button(self.tr("Report…"), self._report)
        self.export = button(self.tr("Export tables…"), self._export)
        top = hbox((self.tabs, 1), self.report, self.export)
        self.setCentralWidget(boxed(vbox(top, (self._stack, 1))))
        only_rating = not eval_set.corpus.pairs and not eval_set.study
        self.tabs.setCurrentIndex(JudgingTab.RATING if only_rating else page)
        self._stack.setCurrentIndex(self.tabs.currentIndex())
        self.tabs.currentChanged.connect(guarded(self, self._enter))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            # Any wait for the first page then has this window behind it.
            QTimer.singleShot(0, self, guarded(self, self._enter))

    def _enter(self) -> None:
        page = self.tabs.currentIndex()
        if page != JudgingTab.RATING and not self._eval_set.corpus.pairs:
            self._stack.setCurrentWidget(self.nothing)
        else:
            self._stack.setCurrentIndex(page)
            self._views[page].enter()

    def _report(self) -> None:
        from catdesk.study.judging.report.contribution import as_document, results_of

        eval_set = self._eval_set
        if eval_set.study:
            actions.show_report(self, eval_set.path)
        elif results := run_with_progress(
            self, self.tr("Working out the report…"), lambda p: results_of(eval_set, p)
        ):
            show_document(self, as_document(eval_set, results), eval_set.path)

    def _export(self) -> None:
        from catdesk.study.exports.folder import ExportOptions, export_tables
        from catdesk.study.judging.report.contribution import results_of

        eval_set = self._eval_set
        if eval_set.study:
            actions.export_tables(self, eval_set.path)
            return
        question = self.tr("Tables for publication have no text and no names.")
        answers = (self.tr("With text"), self.tr("For publication"))
        public = choose(self, question, *answers, cancel=self.tr("Cancel"))
        place = None if public is None else choose_folder(self, self.tr("Where the tables go"))
        if place is None:
            return
        folder = free_path(place / f"{eval_set.title} tables")
        contents = ExportOptions(publication=bool(public))
        if run_with_progress(
            self,
            self.tr("Exporting…"),
            lambda p: export_tables(results_of(eval_set, p).tables, folder, contents),
        ):
            inform(self, self.tr("The export is in {0}").format(folder))
