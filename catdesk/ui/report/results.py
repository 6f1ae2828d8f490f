"""A study's report, with the choice of its baseline and costs."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from catdesk.progress import Progress
from catdesk.study.data import Costs, Study
from catdesk.study.report.building import Report, make_report
from catdesk.ui.report.costs import CostsDialog
from catdesk.ui.report.exporting import TablesExportDialog
from catdesk.ui.report.viewer import DocumentDialog
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.messages import answered, guarded
from catdesk.ui.work import run_with_progress


class ReportDialog(DocumentDialog):
    """The dialog with a study's report."""

    def __init__(
        self, parent: QWidget, study: Study, keep_costs: Callable[[Costs | None], None] | None
    ) -> None:
        super().__init__(parent, study.path)
        self._study, self._keep_costs = study, keep_costs
        self._report: Report | None = None
        self.baseline = QComboBox()
        self.baseline.activated.connect(guarded(self, self.compute))
        self._label = QLabel(self.tr("Compare &with:"))
        self._label.setBuddy(self.baseline)
        for widget in (
            self._label,
            self.baseline,
            button(self.tr("C&osts…"), self._change_costs),
            button(self.tr("E&xport tables…"), self._export),
        ):
            self.side.addWidget(widget)

    def compute(self) -> bool:
        """False if it was cancelled."""

        before, baseline = self._report, self.baseline.currentText()

        def work(progress: Progress) -> Report:
            if before:
                return before.revised(baseline, self._study.costs)
            return make_report(self._study, progress=progress)

        self.baseline.setCurrentIndex(0)
        report = run_with_progress(self.parentWidget(), self.tr("Working out the report…"), work)
        if report is None or not self.present(report.document):
            return False
        self._report, analysis = report, report.analysis
        self.baseline.clear()
        self.baseline.addItems(analysis.conditions)
        for widget in (self._label, self.baseline):
            widget.setVisible(len(analysis.conditions) > 1)
        return True

    def _change_costs(self) -> None:
        assert self._report
        analysis = self._report.analysis
        names = [*analysis.conditions, *(each.name for each in self._study.conditions)]
        dialog = CostsDialog(self, self._study, list(dict.fromkeys(names)))
        if answered(dialog):
            self._study = replace(self._study, costs=dialog.costs)
            if self._keep_costs:
                self._keep_costs(self._study.costs)
            self.compute()

    def _export(self) -> None:
        answered(TablesExportDialog(self, self._study, self.baseline.currentText() or None))
