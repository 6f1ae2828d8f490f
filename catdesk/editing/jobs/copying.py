"""Copying a job for another target language."""

import json
from dataclasses import replace
from pathlib import Path

from catdesk.editing.jobs.clients import client_of
from catdesk.editing.jobs.materials import TYPOGRAPHY, equip
from catdesk.errors import CatdeskError
from catdesk.files import replacing
from catdesk.memory.glossary.terms import TermKind
from catdesk.progress import Progress, unwatched
from catdesk.project.documents import Incoming, add_documents
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.project.segments import Document, Segment
from catdesk.text.languages import LanguagePair, language_name
from catdesk.text.segmentation import Span

_COPIED_SETTINGS = ("checks_off", "subtitle_limits", "log_keystrokes", TYPOGRAPHY)


def copy_job(project: Project, path: Path, target: str, progress: Progress = unwatched) -> None:
    """A job with the same sources, segments, client and settings, and nothing translated."""
    languages = LanguagePair(project.languages.source, target)
    if target in (project.languages.source, project.languages.target):
        raise CatdeskError(
            f"{project.path.name} is a job for {project.languages}. "
            f"Choose another language than {language_name(target)} for the copy."
        )
    with project.reading() as db:
        if package := db.execute("SELECT name FROM packages").fetchone():
            raise CatdeskError(
                f"A package has files for each language. Make a new project of {package[0]}."
            )
    documents = [
        with_same_segments(project, each, read_again(project, each, languages, progress, True))
        for each in project.documents.values()
    ]
    names = {document.id: document.name for document in project.documents.values()}
    kept = {(names[s.document], *_place(s)) for s in project.segments if not s.translatable}

    def blank(document: str, segment: Segment) -> Segment:
        """A lock that guarded a translation goes with it."""
        fresh = Segment.cut(segment.id, segment.paragraph, (segment.start, segment.end))
        return replace(
            fresh,
            locked=segment.locked and not segment.target,
            translatable=segment.translatable and (document, *_place(segment)) not in kept,
            note=segment.note,
        )

    with replacing(path) as draft, Project.create(draft, languages) as copy:
        add_documents(copy, documents, blank)
        own = glossary_of(project).own
        glossary_of(copy).add(term for term in own if term.kind is TermKind.DO_NOT_TRANSLATE)
        if client := client_of(project):
            equip(copy, client)
        for key in _COPIED_SETTINGS:
            if (value := project.setting(key)) is not None:
                copy.set_setting(key, value)


def read_again(
    project: Project,
    document: Document,
    languages: LanguagePair,
    progress: Progress,
    any_target: bool = False,
) -> Incoming:
    """A document's stored original, as a project in these languages reads it."""
    with project.reading() as db:
        query = "SELECT data, path FROM originals WHERE id = ?"
        data, ways = db.execute(query, [document.original]).fetchone()
    incoming = Incoming.from_bytes(document.name, data, languages, progress, any_target=any_target)
    places = [(project.path.parent / way).resolve() for way in json.loads(ways or "[]")]
    return replace(incoming, path=next(filter(Path.is_file, places), None))


def with_same_segments(project: Project, document: Document, incoming: Incoming) -> Incoming:
    """Paragraphs that read as before are cut as the translator has split and merged them."""
    spans: dict[tuple[str, object], list[Span]] = {}
    for segment in project.segments:
        if segment.document == document.id:
            key = (segment.paragraph.address, segment.paragraph.source)
            spans.setdefault(key, []).append((segment.start, segment.end))
    units = [(unit, spans.get((unit.address, unit.source), own)) for unit, own in incoming.units]
    return replace(incoming, units=units)


def _place(segment: Segment) -> tuple[str, int]:
    return segment.paragraph.address, segment.start
