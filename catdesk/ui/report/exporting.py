"""Choosing what an analyst gets, and where."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from catdesk.files import free_path
from catdesk.study.data import Study, StudyKind
from catdesk.study.exports.folder import ExportOptions, export_study
from catdesk.ui.choosers import choose_folder
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import inform, reporting
from catdesk.ui.work import run_with_progress


class TablesExportDialog(QDialog):
    def __init__(self, parent: QWidget, study: Study, baseline: str | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Export tables for analysis"))
        self._study, self._baseline = study, baseline
        self.csv = QCheckBox(self.tr("CS&V files, with a script for R"))
        self.xlsx = QCheckBox(self.tr("One Excel &workbook"))
        self.csv.setChecked(True)
        self.xlsx.setChecked(True)
        self.translog = QCheckBox(self.tr("A &Translog-II log for each text"))
        self.publication = QCheckBox(self.tr("For &publication: no text, names of texts or dates"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._export = buttons.addButton(
            self.tr("&Export…"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        column = QVBoxLayout(self)
        about = self.tr("The tables go into a new folder, with a dictionary of their columns.")
        column.addWidget(plain_label(about))
        for box in (self.csv, self.xlsx, self.translog, self.publication):
            box.toggled.connect(self._check)
            column.addWidget(box)
        column.insertSpacing(column.indexOf(self.publication), 10)
        column.addSpacing(10)
        column.addWidget(buttons)
        self._check()

    @property
    def contents(self) -> ExportOptions:
        translog = self.translog.isEnabled() and self.translog.isChecked()
        formats = (self.csv.isChecked(), self.xlsx.isChecked(), translog)
        return ExportOptions(*formats, self.publication.isChecked())

    def accept(self) -> None:
        place = choose_folder(self, self.tr("Where the new folder goes"))
        if place is None:
            return
        folder, contents = free_path(place / f"{self._study.path.stem} tables"), self.contents
        with reporting(self):
            if run_with_progress(
                self,
                self.tr("Exporting…"),
                lambda progress: export_study(
                    self._study, folder, contents, self._baseline, progress
                ),
            ):
                inform(self, self.tr("The export is in {0}").format(folder))
                super().accept()

    def _check(self) -> None:
        has_log = self._study.origin is not StudyKind.TABLE
        self.translog.setEnabled(has_log and not self.publication.isChecked())
        contents = self.contents
        self._export.setEnabled(contents.csv or contents.xlsx or contents.translog)
