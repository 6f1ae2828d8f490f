"""A folder of documents, or an OmegaT project, as a job. Nothing in it is changed."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import read_file
from catdesk.formats.omegat import SETTINGS_FILE, OmegatProject, penalty_of
from catdesk.formats.registry import SUFFIXES
from catdesk.memory.exchange import IMPORT_SUFFIXES
from catdesk.progress import Progress
from catdesk.project.documents import Incoming
from catdesk.project.glossary import GLOSSARIES
from catdesk.project.jobs.job import (
    ASK_FOR_MEMORY,
    Job,
    JobDocument,
    Resource,
    listed,
)
from catdesk.project.jobs.omegat_work import OmegatWork
from catdesk.text.languages import LanguagePair

MAX_FILES = 20_000
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_OUR_SUFFIXES = (".catdesk", ".catmem", GLOSSARIES.suffix, ".lock")
_OWN_GLOSSARIES = (".txt", ".tab", ".utf8", ".tsv")


def omegat_settings(folder: Path) -> OmegatProject | None:
    return OmegatProject.read(folder) if (folder / SETTINGS_FILE).is_file() else None


def files_in(folder: Path) -> list[Path]:
    """In the order of their paths, without hidden files, or links that lead out of the folder."""

    def refuse(error: OSError) -> None:
        raise CatdeskError(f"{error.filename} cannot be read: {error.strerror}.") from error

    def is_wanted(name: str) -> bool:
        return not name.startswith((".", "~$")) and name.lower() not in _LITTER

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse) if folder.is_dir() else ():
        folders[:] = filter(is_wanted, folders)
        found += (Path(parent, name) for name in names if is_wanted(name))
        if len(found) > MAX_FILES:
            raise CatdeskError(
                f"{folder.name} holds more than {MAX_FILES:,} files. Choose a folder within it."
            )
    files = (path for path in found if path.is_file() and _is_within(path, folder))
    return sorted(files, key=lambda path: [part.casefold() for part in path.parts])


def read_folder(folder: Path, languages: LanguagePair, progress: Progress) -> Job:
    folder = folder.resolve()
    job = Job(languages, folder=folder)
    if settings := omegat_settings(folder):
        _read_omegat(job, folder, settings, progress)
    else:
        files = [
            path
            for path in files_in(folder)
            if path.suffix.lower() not in _OUR_SUFFIXES
            and not job.take_material(_resource(path), partial(_head, path))
        ]
        _read_documents(job, folder, files, progress)
    if not job.documents:
        reasons = "".join(f" {remark}" for remark in job.remarks[:3])
        raise CatdeskError(f"{folder.name}: There is no document to translate in it.{reasons}")
    return job


def _read_documents(
    job: Job,
    root: Path,
    files: list[Path],
    progress: Progress,
    adapt: Callable[[Incoming], Incoming] = lambda incoming: incoming,
) -> None:
    others = []
    for done, path in enumerate(files):
        progress(done, len(files))
        name = path.relative_to(root).as_posix()
        if path.suffix.lower() not in SUFFIXES:
            others.append(name)
            continue
        try:
            incoming = Incoming.from_bytes(name, read_file(path), job.languages)
        except CatdeskError as error:
            job.remarks.append(f"Left out {error}")
        else:
            job.documents.append(JobDocument(adapt(replace(incoming, path=path))))
    if others:
        job.remarks.append(f"Left out, as no documents that catdesk reads: {listed(others)}.")


def _read_omegat(job: Job, folder: Path, settings: OmegatProject, progress: Progress) -> None:
    """Settings that name a place outside the folder could reach another client's files."""
    if not _is_within(settings.sources, folder):
        raise CatdeskError(
            f"{folder.name}: Its sources are outside it, in {settings.sources}. "
            "Copy them into a folder named source within it, and set that in OmegaT."
        )

    def own_files(place: Path, suffixes: tuple[str, ...], advice: str) -> Iterator[Path]:
        if not _is_within(place, folder):
            job.remarks.append(f"Left out {place}, which is outside the project. {advice}")
            return
        for path in [place] if place.is_file() else files_in(place):
            if path.suffix.lower() in suffixes:
                yield path
            else:
                job.remarks.append(f"Left out {path.name}, which catdesk does not read. {advice}")

    saved = list(own_files(settings.work, IMPORT_SUFFIXES, ASK_FOR_MEMORY))
    job.memories += map(_resource, saved)
    by_folder: dict[str, list[Path]] = {"enforce": [], "auto": []}
    for path in own_files(settings.memories, IMPORT_SUFFIXES, ASK_FOR_MEMORY):
        within = path.relative_to(settings.memories)
        job.memories.append(_resource(path, penalty_of(within)))
        by_folder.get(within.parts[0] if within.parts else "", []).append(path)
    advice = "Import it into the glossary if it belongs to this job."
    glossaries = [settings.glossaries]
    if not _is_within(settings.own_glossary, settings.glossaries):
        glossaries.append(settings.own_glossary)
    for place in glossaries:
        for path in own_files(place, (*_OWN_GLOSSARIES, ".csv", ".tbx"), advice):
            own = path.suffix.lower() in _OWN_GLOSSARIES
            job.termbases.append(replace(_resource(path), omegat_glossary=own))

    work = OmegatWork(job.languages, by_sentence=settings.by_sentence)
    for path in (*by_folder["enforce"], *saved, *by_folder["auto"]):
        with suppress(CatdeskError):  # It is named when it is to be attached.
            work.read(path)
    root = settings.sources.resolve()
    files = [p for p in files_in(root) if not settings.excludes(p.relative_to(root).as_posix())]
    _read_documents(job, root, files, progress, work.applied)


def _resource(path: Path, penalty: int = 0) -> Resource:
    return Resource(path.name, lambda _folder: path, penalty)


def _head(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(4096)
    return b""


def _is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
