"""Giving documents back translated. Nothing but the translation goes into them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path

from catdesk.files import write_file
from catdesk.formats.anchors import linked_anchors
from catdesk.formats.registry import SUFFIXES, write_document
from catdesk.formats.units import Filling, Status, Translation, Translations
from catdesk.outputs.guard import OutputGuard
from catdesk.progress import Progress, unwatched
from catdesk.project.deliveries import deliveries_of
from catdesk.project.project import Project
from catdesk.project.segments import Document, Segment
from catdesk.text.segmentation import joined
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired, tag_faults

EXPORT_FOLDER = "export_folder"
"""The setting that says where the window offers to export to."""


@dataclass(frozen=True, slots=True)
class Readiness:
    """How many segments are not ready. Locked ones, and those not to be translated, are."""

    untranslated: int
    unconfirmed: int
    wrong_tags: int

    @staticmethod
    def of(segments: Iterable[Segment]) -> "Readiness":
        editable = [segment for segment in segments if segment.editable]
        begun = [segment for segment in editable if segment.target]
        return Readiness(
            len(editable) - len(begun),
            sum(not segment.confirmed for segment in begun),
            sum(bool(tag_faults(segment.source, segment.target)) for segment in begun),
        )


def export_documents(
    project: Project,
    documents: Sequence[Document],
    folder: Path,
    progress: Progress = unwatched,
    guard: OutputGuard | None = None,
) -> list[Path]:
    """Write each under its own path, and a package's as its return package: all or none."""
    by_document = {key: list(own) for key, own in groupby(project.segments, lambda s: s.document)}
    with project.reading() as db:
        query = "SELECT data FROM originals WHERE id = ?"
        originals = {each: db.execute(query, [each.original]).fetchone()[0] for each in documents}
        deliveries = deliveries_of(db, list(originals))
        pages = (each for each in project.documents.values() if _is_page(each))
        texts = (db.execute(query, [each.original]).fetchone()[0] for each in pages)
        anchors = frozenset().union(*(linked_anchors(t.decode(errors="replace")) for t in texts))
    done = count()

    def translated(document: Document) -> bytes:
        progress(next(done), len(originals) if len(originals) > 1 else 0)
        translations = _translations(
            by_document.get(document.id, []), project.languages.target, anchors
        )
        return write_document(document.name, originals[document], translations, project.languages)

    with guard or OutputGuard([project.path]) as guard:
        drafts = guard.drafts([folder / each.path for each in deliveries], "translation")
        for delivery, draft in zip(deliveries, drafts, strict=True):
            write_file(draft, delivery.make(translated))
        progress(len(originals), len(originals))
    return guard.written


def original_folder(project: Project) -> Path | None:
    """Where the first document came from, if that folder is still there."""
    with project.reading() as db:
        places = db.execute("SELECT path FROM originals WHERE path IS NOT NULL").fetchall()
    folders = ((project.path.parent / way).parent for (ways,) in places for way in json.loads(ways))
    return next((folder.resolve() for folder in folders if folder.is_dir()), None)


def _is_page(document: Document) -> bool:
    return SUFFIXES.get(Path(document.name).suffix.lower()) in ("markdown", "html")


def _translations(
    segments: Sequence[Segment], language: str, anchors: frozenset[str]
) -> Translations:
    by_address = {}
    for _, group in groupby(segments, lambda segment: segment.paragraph.id):
        own = list(group)
        if translation := _translation(own, language):
            by_address[own[0].paragraph.address] = translation
    return Translations(by_address, anchors=anchors)


def _translation(segments: Sequence[Segment], language: str) -> Translation | None:
    """Of one paragraph; None if it is to stay as it is in the original."""
    paragraph, first = segments[0].paragraph, segments[0]
    wanted = [segment for segment in segments if segment.translatable]
    if not any(segment.target for segment in wanted):
        removed = paragraph.file_target and (len(segments) > 1 or first.file_target)
        return Translation(paragraph.source, Text(), Status.UNTRANSLATED) if removed else None
    confirmed = all(segment.confirmed for segment in wanted)
    same_status = confirmed == (paragraph.file_status is Status.CONFIRMED)
    if len(segments) == 1 and same_status and first.target == first.file_target:
        return None
    targets = (
        (s.piece, repaired(s.source, s.target) if s.target and s.translatable else s.source)
        for s in segments
    )
    target = joined(paragraph.source, (0, len(paragraph.source)), targets, language)
    status = Status.CONFIRMED if confirmed else Status.DRAFT
    if len(segments) == 1 and not first.edited and str(first.origin) in tuple(Filling):
        filling = Filling(str(first.origin))
        return Translation(paragraph.source, target, status, filling, first.provenance.percent)
    return Translation(paragraph.source, target, status)
