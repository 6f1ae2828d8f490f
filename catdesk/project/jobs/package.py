"""A Trados package as a job, and what the project keeps of it for the return package."""

import hashlib
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

from catdesk.errors import about
from catdesk.files import read_file, writing_to
from catdesk.formats.trados_package import TradosPackage
from catdesk.formats.units import NoTextError
from catdesk.outputs.record import note_original
from catdesk.progress import Progress
from catdesk.project.documents import Incoming
from catdesk.project.jobs.job import (
    ASK_FOR_MEMORY,
    Job,
    JobDocument,
    PackageShell,
    Resource,
    listed,
)
from catdesk.project.project import Project
from catdesk.project.segments import Document
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

_HEAD_BYTES = 4096
_PUT_PACKAGE = "INSERT INTO packages (id, name, sha256, member, data) VALUES (?, ?, ?, ?, ?)"
_PUT_FILE = "INSERT INTO package_files (package, document, member, data) VALUES (?, ?, ?, ?)"


def package_languages(path: Path) -> tuple[str, list[str]]:
    data = read_file(path)
    with about(path.name):
        package = TradosPackage(data)
    return package.source, package.targets


def read_package(path: Path, languages: LanguagePair, progress: Progress) -> Job:
    data = read_file(path)
    with about(path.name):
        package = TradosPackage(data)
        job = Job(package.languages_for(languages))
        if package.comment:
            job.remarks.append(f"The package says: {package.comment}")
        name, digest = Text.of(path.name).coded, hashlib.sha256(data).hexdigest()
        shell = PackageShell(name, digest, package.project_member, package.project_file, [])
        for work in package.work(job.languages.target):
            held = package.archive.bytes_of(work.member)
            twin = work.source_member
            sources = [(twin, package.archive.bytes_of(twin))] if twin else []
            try:
                incoming = Incoming.from_bytes(work.name, held, job.languages, progress)
            except NoTextError:
                shell.files.extend([(work.member, held), *sources])
                job.remarks.append(f"{work.name} has no text to translate, and goes back as it is.")
                continue
            incoming = replace(incoming, path=path.resolve())
            job.documents.append(JobDocument(incoming, shell, ((work.member, None), *sources)))
        if not job.documents:
            raise NoTextError("There is no text to translate in it.")
    note_original(path, data)
    _take_materials(job, package)
    return job


def store_packages(project: Project, placed: Sequence[tuple[Document, JobDocument]]) -> None:
    numbers: dict[str, int] = {}
    with project.reading() as db:
        (last,) = db.execute("SELECT ifnull(max(id), 0) FROM packages").fetchone()
    with project.together():
        for document, each in placed:
            if not (shell := each.package):
                continue
            if shell.sha256 not in numbers:
                number = numbers[shell.sha256] = last + len(numbers) + 1
                row = (number, shell.name, shell.sha256, shell.member, shell.project_file)
                project.writer.put(_PUT_PACKAGE, row)
                project.writer.put(_PUT_FILE, *((number, None, *file) for file in shell.files))
            number = numbers[shell.sha256]
            project.writer.put(_PUT_FILE, *((number, document.id, *file) for file in each.files))


def holds_package(db: sqlite3.Connection, path: Path) -> bool:
    digest = hashlib.sha256(read_file(path)).hexdigest()
    return bool(db.execute("SELECT 1 FROM packages WHERE sha256 = ?", [digest]).fetchall())


def _take_materials(job: Job, package: TradosPackage) -> None:
    def head(member: str) -> bytes:
        with package.archive.opened(member) as stream:
            return stream.read(_HEAD_BYTES)

    def unpack(member: str, folder: Path) -> Path:
        # Only its last part, and of that only what is a plain name on any system.
        name = PureWindowsPath(member).name[-100:]
        path = folder / "".join(c if c.isalnum() or c in " .-()" else "_" for c in name)
        with writing_to(path), package.archive.opened(member) as stream, path.open("xb") as file:
            file.writelines(iter(partial(stream.read, 1 << 20), b""))
        return path

    others = []
    for member in package.materials(job.languages.target):
        resource = Resource(PureWindowsPath(member).name, partial(unpack, member))
        if not job.take_material(resource, partial(head, member)):
            others.append(resource.name)
    for name in package.absent_memories(job.languages.target):
        job.remarks.append(f"The memory {name} is on a server, or was left out. {ASK_FOR_MEMORY}")
    for name in package.absent_termbases():
        job.lacks_termbase(name, "is on a server, or was left out")
    if others:
        job.remarks.append(
            f"For reference, the package also holds {listed(list(dict.fromkeys(others)))}. "
            "To see them, unpack a copy of it as a ZIP archive."
        )
