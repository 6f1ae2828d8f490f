"""Adding documents to the project, and removing or purging one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from catdesk.editing.jobs.taking import JobMaterials, add_job, import_materials
from catdesk.errors import CatdeskError
from catdesk.memory.schema import SUFFIX as MEMORY_SUFFIX
from catdesk.progress import Progress
from catdesk.project.documents import remove_document
from catdesk.project.glossary import GLOSSARIES
from catdesk.project.jobs.job import Job
from catdesk.project.jobs.reading import JOB_SUFFIXES, is_container, read_job
from catdesk.project.privacy import FormerSource, former_sources, purge
from catdesk.project.revision import namesakes
from catdesk.project.schema import SUFFIX
from catdesk.ui.choosers import choose_files
from catdesk.ui.commands import Menu
from catdesk.ui.editor.revision import revise
from catdesk.ui.memory.files import MemoryFiles
from catdesk.ui.new_project import show_remarks
from catdesk.ui.study_tools import STUDY_SUFFIXES
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import FormDialog, confirm_erasure
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.widgets.messages import choose, reporting
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import FileDropFilter
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress, waiting


def install(parts: WindowParts) -> None:
    editor, project, commands = parts.session.editor, parts.session.project, parts.commands

    def add() -> None:
        _add(
            parts, choose_files(parts.window, tr("Add documents"), {tr("Documents"): JOB_SUFFIXES})
        )

    def take_dropped(paths: list[Path]) -> None:
        with reporting(parts.window):
            _add(parts, [path for path in paths if not _taken_otherwise(parts, path)])

    def remove() -> None:
        if editor.active is None:
            return
        if len(project.documents) == 1:
            raise CatdeskError(tr("This is the project's only document. Add another first."))
        document = project.documents[editor.active.document]
        question = tr(
            "Remove {} from the project? It stays in the project file, with its targets under "
            "Removed targets, unless you purge it."
        ).format(document.name)
        answer = choose(parts.window, question, tr("Remove"), tr("Purge…"), cancel=tr("Cancel"))
        if answer is None or (answer == 1 and not _may_purge(parts, document.name)):
            return
        with editor.undo_steps.rearranging():
            remove_document(project, document.id)
        if answer == 1:
            _purge(parts, [s for s in former_sources(project) if s.document == document.id])

    def purge_former() -> None:
        kinds = {True: tr("{}, removed"), False: tr("{}, earlier sources")}
        names = {s: kinds[s.whole_document].format(s.name) for s in former_sources(project)}
        if not names:
            raise CatdeskError(tr("The project holds no removed document or replaced source."))
        dialog, choice = FormDialog(parts.window, tr("Purge"), tr("Purge…")), Choice(names)
        dialog.form.addRow(tr("&Document"), choice)
        if dialog.ask(lambda: None) and _may_purge(parts, names[source := choice.value]):
            _purge(parts, [source])

    def list_documents() -> None:
        documents.clear()
        for document in project.documents.values():
            documents.addAction(plain_caption(document.name), partial(go_to, document.id))

    def go_to(document: int) -> None:
        editor.enter(
            next(segment.id for segment in project.segments if segment.document == document)
        )

    commands.add("add_documents", Menu.FILE, tr("Add &documents…"), add, "Ctrl+Shift+O")
    commands.add("remove_document", Menu.FILE, tr("Remo&ve this document…"), remove)
    commands.add("purge", Menu.FILE, tr("Purge a &former document…"), purge_former)
    documents = commands.menus[Menu.FILE].addMenu(tr("&Go to document"))
    documents.aboutToShow.connect(list_documents)
    FileDropFilter(parts.window, take_dropped)


def _may_purge(parts: WindowParts, name: str) -> bool:
    question = tr(
        "Erase {} for good, with its translations? The project's backups go too. "
        "Entries in memories stay."
    )
    return confirm_erasure(parts.window, question.format(name), tr("Purge"))


def _purge(parts: WindowParts, sources: list[FormerSource]) -> None:
    purge(parts.session.project, sources, waiting(parts.window, tr("Erasing…")))
    parts.say(tr("Purged from the project and its backups."))


def _taken_otherwise(parts: WindowParts, path: Path) -> bool:
    """Use a dropped file that is no document: another job, a memory or a glossary."""
    suffix, session = path.suffix.lower(), parts.session
    if suffix in (SUFFIX, *STUDY_SUFFIXES) or is_container(path):
        parts.open_file(path)
    elif suffix in (MEMORY_SUFFIX, ".tmx", ".sdltm"):
        MemoryFiles(parts.window, session.editor, session.memories, parts.say).attach_file(path)
    elif suffix == GLOSSARIES.suffix:
        from catdesk.ui.glossary.attached import attach_glossary

        attach_glossary(parts.window, session.project, path)
        parts.say(tr("{} is attached.").format(path.name))
    elif suffix in (".tbx", ".xml", ".csv", ".tsv"):
        from catdesk.ui.glossary.files import import_file

        parts.say(import_file(parts.window, session.editor, path))
    else:
        return False
    return True


def _add(parts: WindowParts, paths: Sequence[Path]) -> None:
    """A file with the name of one of the project's documents is offered as its revision."""
    project = parts.session.project
    new = [path for path in paths if not namesakes(project, path)]

    def read(progress: Progress) -> tuple[Job, JobMaterials]:
        job = read_job(new, project.languages, progress)
        return job, import_materials(project.path, job, progress)

    if new and (taken := run_with_progress(parts.window, tr("Reading…"), read)):
        with parts.session.editor.undo_steps.rearranging():
            added = add_job(parts.session, *taken)
        parts.session.editor.enter(
            next(s.id for s in project.segments if s.document == added[0].id)
        )
        parts.say(tr("Added {}.").format(", ".join(document.name for document in added)))
        show_remarks(parts.window, taken[1].remarks)
    for path in paths:
        if path not in new:
            revise(parts, path)
