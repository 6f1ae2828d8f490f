"""Correcting a job's languages or client. What it gave to the wrong ones is taken back."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.editing.jobs.clients import Client, client_of
from catdesk.editing.jobs.copying import read_again, with_same_segments
from catdesk.editing.jobs.materials import TYPOGRAPHY, equip, files_to_read
from catdesk.editing.policy import store_aids, stored_aids
from catdesk.editing.session import Session
from catdesk.errors import CatdeskError
from catdesk.formats.tmx.languages import serves
from catdesk.progress import Progress, unwatched
from catdesk.project.attachments import (
    CLIENT,
    MEMORIES,
    Attachment,
    AttachmentKind,
    File,
    client_owning,
)
from catdesk.project.documents import Incoming
from catdesk.project.glossary import GLOSSARIES, glossary_of
from catdesk.project.project import Project
from catdesk.project.revision import preview, update
from catdesk.text.languages import LanguagePair


@dataclass(frozen=True, slots=True)
class JobCorrection:
    """New languages and a client for a job, found to be possible."""

    languages: LanguagePair
    client: Client | None
    reread: dict[int, Incoming]
    """The documents that read differently in these languages, as by plural forms or code page."""


def plan_correction(
    project: Project, languages: LanguagePair, client: Client | None, progress: Progress = unwatched
) -> JobCorrection:
    """Changes nothing, and may run on any thread."""
    if languages.source == languages.target:
        raise CatdeskError("Choose two different languages.")
    if client:
        files_to_read(client, MEMORIES, languages)
        files_to_read(client, GLOSSARIES, languages)
    reread = {}
    for document in project.documents.values() if languages != project.languages else ():
        old = [segment for segment in project.segments if segment.document == document.id]
        incoming = read_again(project, document, languages, progress)
        new_cuts = languages.source != project.languages.source and not any(
            segment.target or segment.note or not segment.editable for segment in old
        )
        if not new_cuts:
            incoming = with_same_segments(project, document, incoming)
        read = [(u.address, u.source, span) for u, spans in incoming.units for span in spans]
        if read != [(s.paragraph.address, s.paragraph.source, (s.start, s.end)) for s in old]:
            reread[document.id] = incoming
    return JobCorrection(languages, client, reread)


def correct_job(path: Path, correction: JobCorrection) -> list[Path]:
    """The project must be closed. Returns the files that it no longer uses."""
    client = correction.client
    with Project(path) as project:
        glossary, before = glossary_of(project), _attached(project)
        memories, lost_memories = _sorted_out(project, MEMORIES, correction)
        glossaries, lost_glossaries = _sorted_out(project, GLOSSARIES, correction)
        written = [each.path for each in MEMORIES.read(project) if each.writable]
        for memory in lost_memories:
            memory.withdraw(project.uuid)
        with project.together():
            _set_languages(project, correction)
            MEMORIES.store(project, memories)
            glossary.use(glossaries)
            if client:
                _assign(project, client)
            else:
                project.set_setting(CLIENT, None)
            taken = {file: file.added_in(project.uuid) for file in lost_glossaries}
            glossary.add(term for terms in taken.values() for term in terms)
        project.save()
        for file, terms in taken.items():
            file.remove(terms)
        with closing(Session(project, attended=False)) as session:
            writable = session.memories.writable
            if writable and [writable.path] != written:
                session.memories.write_confirmed()
        return [each for each in before if each not in _attached(project)]


def _set_languages(project: Project, correction: JobCorrection) -> None:
    if correction.languages == project.languages:
        return
    project.set_languages(correction.languages)
    store_aids(project, replace(stored_aids(project), model=None))
    for number, incoming in correction.reread.items():
        update(project, preview(project, project.documents[number], incoming))
        # The earlier reading is of the old languages, and so nothing to go back to.
        original = [project.documents[number].original]
        project.writer.put("UPDATE originals SET replaces = NULL WHERE id = ?", original)


def _assign(project: Project, client: Client) -> None:
    """A job that was the client's already keeps its own checks and typography."""
    if project.setting(CLIENT) == client.id:
        typography = project.setting(TYPOGRAPHY, True)
        client = replace(client, checks_off=None, typography=typography)
    equip(project, client)


def _sorted_out(
    project: Project, kind: AttachmentKind[File], correction: JobCorrection
) -> tuple[list[Attachment[File]], list[File]]:
    """The attachments that stay, and the files that must give back what the job wrote to them."""
    old, new, languages = client_of(project), correction.client, correction.languages
    inherited = set(old.shared if old else ()) - set(new.shared if new else ())
    kept, lost = [], []
    for each in kind.read(project):
        owner = client_owning(each.path)
        misplaced = each.file and not serves(each.file.languages, languages)
        # A client's own files are attached anew, since another of them may now be the one.
        renewed = owner and (new or project.setting(CLIENT))
        if not (misplaced or renewed or each.path in inherited):
            kept.append(each)
        elif each.file and each.writable:
            stays = new and owner == new.id and each.path == _written_by(new, kind, languages)
            lost += [] if stays else [each.file]
    return kept, lost


def _written_by(client: Client, kind: AttachmentKind[File], languages: LanguagePair) -> Path:
    return client.memory(languages) if kind.noun == "memory" else client.glossary(languages)


def _attached(project: Project) -> list[Path]:
    memories = [each.path for each in MEMORIES.read(project)]
    return memories + [each.path for each in glossary_of(project).attachments]
