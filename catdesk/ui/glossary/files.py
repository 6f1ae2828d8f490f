"""Importing terms, after showing how the file was read, and exporting them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.memory.glossary.exchange import TBX_SUFFIXES, TermFile, read_terms, write_terms
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_file
from catdesk.ui.glossary.table import TermTable
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import named, vbox
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_REASONS_SHOWN = 500


def choose_and_import(parent: QWidget, editor: Editor) -> str:
    """This and the two below return what to tell the user; nothing if it was cancelled."""
    kinds = {tr("Glossaries"): (*TBX_SUFFIXES, *TABLE_SUFFIXES)}
    path = choose_file(parent, tr("Import terms"), kinds)
    return import_file(parent, editor, path) if path else ""


def import_file(parent: QWidget, editor: Editor, path: Path) -> str:
    project = editor.project
    work = TermWork(project, editor.segments)
    read = partial(read_terms, path, project.languages)
    found = run_with_progress(parent, tr("Reading {}…").format(path.name), read)
    if found is None or not answered(ImportPreview(parent, path.name, found, project.languages)):
        return ""
    imported = glossary_of(project).add(found.terms)
    work.updated(imported)
    counts = map(number, (imported, len(found.terms) - imported))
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
    """The dialog that shows a file's terms before they are imported."""

    def __init__(
        self, parent: QWidget, name: str, found: TermFile, languages: LanguagePair
    ) -> None:
        super().__init__(parent, tr("Import terms"), tr("Import"), (860, 520))
        self.table = TermTable(languages)
        self.table.show_terms(found.terms)
        summary = self.tr("Terms in {}: {}. Check that each language is in its own column.")
        column = vbox(plain_label(summary.format(name, number(len(found.terms)))), (self.table, 4))
        if found.skipped:
            title = self.tr("Entries left out: {}").format(number(len(found.skipped)))
            reasons = "\n".join(found.skipped[:_REASONS_SHOWN])
            box = named(QPlainTextEdit(reasons, readOnly=True, tabChangesFocus=True), title)
            column.addWidget(plain_label(title))
            column.addWidget(box, 1)
        self.lay_out(column)
