"""Importing terms, after showing how the file was read, and exporting them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.memory.glossary.exchange import TERMBASE_SUFFIXES, TermFile, read_terms, write_terms
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_file
from catdesk.ui.glossary.table import TermTable
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_caption, plain_label
from catdesk.ui.widgets.layouts import named
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

TERM_SUFFIXES = (*TERMBASE_SUFFIXES, *TABLE_SUFFIXES)
_REASONS_SHOWN = 500
_STATUSES_SHOWN = 6


def choose_and_import(parent: QWidget, editor: Editor) -> str:
    """This and the two below return what to tell the user; nothing if it was cancelled."""
    kinds = {tr("Glossaries"): TERM_SUFFIXES}
    path = choose_file(parent, tr("Import terms"), kinds)
    return import_file(parent, editor, path) if path else ""


def import_file(parent: QWidget, editor: Editor, path: Path) -> str:
    project = editor.project
    work = TermWork(project, editor.segments)
    read = partial(read_terms, path, project.languages, asking=True)
    found = run_with_progress(parent, tr("Reading {}…").format(path.name), read)
    if found is None:
        return ""
    preview = ImportPreview(parent, path.name, found, project.languages)
    if not answered(preview):
        return ""
    imported = glossary_of(project).add(preview.terms)
    work.updated(imported)
    counts = map(number, (imported, len(preview.terms) - imported))
    return tr("Terms imported: {}. Already there: {}.").format(*counts)


def choose_and_export(parent: QWidget, project: Project) -> str:
    terms = glossary_of(project).current.terms
    if not terms:
        raise CatdeskError(tr("The glossary is empty, so there is nothing to export."))
    kinds = {"TBX": [".tbx"], "CSV": [".csv"], "Excel": [".xlsx"]}
    proposed = project.path.with_name(tr("{} glossary").format(project.path.stem))
    saved = save_output(
        parent,
        tr("Export terms"),
        kinds,
        proposed,
        "glossary",
        lambda draft, _: write_terms(draft, terms, project.languages),
        project.path,
    )
    told = tr("Terms written to {}: {}.")
    return told.format(saved.path.name, number(len(terms))) if saved else ""


class ImportPreview(Dialog):
    """Shows how a glossary file was read, and asks about statuses that are not known."""

    def __init__(
        self, parent: QWidget, name: str, found: TermFile, languages: LanguagePair
    ) -> None:
        super().__init__(parent, tr("Import terms"), tr("Import"), (860, 560))
        self._name, self._found = name, found
        self.table = TermTable(languages)
        self._summary, self._left_out = plain_label(""), plain_label("")
        self._reasons = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._reasons.setMaximumHeight(110)
        self.approvals: dict[str, QCheckBox] = {}
        for status, count in found.unsettled.most_common(_STATUSES_SHOWN):
            text = tr("Take the status “{}” as approved ({})").format(status[:60], number(count))
            self.approvals[status] = check_box(plain_caption(text), False)
            self.approvals[status].toggled.connect(self._show_terms)
        self.lay_out(
            self._summary,
            (self.table, 1),
            self._left_out,
            named(self._reasons, tr("Entries left out")),
            *self.approvals.values(),
        )
        self._show_terms()

    def _show_terms(self) -> None:
        ticked = [status for status, box in self.approvals.items() if box.isChecked()]
        found = replace(self._found, approved=ticked)
        self.terms, skipped = found.terms, found.skipped
        self.table.show_terms(self.terms)
        summary = tr("Terms in {}: {}. Check that each language is in its own column.")
        summary = summary.format(self._name, number(len(self.terms)))
        self._summary.setText("\n".join([summary, *found.remarks[:_STATUSES_SHOWN]]))
        self._left_out.setText(tr("Entries left out: {}").format(number(len(skipped))))
        self._reasons.setPlainText("\n".join(skipped[:_REASONS_SHOWN]))
        for part in (self._left_out, self._reasons):
            part.setVisible(bool(skipped or self.approvals))
        self.ok.setEnabled(bool(self.terms))
