"""The memory and glossary files that a project uses, as its settings remember them."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from catdesk.errors import CatdeskError
from catdesk.folders import data_folder
from catdesk.formats.tmx.languages import serves
from catdesk.memory.schema import SUFFIX as MEMORY_SUFFIX
from catdesk.memory.store import Memory
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair

CLIENT = "client"
"""The setting with the id of a project's client."""
PENALTIES = "memory_penalties"
"""The setting that says, by a memory's UUID, what comes off the percentage of its matches."""


class SharedFile(Protocol):
    """A memory or glossary, which several projects can use at once."""

    path: Path
    uuid: str
    languages: LanguagePair


File = TypeVar("File", bound=SharedFile)


@dataclass(frozen=True, slots=True)
class Attachment(Generic[File]):
    """A shared file that a project uses."""

    path: Path
    uuid: str
    """Another file that comes to have the same path, perhaps another client's, is not used."""
    writable: bool
    file: File | None
    fault: str = ""
    """Why there is no `file`."""


@dataclass(frozen=True, slots=True)
class AttachmentKind(Generic[File]):
    """One kind of shared file, and a project's list of them. At most one is writable."""

    setting: str
    noun: str
    suffix: str
    open: Callable[[Path], File]

    def read(self, project: Project) -> list[Attachment[File]]:
        return [self._opened(project, stored) for stored in project.setting(self.setting, [])]

    def store(self, project: Project, attachments: Sequence[Attachment[File]]) -> None:
        project.set_setting(self.setting, [_stored(project, each) for each in attachments])

    def joined(
        self,
        project: Project,
        attachments: Sequence[Attachment[File]],
        path: Path,
        *,
        writable: bool,
    ) -> list[Attachment[File]]:
        """With this file too, in its old place if it had one."""
        file = self.open(path.resolve())
        refuse_other_clients(file.path, project.setting(CLIENT))
        if not serves(file.languages, project.languages):
            raise CatdeskError(
                f"{path.name} is a {self.noun} for {file.languages}, not {project.languages}. "
                f"Choose another {self.noun}, or make a new one."
            )
        new = Attachment(file.path, file.uuid, writable, file)

        def is_same(old: Attachment[File]) -> bool:
            return old.path == new.path or (old.file is None and old.uuid == new.uuid)

        place = next((at for at, old in enumerate(attachments) if is_same(old)), len(attachments))
        others = [
            replace(old, writable=old.writable and not writable)
            for old in attachments
            if not is_same(old)
        ]
        return [*others[:place], new, *others[place:]]

    def path_for(self, project: Project, imported: Path) -> Path:
        """Where a file that is attached by importing it goes: beside the project, under its name.

        A file of that name that the project does not use may be another client's.
        """
        attached = {each.path for each in self.read(project) if each.file}
        names = (imported.stem + f" {number}" * (number > 1) for number in count(1))
        paths = (project.path.with_name(name + self.suffix) for name in names)
        return next(path for path in paths if path in attached or not path.exists())

    def _opened(self, project: Project, stored: dict[str, Any]) -> Attachment[File]:
        """A file that was moved or copied along with the project is preferred."""
        path = Path(stored["path"])
        beside = Path(os.path.normpath(project.path.parent / stored.get("relative", path)))
        fault = ""
        for place in dict.fromkeys((beside, path)):
            try:
                file = self.open(place)
            except CatdeskError as error:
                fault = str(error)
                continue
            if file.uuid == stored["uuid"]:
                return Attachment(place, file.uuid, stored["writable"], file)
            fault = (
                f"{place.name} has been replaced by another {self.noun}. Attach it again to use it."
            )
        return Attachment(path, stored["uuid"], stored["writable"], None, fault)


MEMORIES = AttachmentKind("memories", "memory", MEMORY_SUFFIX, Memory)


def client_folder(project: Project) -> Path | None:
    """Where the job's client keeps its files. It need not exist: the client may be deleted."""
    own = project.setting(CLIENT)
    return data_folder("clients") / re.sub(r"\W", "_", str(own)) if own else None


def client_owning(path: Path) -> str | None:
    """The id of the client whose own memory or glossary this is."""
    folder = path.resolve().parent
    return folder.name if folder.parent == data_folder("clients").resolve() else None


def refuse_other_clients(path: Path, client: str | None) -> None:
    if client and client_owning(path) not in (None, client):
        raise CatdeskError(
            f"{path.name} belongs to another client, and is for that one's jobs only."
        )


def _stored(project: Project, attachment: Attachment[Any]) -> dict[str, Any]:
    stored = {
        "path": str(attachment.path),
        "uuid": attachment.uuid,
        "writable": attachment.writable,
    }
    with suppress(ValueError):  # on another Windows drive
        stored["relative"] = Path(os.path.relpath(attachment.path, project.path.parent)).as_posix()
    return stored
