"""A few rotating copies of each project, in the user's data folder."""

import shutil
import threading
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from catdesk.database import copy_database, damaged, is_intact, opened
from catdesk.files import free_path
from catdesk.project.identity import backup_folder, digest, owned_backup_folder
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT

KEPT = 5

_BACKING_UP = threading.Lock()
"""So that a backup that was begun before an erasure cannot outlive it."""


@dataclass(frozen=True, slots=True)
class Backup:
    """A copy of a project as it was at one time."""

    path: Path
    made: datetime


def back_up(project: Project) -> None:
    """Copy the project, unless it is damaged: a bad copy must not push out a good one."""
    with _BACKING_UP, project.reading() as db:
        if not is_intact(db):
            raise damaged(project.path)
        folder = backup_folder(project.uuid)
        copy_database(db, folder / f"{digest(project.path)}_{time.time_ns()}.backup")
        for old in _backups_in(folder)[KEPT:]:
            old.path.unlink(missing_ok=True)


def backups_of(path: Path) -> list[Backup]:
    """Newest first, wherever the project stood when they were made."""
    folder = owned_backup_folder(path)
    return _backups_in(folder) if folder else []


def restore(backup: Backup, damaged_path: Path) -> Path:
    """As a project of its own, beside the damaged one."""
    path = free_path(damaged_path.with_stem(f"{damaged_path.stem} restored"))
    with opened(backup.path, PROJECT) as db:
        copy_database(db, path)
    Project(path, trial=True, is_copy=True).close()
    return path


def erase_backups(project_uuid: str) -> None:
    """Delete every copy of a project, unfinished ones too."""
    with _BACKING_UP:
        shutil.rmtree(backup_folder(project_uuid))


def _backups_in(folder: Path) -> list[Backup]:
    found = [
        Backup(file, datetime.fromtimestamp(int(file.stem.rpartition("_")[2]) / 1e9))
        for file in folder.glob("*.backup")
    ]
    return sorted(found, key=lambda backup: backup.made, reverse=True)
