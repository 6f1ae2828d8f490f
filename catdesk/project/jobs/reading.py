"""Reading whatever a client has sent as one job, and putting its documents into a project."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import read_file
from catdesk.formats.declared import declared_language
from catdesk.formats.registry import BILINGUAL_SUFFIXES, SUFFIXES, read_document
from catdesk.progress import Progress, unwatched
from catdesk.project.documents import Incoming, add_documents
from catdesk.project.jobs.job import PACKAGE_SUFFIXES, Job, JobDocument
from catdesk.project.project import Project
from catdesk.project.schema import SUFFIX
from catdesk.project.segments import Document
from catdesk.text.languages import LanguagePair

JOB_SUFFIXES = (*SUFFIXES, *PACKAGE_SUFFIXES)


@dataclass(frozen=True, slots=True)
class StatedLanguages:
    """The languages that a job names itself."""

    source: str | None = None
    targets: tuple[str, ...] = ()
    """Only a package can have several."""

    @property
    def target(self) -> str | None:
        return self.targets[0] if len(self.targets) == 1 else None


def is_container(path: Path) -> bool:
    """Whether it holds documents, as a folder or a package does."""
    return path.is_dir() or path.suffix.lower() in PACKAGE_SUFFIXES


def project_beside(path: Path) -> Path:
    """The usual place for the project of a document, package or folder."""
    if path.is_dir():
        return path.resolve().parent / (path.resolve().name + SUFFIX)
    return path.with_suffix(SUFFIX)


def stated_languages(paths: Sequence[Path]) -> StatedLanguages:
    """Those of the first packages, OmegaT projects or bilingual files among these."""
    stated = StatedLanguages()
    for path in sorted(paths, key=lambda path: path.suffix.lower() not in PACKAGE_SUFFIXES):
        own = _stated_by(path)
        stated = StatedLanguages(stated.source or own.source, stated.targets or own.targets)
        if stated.source and stated.targets:
            break
    return stated


def read_job(paths: Sequence[Path], languages: LanguagePair, progress: Progress = unwatched) -> Job:
    """Changes no project, and may run on any thread.

    A document is named by its path within its folder or package. Where several things are given,
    or names would clash, the name of the folder or package comes before that.
    """
    paths = list({path.resolve(): path for path in paths}.values())
    namesakes = Counter(path.name.casefold() for path in paths)
    whole = Job(languages)
    for path in paths:
        if path.is_dir():
            from catdesk.project.jobs.folder import read_folder

            job = read_folder(path, whole.languages, progress)
        elif is_container(path):
            from catdesk.project.jobs.package import read_package

            job = read_package(path, whole.languages, progress)
            whole.languages = job.languages
        else:
            job = Job(languages, [JobDocument(Incoming.from_file(path, whole.languages, progress))])
        place = _telling_path(path, paths) if namesakes[path.name.casefold()] > 1 else None
        if is_container(path) and len(paths) > 1:
            job.documents = _under(place or Path(path.resolve().name), job.documents)
        elif place:
            job.documents = _under(place.parent, job.documents)
        whole.documents += job.documents
        whole.memories += job.memories
        whole.termbases += job.termbases
        whole.remarks += job.remarks
        whole.folder = whole.folder or job.folder
    return whole


def add_job_documents(project: Project, job: Job) -> list[Document]:
    """A folder's documents that the project has already are passed over."""
    documents = job.documents
    names = {document.name.casefold() for document in project.documents.values()}
    if clashing := [each for each in documents if each.incoming.name.casefold() in names]:
        first = clashing[0]
        container = job.folder or (first.incoming.path if first.package else None)
        with project.reading() as db:
            known = _originals(project, db)
        if container and all(each.incoming.path not in known for each in clashing):
            documents = _under(Path(container.name), documents)
        elif job.folder:
            documents = [d for d in documents if known.get(d.incoming.path) != d.incoming.data]
    if not documents:
        raise CatdeskError("The project has all of these documents already.")
    added = add_documents(project, [each.incoming for each in documents])
    if any(each.package for each in documents):
        from catdesk.project.jobs.package import store_packages

        store_packages(project, list(zip(added, documents, strict=True)))
    return added


def holds_job(path: Path, sent: Sequence[Path], source: str | None, target: str | None) -> bool:
    """Whether `path` is a project made of these very files, in the languages that are given."""

    def is_held(each: Path) -> bool:
        if each.is_dir():
            known = _originals(project, db).items()
            own = {p: data for p, data in known if p and p.is_relative_to(each.resolve())}
            return bool(own) and all(read_file(p) == data for p, data in own.items())
        if is_container(each):
            from catdesk.project.jobs.package import holds_package

            return holds_package(db, each)
        query = "SELECT 1 FROM originals WHERE name = ? AND data = ?"
        return bool(db.execute(query, [each.name, read_file(each)]).fetchall())

    with suppress(CatdeskError), Project(path, writable=False) as project, project.reading() as db:
        own = project.languages
        same_languages = LanguagePair(source or own.source, target or own.target) == own
        return same_languages and all(map(is_held, sent))
    return False


def _stated_by(path: Path) -> StatedLanguages:
    if path.is_dir():
        from catdesk.project.jobs.folder import omegat_settings

        if settings := omegat_settings(path):
            return _stated(settings.source_language, settings.target_language)
        from catdesk.project.jobs.folder import files_in

        for file in files_in(path):
            with suppress(CatdeskError):  # It is named when the folder is read.
                bilingual = file.suffix.lower() in BILINGUAL_SUFFIXES
                if bilingual and (stated := _stated_by(file)).targets:
                    return stated
        return StatedLanguages()
    if is_container(path):
        from catdesk.project.jobs.package import package_languages

        source, targets = package_languages(path)
        return StatedLanguages(source, tuple(targets))
    contents = read_document(path.name, read_file(path))
    return _stated(contents.source_language, contents.target_language)


def _stated(source: str | None, target: str | None) -> StatedLanguages:
    known = declared_language(target or "")
    return StatedLanguages(declared_language(source or ""), (known,) if known else ())


def _telling_path(path: Path, paths: Sequence[Path]) -> Path:
    """As much of the path as tells it from its namesakes."""
    alike = [each.resolve() for each in paths if each.name.casefold() == path.name.casefold()]
    with suppress(ValueError):  # on different Windows drives
        return path.resolve().relative_to(os.path.commonpath(alike))
    return Path(*path.resolve().parts[1:])


def _under(folder: Path, documents: list[JobDocument]) -> list[JobDocument]:
    return [
        replace(d, incoming=replace(d.incoming, name=(folder / d.incoming.name).as_posix()))
        for d in documents
    ]


def _originals(project: Project, db: sqlite3.Connection) -> dict[Path | None, bytes]:
    """The bytes of each document by the places where its file may be now."""
    query = """SELECT path, data FROM originals JOIN documents ON original = originals.id
        WHERE path IS NOT NULL AND NOT removed"""
    found: dict[Path | None, bytes] = {}
    for ways, data in db.execute(query):
        places = ((project.path.parent / way).resolve() for way in json.loads(ways))
        found |= {place: data for place in places if place.exists()}
    return found
