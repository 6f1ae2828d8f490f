"""The log forms of a project or a trial, one at a time."""

from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from catdesk.progress import Progress
from catdesk.project.phases import Timing
from catdesk.study.data import Study, StudyKind
from catdesk.study.forms.form import PHASE_NAMES, TIMING_NAMES, LogForm, read_forms
from catdesk.study.forms.logbook import Logbook
from catdesk.study.forms.presenting import forms_document, write_forms_table
from catdesk.study.loading.any_file import load_study
from catdesk.study.presentation.html import render_for_print
from catdesk.study.presentation.wording import clock
from catdesk.ui.report.pdf import write_pdf
from catdesk.ui.report.phase_time import ask_phase_time
from catdesk.ui.report.print_view import side_list
from catdesk.ui.report.viewer import PrintViewDialog
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.messages import ask
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class FormsDialog(PrintViewDialog):
    """The dialog of log forms."""

    def __init__(self, parent: QWidget, path: Path, logbook: Logbook | None) -> None:
        super().__init__(parent, path)
        self.setWindowTitle(self.tr("Log forms"))
        self._logbook = logbook
        self._title = ""
        self._forms: list[LogForm] = []
        self._numbers: list[int] = []
        self.contents.currentRowChanged.connect(self._show_form)
        self.times = side_list(self.tr("Work done outside catdesk"))
        if logbook:
            self._offer_outside_work(logbook)
        name = self.tr("log forms")
        self.add_saving(
            self.tr("Save as &PDF…"), self.tr("PDF"), ".pdf", name, "log forms", self._write_pdf
        )
        for text, kind, suffix in (
            (self.tr("Save as &XLSX…"), self.tr("Excel workbook"), ".xlsx"),
            (self.tr("Save as CS&V…"), self.tr("CSV"), ".csv"),
        ):
            self.add_saving(
                text, kind, suffix, name, "log forms", lambda to: write_forms_table(self._forms, to)
            )

    def read(self) -> bool:
        """False if it was cancelled."""

        def work(progress: Progress) -> tuple[Study, list[LogForm]]:
            study = load_study(self.source)
            return study, read_forms(study, progress)

        found = run_with_progress(self.parentWidget(), self.tr("Reading the log…"), work)
        if found is None:
            return False
        study, self._forms = found
        self._title = study.title
        row = max(self.contents.currentRow(), 0)
        self.contents.clear()
        for form in self._forms:
            who = f"{form.translator}: " if study.origin is StudyKind.TRIAL else ""
            self.contents.addItem(f"{form.number}. {who}{form.text}")
        self.contents.setCurrentRow(row)
        return True

    @property
    def _form(self) -> LogForm:
        return self._forms[self.contents.currentRow()]

    def _offer_outside_work(self, logbook: Logbook) -> None:
        label = QLabel(self.tr("Work done &outside catdesk:"))
        label.setBuddy(self.times)
        add = button(self.tr("&Add time…"), lambda: self._add(logbook))
        remove = button(self.tr("&Remove"), lambda: self._remove(logbook))
        remove.setEnabled(False)
        self.times.currentRowChanged.connect(lambda row: remove.setEnabled(row >= 0))
        for widget in (label, self.times, add, remove):
            self.side.addWidget(widget)

    def _show_form(self, row: int) -> None:
        if row < 0:
            return
        self.paper.show_markup(render_for_print(forms_document(self._title, [self._form]), 1))
        times = self._logbook.times(self._form) if self._logbook else {}
        self._numbers = [key for key in times if times[key].timing is not Timing.MEASURED]
        self.times.clear()
        for spent in map(times.__getitem__, self._numbers):
            time = f"{clock(spent.duration_ms / 1000)}, {tr(TIMING_NAMES[spent.timing])}"
            self.times.addItem(f"{tr(PHASE_NAMES[spent.phase])}\n{time}")

    def _add(self, logbook: Logbook) -> None:
        if spent := ask_phase_time(self, logbook.clock, self._form.text):
            logbook.add(self._form, spent)
            self.read()

    def _remove(self, logbook: Logbook) -> None:
        if ask(self, self.tr("Take this time off the form?"), self.tr("Remove"), final=True):
            logbook.remove(self._numbers[self.times.currentRow()])
            self.read()

    def _write_pdf(self, path: Path) -> None:
        write_pdf(forms_document(self._title, self._forms), path)
