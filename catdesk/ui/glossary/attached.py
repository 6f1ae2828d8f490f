"""Attaching and making glossary files, and the dialog that lists a project's."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.editing.aids.terms import glossary_file_for
from catdesk.memory.glossary.store import SUFFIX, GlossaryFile
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.ui.attachments import AttachmentsDialog
from catdesk.ui.choosers import choose_files
from catdesk.ui.glossary.files import TERM_SUFFIXES
from catdesk.ui.outputs import choose_new_file
from catdesk.ui.widgets.messages import answered, choose, inform
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def attach_glossary(parent: QWidget, project: Project, file: Path) -> None:
    title, glossary = tr("Reading {}…").format(file.name), glossary_of(project)
    if read := run_with_progress(parent, title, partial(glossary_file_for, project, file)):
        (path, skipped), written = read, glossary.writable
        glossary.attach(path, writable=bool(written and written.path == path.resolve()))
        if skipped:
            told = tr("Entries of {} that were left out: {}. The first is {}")
            inform(parent, told.format(file.name, number(len(skipped)), skipped[0]))


def show_glossaries(parent: QWidget, project: Project) -> None:
    def attach() -> None:
        kinds = {tr("Glossaries"): (SUFFIX, *TERM_SUFFIXES)}
        for path in choose_files(dialog, tr("Attach a glossary"), kinds):
            attach_glossary(dialog, project, path)

    def create() -> None:
        proposed = project.path.with_suffix(SUFFIX)
        if path := choose_new_file(
            dialog, tr("New glossary"), {tr("Glossary"): [SUFFIX]}, proposed
        ):
            write_to(GlossaryFile.create(path, project.languages).path)

    def write_to(path: Path) -> None:
        glossary.attach(path, writable=True)
        question = tr("Also move the terms that only this project has ({}) to {}?")
        question = question.format(number(len(glossary.own)), path.stem)
        if (
            glossary.own
            and choose(dialog, question, tr("Move them"), cancel=tr("Only new ones")) == 0
        ):
            glossary.share_own()

    def size(file: GlossaryFile) -> int:
        return len(file.terms)

    glossary = glossary_of(project)
    glossary.refresh()
    dialog = AttachmentsDialog(parent, tr("Glossary files"), glossary, size)
    about = tr(
        "Terms come from this project and from these files, which other projects can use too. "
        "One of them can also be written to: it gets each term that you add."
    )
    dialog.set_up(about, attach, create, write_to)
    answered(dialog)
