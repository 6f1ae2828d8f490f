"""Choosing what an analyst gets, and where."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from catdesk.errors import Cancelled
from catdesk.files import free_path
from catdesk.study.data import Study, StudyKind
from catdesk.study.exports.folder import ExportOptions, export_study
from catdesk.ui.choosers import choose_folder
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import inform
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class TablesExportDialog(Dialog):
    """The dialog that exports a study's tables."""

    def __init__(self, parent: QWidget, study: Study, baseline: str | None = None) -> None:
        super().__init__(parent, tr("Export tables for analysis"), tr("&Export…"))
        self._study, self._baseline = study, baseline
        self.csv = check_box(self.tr("CS&V files, with a script for R"), True)
        self.xlsx = check_box(self.tr("One Excel &workbook"), True)
        self.translog = QCheckBox(self.tr("A &Translog-II log for each text"))
        self.publication = QCheckBox(self.tr("For &publication: no text, names of texts or dates"))
        about = self.tr("The tables go into a new folder, with a dictionary of their columns.")
        for box in (self.csv, self.xlsx, self.translog, self.publication):
            box.toggled.connect(self._check)
        self.lay_out(plain_label(about), self.csv, self.xlsx, self.translog, 10, self.publication)
        self._check()

    @property
    def contents(self) -> ExportOptions:
        translog = self.translog.isEnabled() and self.translog.isChecked()
        formats = (self.csv.isChecked(), self.xlsx.isChecked(), translog)
        return ExportOptions(*formats, self.publication.isChecked())

    def apply(self) -> None:
        if (place := choose_folder(self, self.tr("Where the new folder goes"))) is None:
            raise Cancelled
        folder = free_path(place / f"{self._study.path.stem} tables")
        export = partial(export_study, self._study, folder, self.contents, self._baseline)
        if not run_with_progress(self, self.tr("Exporting…"), export):
            raise Cancelled
        inform(self, self.tr("The export is in {0}").format(folder))

    def _check(self) -> None:
        has_log = self._study.origin is not StudyKind.TABLE
        self.translog.setEnabled(has_log and not self.publication.isChecked())
        contents = self.contents
        self.ok.setEnabled(contents.csv or contents.xlsx or contents.translog)
