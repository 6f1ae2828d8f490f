"""Which memory files a project uses, as its settings remember them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from catdesk.errors import CatdeskError
from catdesk.memory.exchange import require_languages
from catdesk.memory.schema import SUFFIX
from catdesk.memory.store import Memory
from catdesk.project.project import Project

_SETTING = "memories"


@dataclass(frozen=True, slots=True)
class Attachment:
    """A memory file that a project uses."""

    path: Path
    uuid: str
    """Another memory that comes to have the same path, perhaps another client's, is not used."""
    writable: bool
    memory: Memory | None
    fault: str = ""
    """Why there is no `memory`."""


def read_attachments(project: Project) -> list[Attachment]:
    return [_opened(project, stored) for stored in project.setting(_SETTING, [])]


def store_attachments(project: Project, attachments: Sequence[Attachment]) -> None:
    project.set_setting(_SETTING, [_stored(project, each) for each in attachments])


def with_memory(
    project: Project, attachments: Sequence[Attachment], path: Path, *, writable: bool
) -> list[Attachment]:
    """With this memory too, in its old place if it had one. At most one memory is writable."""
    memory = Memory(path.resolve())
    require_languages(memory, project.languages)
    new = Attachment(memory.path, memory.uuid, writable, memory)

    def is_same(old: Attachment) -> bool:
        return old.path == new.path or (old.memory is None and old.uuid == new.uuid)

    place = next((at for at, old in enumerate(attachments) if is_same(old)), len(attachments))
    others = [
        replace(old, writable=old.writable and not writable)
        for old in attachments
        if not is_same(old)
    ]
    return [*others[:place], new, *others[place:]]


def memory_path_for(project: Project, tmx: Path) -> Path:
    """Where the memory for an attached TMX file goes: beside the project, under its name.

    A memory of that name that the project does not use may be another client's, and is left alone.
    """
    attached = {each.path for each in read_attachments(project) if each.memory}
    names = (tmx.stem if number == 1 else f"{tmx.stem} {number}" for number in count(1))
    paths = (project.path.with_name(name + SUFFIX) for name in names)
    return next(path for path in paths if path in attached or not path.exists())


def _stored(project: Project, attachment: Attachment) -> dict[str, Any]:
    stored = {
        "path": str(attachment.path),
        "uuid": attachment.uuid,
        "writable": attachment.writable,
    }
    with suppress(ValueError):  # on another Windows drive
        stored["relative"] = Path(os.path.relpath(attachment.path, project.path.parent)).as_posix()
    return stored


def _opened(project: Project, stored: dict[str, Any]) -> Attachment:
    """A memory that was moved or copied along with the project is preferred."""
    path = Path(stored["path"])
    beside = Path(os.path.normpath(project.path.parent / stored.get("relative", path)))
    fault = ""
    for place in dict.fromkeys((beside, path)):
        try:
            memory = Memory(place)
        except CatdeskError as error:
            fault = str(error)
            continue
        if memory.uuid == stored["uuid"]:
            return Attachment(place, memory.uuid, stored["writable"], memory)
        fault = f"{place.name} has been replaced by another memory. Attach it again to use it."
    return Attachment(path, stored["uuid"], stored["writable"], None, fault)
