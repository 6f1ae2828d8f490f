"""Taking a job on: its documents, and its memories and terms for this project alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from catdesk.errors import CatdeskError
from catdesk.files import free_path, replacing
from catdesk.memory.glossary.terms import Term, TermError
from catdesk.memory.schema import SUFFIX
from catdesk.memory.store import Memory
from catdesk.progress import Progress, unwatched
from catdesk.project.attachments import MEMORIES, PENALTIES
from catdesk.project.export import EXPORT_FOLDER
from catdesk.project.jobs.job import Job, Resource, listed
from catdesk.project.jobs.reading import add_job_documents
from catdesk.project.project import Project
from catdesk.project.segments import Document
from catdesk.text.languages import LanguagePair

# Most jobs have no client, memory or terms, so the code for those is loaded where it is used.
if TYPE_CHECKING:
    from catdesk.editing.jobs.clients import Client
    from catdesk.editing.session import Session


@dataclass(slots=True)
class JobMaterials:
    """A job's memories, imported into new files beside the project, and its terms."""

    memories: dict[int, Path] = field(default_factory=dict)
    """One for each penalty."""
    terms: list[Term] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def create_job(
    path: Path, job: Job, client: "Client | None" = None, progress: Progress = unwatched
) -> list[str]:
    """Write a new project, whole or not at all. Returns what the translator must be told."""
    materials = import_materials(path, job, progress)
    with (
        _undone_on_failure(materials),
        replacing(path) as draft,
        Project.create(draft, job.languages) as project,
    ):
        add_job_documents(project, job)
        for memory in _put_in(project, materials):
            attached = MEMORIES.joined(project, MEMORIES.read(project), memory, writable=False)
            MEMORIES.store(project, attached)
        if client:
            from catdesk.editing.jobs.materials import equip

            equip(project, client)
        if job.folder:
            beside = job.folder.parent / f"{job.folder.name} {job.languages.target}"
            project.set_setting(EXPORT_FOLDER, str(beside))
    return materials.remarks


def add_job(session: "Session", job: Job, materials: JobMaterials) -> list[Document]:
    with _undone_on_failure(materials):
        added = add_job_documents(session.project, job)
    for memory in _put_in(session.project, materials):
        session.memories.attach(memory)
    return added


def _put_in(project: Project, materials: JobMaterials) -> list[Path]:
    """Keep the terms and the penalties. Returns the memories to attach."""
    if materials.terms:
        from catdesk.project.glossary import glossary_of

        glossary_of(project).add_own(materials.terms)
    if less := {Memory(path).uuid: each for each, path in materials.memories.items() if each}:
        project.set_setting(PENALTIES, project.setting(PENALTIES, {}) | less)
    return [path for _, path in sorted(materials.memories.items())]


def import_materials(project: Path, job: Job, progress: Progress = unwatched) -> JobMaterials:
    """On any thread. What cannot be read is named in the remarks, and stops nothing."""
    materials = JobMaterials()
    details: list[str] = []

    def import_memory_of(resource: Resource, file: Path) -> int:
        memory = _memory_for(project, resource.penalty, materials)
        from catdesk.memory.exchange import import_memory

        result = import_memory(memory, file, job.languages, progress)
        if result.damaged:
            details.append(f"{resource.name}: Damaged units left out: {len(result.damaged):,}.")
        return result.imported

    def import_terms_of(resource: Resource, file: Path) -> int:
        if resource.omegat_glossary:
            terms = list(_omegat_terms(file, job.languages))
        else:
            from catdesk.memory.glossary.exchange import read_terms

            read = read_terms(file, job.languages, progress)
            terms, skipped = read.terms, read.skipped
            details.extend(read.remarks)
            if skipped:
                details.append(f"Entries left out: {len(skipped):,}. The first: {skipped[0]}")
        materials.terms += terms
        return len({term.pair for term in terms})

    with _undone_on_failure(materials):
        materials.remarks += _imported("Memory units attached", job.memories, import_memory_of)
        materials.remarks += _imported("Terms imported", job.termbases, import_terms_of)
    for penalty, memory in list(materials.memories.items()):
        if not memory.exists() or not Memory(memory).count():
            materials.memories.pop(penalty).unlink(missing_ok=True)
    materials.remarks += [*job.remarks, *details]
    return materials


def _imported(
    title: str, resources: list[Resource], take: Callable[[Resource, Path], int]
) -> list[str]:
    """Take each, and say how many entries that gave and which ones failed."""
    total, names, problems = 0, [], []
    for resource in resources:
        try:
            with TemporaryDirectory() as folder:
                count = take(resource, resource.fetch(Path(folder)))
        except CatdeskError as error:
            named = str(error).startswith(resource.name)
            problems.append(f"Left out: {error}" if named else f"Left out {resource.name}: {error}")
        else:
            total += count
            names += [resource.name] if count else []
    return [f"{title}: {total:,}, from {listed(names)}.", *problems] if total else problems


def _omegat_terms(path: Path, languages: LanguagePair) -> Iterator[Term]:
    from catdesk.formats.omegat import read_glossary

    for source, target, note in read_glossary(path, languages):
        with suppress(TermError):  # OmegaT allows a line that is only a note.
            yield Term.typed(source, target, note=note)


def _memory_for(project: Path, penalty: int, materials: JobMaterials) -> Path:
    """Never a file that was there before, which may be another client's."""
    name = f"{project.stem} reference" + (f" less {penalty}" if penalty else "")
    return materials.memories.setdefault(penalty, free_path(project.with_name(name + SUFFIX)))


@contextmanager
def _undone_on_failure(materials: JobMaterials) -> Iterator[None]:
    try:
        yield
    except BaseException:
        for memory in materials.memories.values():
            memory.unlink(missing_ok=True)
        raise
