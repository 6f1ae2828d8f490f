"""Giving documents back translated. Nothing but the translation goes into them."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import refuse_overwriting, write_file
from catdesk.folders import cache_folder
from catdesk.formats.registry import write_document
from catdesk.formats.units import Status, Translation, Translations
from catdesk.progress import Progress, unwatched
from catdesk.project.project import Project
from catdesk.project.segments import Document, Segment
from catdesk.text.segmentation import joined
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired, tag_faults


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


def export_path(document: Document, folder: Path) -> Path:
    return folder / Path(document.name).name


def export_documents(
    project: Project, documents: Sequence[Document], folder: Path, progress: Progress = unwatched
) -> list[Path]:
    """Write each under its own name. If one cannot be made, none is written."""
    paths = [export_path(document, folder) for document in documents]
    for path in paths:
        refuse_originals(project, path)
    by_document = {key: list(own) for key, own in groupby(project.segments, lambda s: s.document)}
    made = []
    for done, document in enumerate(documents):
        progress(done, len(documents) if len(documents) > 1 else 0)
        with project.reading() as db:
            query = "SELECT data FROM originals WHERE id = ?"
            (data,) = db.execute(query, [document.original]).fetchone()
        translations = _translations(by_document.get(document.id, []))
        made.append(write_document(document.name, data, translations, project.languages))
    progress(len(documents), len(documents))
    for path, written in zip(paths, made, strict=True):
        write_file(path, written)
        _export_mark(path).touch()
    return paths


def refuse_originals(project: Project, path: Path) -> None:
    """Raise if `path` is the project, or a document's original, even one that has been moved."""
    if not path.is_file():
        return
    with project.reading() as db:
        places = db.execute("SELECT path FROM originals WHERE path IS NOT NULL").fetchall()
        sized = "SELECT data FROM originals WHERE length(data) = ?"
        alike = db.execute(sized, [path.stat().st_size]).fetchall()
    originals = [project.path.parent / way for (ways,) in places for way in json.loads(ways)]
    refuse_overwriting(path, project.path, *originals)
    # An export with nothing translated yet can equal the original, and may be replaced.
    if alike and not _export_mark(path).exists() and (_content(path),) in alike:
        refuse_overwriting(path, path)


def original_folder(project: Project) -> Path | None:
    """Where the first document came from, if that folder is still there."""
    with project.reading() as db:
        places = db.execute("SELECT path FROM originals WHERE path IS NOT NULL").fetchall()
    folders = ((project.path.parent / way).parent for (ways,) in places for way in json.loads(ways))
    return next((folder.resolve() for folder in folders if folder.is_dir()), None)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CatdeskError(f"{path} cannot be replaced: {error.strerror}.") from error


def _export_mark(path: Path) -> Path:
    return cache_folder("exports") / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _translations(segments: Sequence[Segment]) -> Translations:
    by_address = {}
    for _, group in groupby(segments, lambda segment: segment.paragraph.id):
        own = list(group)
        if translation := _translation(own):
            by_address[own[0].paragraph.address] = translation
    return Translations(by_address)


def _translation(segments: Sequence[Segment]) -> Translation | None:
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
    target = joined(paragraph.source, (0, len(paragraph.source)), targets)
    return Translation(paragraph.source, target, Status.CONFIRMED if confirmed else Status.DRAFT)
