"""The files that documents go back in: each under its own path, or in a return package."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from catdesk.project.segments import Document

Translate = Callable[[Document], bytes]


@dataclass(frozen=True, slots=True)
class Delivery:
    """One file of an export."""

    path: Path
    """Within the export's folder."""
    make: Callable[[Translate], bytes]


def deliveries_of(db: sqlite3.Connection, documents: Sequence[Document]) -> list[Delivery]:
    packages = dict(db.execute("SELECT document, package FROM package_files WHERE data IS NULL"))
    grouped: dict[int, dict[int, Document]] = {}
    for document in documents:
        if document.id in packages:
            grouped.setdefault(packages[document.id], {})[document.id] = document
    return [
        *(_loose(document) for document in documents if document.id not in packages),
        *(_packaged(db, number, own) for number, own in grouped.items()),
    ]


def _loose(document: Document) -> Delivery:
    return Delivery(_within(document.name), lambda translate: translate(document))


def _packaged(db: sqlite3.Connection, number: int, documents: dict[int, Document]) -> Delivery:
    from catdesk.formats.trados_package import RETURN_SUFFIX, return_package

    query = "SELECT name, member, data FROM packages WHERE id = ?"
    name, project_member, project_file = db.execute(query, [number]).fetchone()
    query = "SELECT document, member, data FROM package_files WHERE package = ? ORDER BY rowid"
    rows = [row for row in db.execute(query, [number]) if row[0] is None or row[0] in documents]

    def make(translate: Translate) -> bytes:
        files = {
            member: translate(documents[document]) if data is None else data
            for document, member, data in rows
        }
        return return_package(project_member, project_file, files)

    return Delivery(_within(name).with_suffix(RETURN_SUFFIX), make)


def _within(name: str) -> Path:
    """A project may have come from anyone, so its names are not trusted to stay in the folder."""
    parts = (part for part in PurePath(name).parts if not PurePath(part).anchor)
    return Path(*(part for part in parts if part.strip(". ")))
