"""Giving a client old translations and terms, and giving a job all that its client has."""

from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.checks.registry import CHECKS
from catdesk.editing.aids.checking import choose_checks, chosen_checks, subtitle_limits
from catdesk.editing.jobs.clients import Client, save_client
from catdesk.formats.tmx.languages import serves
from catdesk.memory.exchange import import_memory, is_importable
from catdesk.memory.glossary.exchange import read_terms
from catdesk.memory.glossary.store import GLOSSARY, GlossaryFile
from catdesk.memory.schema import MEMORY
from catdesk.progress import Progress, unwatched
from catdesk.project.attachments import (
    CLIENT,
    MEMORIES,
    Attachment,
    AttachmentKind,
    File,
    client_owning,
    refuse_other_clients,
)
from catdesk.project.glossary import GLOSSARIES, glossary_of
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair

TYPOGRAPHY = "typography"


@dataclass(frozen=True, slots=True)
class AddedMaterial:
    """What an import into a client's memory or glossary came to."""

    new: int
    left_out: int
    """Entries that could not be read."""
    remarks: tuple[str, ...] = ()


def add_material(
    client: Client, path: Path, languages: LanguagePair, progress: Progress = unwatched
) -> AddedMaterial | None:
    """Import old translations or terms into the client's own files.

    A memory or glossary of catdesk's stays where it is and is shared, which gives None.
    """
    if MEMORY.describes(path) or GLOSSARY.describes(path):
        refuse_other_clients(path, client.id)
        if client_owning(path) is None:
            shared = dict.fromkeys((*client.shared, path.resolve()))
            save_client(replace(client, shared=tuple(shared)))
        return None
    if is_importable(path):
        units = import_memory(client.memory(languages), path, languages, progress)
        return AddedMaterial(units.imported, len(units.damaged))
    found = read_terms(path, languages, progress)
    new = GlossaryFile(client.glossary(languages)).add(found.terms)
    return AddedMaterial(new, len(found.skipped), tuple(found.remarks))


def equip(project: Project, client: Client) -> None:
    """Make a project the client's job, before any session has opened its memories."""
    project.set_setting(CLIENT, client.id)
    project.set_setting(TYPOGRAPHY, client.typography)
    if client.checks_off is not None:
        wanted = (check.name for check in CHECKS if check.name not in client.checks_off)
        choose_checks(project, wanted, client.subtitle_limits)
    languages = project.languages
    MEMORIES.store(project, _with_clients(project, client, MEMORIES, client.memory(languages)))
    glossaries = _with_clients(project, client, GLOSSARIES, client.glossary(languages))
    glossary_of(project).use(glossaries)


def with_checks_of(project: Project, client: Client) -> Client:
    off = tuple(check.name for check in CHECKS if check not in chosen_checks(project))
    return replace(client, checks_off=off, subtitle_limits=subtitle_limits(project))


def files_to_read(
    client: Client, kind: AttachmentKind[File], languages: LanguagePair
) -> list[Path]:
    """Raises CatdeskError for a missing one, since the job would be wrong without it."""
    shared = (path for path in client.shared if is_glossary(path) == (kind.noun == "glossary"))
    paths = (*client.own_files(kind), *shared)
    return [path for path in paths if serves(kind.open(path).languages, languages)]


def is_glossary(shared: Path) -> bool:
    return GLOSSARY.describes(shared) if shared.exists() else shared.suffix == GLOSSARIES.suffix


def _with_clients(
    project: Project, client: Client, kind: AttachmentKind[File], written: Path
) -> list[Attachment[File]]:
    attachments = kind.read(project)
    for path in dict.fromkeys((written, *files_to_read(client, kind, project.languages))):
        attachments = kind.joined(project, attachments, path, writable=path == written)
    return attachments
