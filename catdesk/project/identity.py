"""Telling a project that was moved from a copy of one.

Backups and memory entries belong to a UUID, so only one file may have it. Each project notes its
place in itself, and this computer notes it too. A file that turns up in another place was moved,
unless the file from the noted place can still be found: then it is a copy.
"""

import hashlib
import json
import os
import re
import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from catdesk.database import opened
from catdesk.errors import CatdeskError
from catdesk.files import MEGABYTE, write_file
from catdesk.folders import data_folder
from catdesk.project.schema import PROJECT, SUFFIX

_MOST_SEARCHED = 20_000
"""Entries of nearby folders that are looked at for a project's original."""
_UUID_ROW = re.compile(rb'uuid"([0-9a-f-]{36})"')


@dataclass(frozen=True, slots=True)
class FilePlace:
    """A file's path, and the numbers that it keeps when it is moved within a disk."""

    path: Path
    device: int
    inode: int

    @staticmethod
    def of(path: Path) -> "FilePlace":
        state = path.stat()
        return FilePlace(path.resolve(), state.st_dev, state.st_ino)

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "FilePlace":
        return FilePlace(Path(stored["path"]), stored["device"], stored["inode"])

    @property
    def stored(self) -> dict[str, Any]:
        return {"path": str(self.path), "device": self.device, "inode": self.inode}

    def is_same_file(self, other: "FilePlace") -> bool:
        # Some network file systems number no file.
        return self.inode != 0 and (self.device, self.inode) == (other.device, other.inode)


def identify(path: Path, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that a file must get as it is opened for writing; for a copy, a new UUID."""
    changes: dict[str, Any] = {}
    if _is_copy(path, settings["uuid"], settings.get("place")):
        # Stored with the first change. Until then, each opening must come to the same one.
        origin = f"{settings['uuid']} {digest(path)} {path.stat().st_ctime_ns}"
        changes = as_copy(settings, uuid.uuid5(uuid.NAMESPACE_OID, origin))
        if "place" not in settings:  # Under version 1, a copy's backups went among the original's.
            for backup in _backups_made_at(path, settings["uuid"]):
                with suppress(OSError):
                    backup.rename(backup_folder(changes["uuid"]) / backup.name)
    return changes | claim(path, changes.get("uuid", settings["uuid"]))


def as_copy(settings: Mapping[str, Any], new: uuid.UUID) -> dict[str, Any]:
    """The settings that make a copy a project of its own."""
    return {"uuid": str(new), "copied_from": [*settings.get("copied_from", ()), settings["uuid"]]}


def claim(path: Path, project_uuid: str) -> dict[str, Any]:
    """Note that this file is the project, and return the setting that says so in the file."""
    place = FilePlace.of(path).stored
    with suppress(CatdeskError, OSError):  # The note in the file will have to do.
        note = _note_of(digest(project_uuid))
        if _read_note(note) == FilePlace.from_stored(place):
            note.touch()
        else:
            write_file(note, json.dumps(place).encode())
    return {"place": place}


def owned_backup_folder(path: Path) -> Path | None:
    """Where the backups of the project at `path` are, however damaged the file is."""
    if not path.is_file():
        return None
    if found := _uuid_in(path):
        return None if _is_copy(path, found, None) else backup_folder(found)
    here = FilePlace.of(path)
    notes = sorted(data_folder("projects").glob("*.json"), key=os.path.getmtime, reverse=True)
    places = {note.stem: place for note in notes if (place := _read_note(note))}
    first_release = sorted(
        data_folder("backups").glob(f"*/{digest(path)}_*.backup"), key=lambda file: file.name
    )
    names = [
        *(name for name, place in places.items() if place.is_same_file(here)),
        *(name for name, place in places.items() if place.path == here.path),
        *(file.parent.name for file in reversed(first_release) if file.parent.name not in places),
    ]
    return data_folder("backups", names[0]) if names else None


def backup_folder(project_uuid: str) -> Path:
    return data_folder("backups", digest(project_uuid))


def digest(what: str | Path) -> str:
    """A short name for a UUID or a place, as the backups' folders and files have it."""
    text = os.path.normcase(what.resolve()) if isinstance(what, Path) else what
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]


def _is_copy(path: Path, project_uuid: str, stored: Mapping[str, Any] | None) -> bool:
    here, noted = FilePlace.of(path), None
    with suppress(OSError):
        noted = _read_note(_note_of(digest(project_uuid)))
    noted = noted or (FilePlace.from_stored(stored) if stored else None)
    if noted is None:
        return _is_copy_by_backups(here.path, project_uuid)
    if noted.is_same_file(here):
        return False
    if noted.path != here.path and _may_hold(noted.path, project_uuid):
        return True
    moved = (each for each in _projects_near(noted.path, here.path) if _inode(each) == noted.inode)
    return any(each != here.path and _may_hold(each, project_uuid) for each in moved)


def _is_copy_by_backups(path: Path, project_uuid: str) -> bool:
    """Version 1 noted no place, but its backups tell where it was opened first."""
    backups = []
    with suppress(OSError):
        backups = sorted(backup_folder(project_uuid).glob("*.backup"), key=os.path.getmtime)
    places = list(dict.fromkeys(backup.name.partition("_")[0] for backup in backups))
    earlier = places[: places.index(digest(path))] if digest(path) in places else places
    nearby = _projects_near(path) if earlier else ()
    return any(digest(each) in earlier and _uuid_in(each) == project_uuid for each in nearby)


def _backups_made_at(path: Path, project_uuid: str) -> list[Path]:
    return list(backup_folder(project_uuid).glob(f"{digest(path)}_*.backup"))


def _may_hold(path: Path, project_uuid: str) -> bool:
    """A file that is too damaged to tell is given the benefit of the doubt."""
    return bool(_inode(path) is not None and _uuid_in(path) in (project_uuid, None))


def _uuid_in(path: Path) -> str | None:
    with suppress(CatdeskError, sqlite3.Error, TypeError, ValueError), opened(path, PROJECT) as db:
        query = "SELECT value FROM settings WHERE key = 'uuid'"
        return str(json.loads(db.execute(query).fetchone()[0]))
    # The settings are among the first pages, and outlive most damage.
    with suppress(OSError), path.open("rb") as file:
        if found := _UUID_ROW.search(file.read(MEGABYTE)):
            return found[1].decode()
    return None


def _projects_near(*paths: Path) -> Iterator[Path]:
    """In these files' folders, in the folders within and beside those, and in the one above."""

    def entries(folder: Path, depth: int) -> Iterator[os.DirEntry[str]]:
        with suppress(OSError), os.scandir(folder) as found:
            for entry in found:
                yield entry
                if depth and not entry.name.startswith(".") and entry.is_dir():
                    yield from entries(Path(entry.path), depth - 1)

    folders = list(dict.fromkeys(path.parent for path in paths))
    scans = [(folder, depth) for depth in (0, 2) for folder in folders]
    # Looking into the home folder's own folders makes macOS ask for permission.
    scans += [(folder.parent, int(folder.parent != Path.home())) for folder in folders]
    suffixes = (SUFFIX, *(path.suffix.lower() for path in paths if path.suffix))
    for entry in islice((entry for scan in scans for entry in entries(*scan)), _MOST_SEARCHED):
        if entry.name.lower().endswith(suffixes):
            yield Path(entry.path)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _note_of(name: str) -> Path:
    return data_folder("projects") / f"{name}.json"


def _read_note(note: Path) -> FilePlace | None:
    try:
        return FilePlace.from_stored(json.loads(note.read_bytes()))
    except (OSError, ValueError, KeyError, TypeError):
        return None
