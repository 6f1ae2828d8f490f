"""Bringing a revised source into a project, and going back to the one before."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePath

from catdesk.errors import CatdeskError
from catdesk.formats.units import Status
from catdesk.project import rows
from catdesk.project.arrangement import arrange_as, moved, record_lineage
from catdesk.project.comparing import Fate, Pairing, paired
from catdesk.project.documents import (
    Incoming,
    as_paragraph,
    as_segment,
    log_first_targets,
    store_original,
)
from catdesk.project.events import Cause, Kind
from catdesk.project.project import Project
from catdesk.project.segments import Document, Paragraph, Segment
from catdesk.project.splitting import inherited


@dataclass(frozen=True, slots=True)
class Revision:
    """A revised source, compared with the old one. Its new ids are provisional."""

    document: Document
    incoming: Incoming
    pairings: list[Pairing]

    @property
    def counts(self) -> dict[Fate, int]:
        return dict.fromkeys(Fate, 0) | Counter(pairing.fate for pairing in self.pairings)


def namesakes(project: Project, path: Path) -> list[Document]:
    """The documents with a file's name. Of several, those whose folders it has most of."""
    parts = [part.casefold() for part in reversed(path.absolute().parts)]

    def shared(document: Document) -> tuple[int, bool]:
        own = document.name.casefold().split("/")[::-1]
        count = len(list(takewhile(bool, map(str.__eq__, own, parts))))
        return count, count == len(own) > 1

    most = max(map(shared, project.documents.values()), default=(0, False))
    return [d for d in project.documents.values() if most[0] and shared(d) == most]


def revised_documents(project: Project, path: Path) -> list[Document]:
    """The documents that a file may be a revision of: its namesakes, or else those of its kind."""
    suffix = path.suffix.casefold()
    return namesakes(project, path) or [
        d for d in project.documents.values() if PurePath(d.name).suffix.casefold() == suffix
    ]


def preview(project: Project, document: Document, incoming: Incoming) -> Revision:
    """Changes nothing, and may run on any thread."""
    folder, slash, _ = document.name.rpartition("/")
    incoming = replace(incoming, name=folder + slash + incoming.name)
    _require_free_name(project, document, incoming.name)
    old = _segments_of(project, document)
    incoming = incoming.like({segment.paragraph.source for segment in old})
    new = [
        as_segment(0, paragraph, unit, span)
        for index, (unit, spans) in enumerate(incoming.units)
        for paragraph in [as_paragraph(index, document, unit)]
        for span in spans
    ]
    return Revision(document, incoming, paired(old, new))


def update(project: Project, revision: Revision) -> None:
    old = _segments_of(project, revision.document)
    layout = json.dumps([[s.id, s.paragraph.id, s.start, s.end] for s in old])
    document = Document(revision.document.id, revision.incoming.name, project.new_id("originals"))
    with project.together():
        paragraphs = store_original(
            project, document, revision.incoming, revision.document.original, layout
        )
        placed, heirs, fresh = [], [], []
        for pairing in revision.pairings:
            if pairing.new is None:
                continue
            new = replace(pairing.new, paragraph=paragraphs[pairing.new.paragraph.id])
            was = pairing.old and project.segment(pairing.old.id)
            if was and was.source == new.source and (was.target or not new.target):
                placed.append(replace(moved(was, new), locked=was.locked or new.locked))
                continue
            new = replace(new, id=project.new_id("segments"))
            if was and was.target:
                project.keep_version(was)
                heirs.append((_changed(was, new), was))
            else:
                noted = was if was and (was.question or not new.note) else new
                fresh.append(replace(new, note=noted.note, question=noted.question))
        added = [*fresh, *(heir for heir, _ in heirs)]
        kept = {segment.id for segment in placed}
        retired = [segment for segment in old if segment.id not in kept]
        project.log.record(
            Kind.UPDATE, retired=[s.id for s in retired], added=[s.id for s in added]
        )
        log_first_targets(project, fresh, Cause.IMPORTED)
        log_first_targets(project, added[len(fresh) :], Cause.CARRIED)
        project.rearrange(retired, placed + added, _with(project, document))
        record_lineage(project, heirs)


def last_updated(project: Project) -> Document | None:
    with project.reading() as db:
        revised = {n for (n,) in db.execute("SELECT id FROM originals WHERE replaces IS NOT NULL")}
    documents = (d for d in project.documents.values() if d.original in revised)
    return max(documents, key=lambda document: document.original, default=None)


def undo_update(project: Project, document: Document) -> None:
    """Go back to the source before. Later work on segments that were unchanged is kept; that on
    the others joins the removed targets."""
    with project.reading() as db:
        found = db.execute(
            "SELECT old.id, old.name, new.layout FROM originals new "
            "JOIN originals old ON old.id = new.replaces WHERE new.id = ?",
            [document.original],
        ).fetchone()
        if found is None:
            raise CatdeskError(
                f"{document.name} has not been updated, so there is nothing to undo."
            )
        original, name, layout = found
        paragraphs: dict[int, Paragraph] = rows.load_paragraphs(db, f"original = {original:d}")
        known = {s.id: s for s in (*rows.load_segments(db, retired=True), *project.segments)}
    _require_free_name(project, document, name)
    back = [
        replace(known[number], paragraph=paragraphs[unit], start=start, end=end)
        for number, unit, start, end in json.loads(layout)
    ]
    others = [segment for segment in project.segments if segment.document != document.id]
    arrange_as(project, others + back, _with(project, Document(document.id, name, original)))


def _changed(was: Segment, new: Segment) -> Segment:
    written_for = was.source if was.confirmed else was.previous_source or was.source
    return replace(
        new,
        target=was.target,
        status=Status.DRAFT,
        provenance=inherited(new, [was]),
        note=was.note or new.note,
        question=was.question,
        previous_source=written_for,
    )


def _segments_of(project: Project, document: Document) -> list[Segment]:
    return [segment for segment in project.segments if segment.document == document.id]


def _with(project: Project, document: Document) -> list[Document]:
    return list((project.documents | {document.id: document}).values())


def _require_free_name(project: Project, document: Document, name: str) -> None:
    others = (d for d in project.documents.values() if d.id != document.id)
    if any(other.name.casefold() == name.casefold() for other in others):
        raise CatdeskError(f"The project has another document named {name}. Rename the file.")
