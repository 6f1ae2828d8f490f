"""Sending a project to a reviewer as XLIFF or a DOCX table, and taking the changes back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.files import read_file, write_file
from catdesk.formats.fingerprint import fingerprint
from catdesk.formats.review_table.reading import read_review_table
from catdesk.formats.review_table.rows import ReviewRow
from catdesk.formats.review_table.writing import write_review_table
from catdesk.formats.xliff.review import ReviewSegment, read_review, write_review
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text

TABLE_SUFFIXES = (".docx",)
XLIFF_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff")


@dataclass(frozen=True, slots=True)
class Correction:
    """A reviewer's change to a segment, or comment on it."""

    segment: Segment
    target: Text
    comment: str
    edited_since: bool
    """The translator has changed the target since it was sent, and accepting would undo that."""


@dataclass(frozen=True, slots=True)
class ReturnedReview:
    """What a reviewed file would change in the project."""

    corrections: list[Correction]
    unplaced: list[tuple[Text, Text]]
    """Source and target of changed rows whose segment is gone, locked or has another source."""


def send_for_review(project: Project, path: Path) -> None:
    if _is_table(path):
        table = (ReviewRow(s.id, s.source, s.target) for s in project.segments if s.translatable)
        data = write_review_table(project.uuid, project.path.stem, project.languages, table)
    else:
        names = {number: document.name for number, document in project.documents.items()}
        segments = (
            ReviewSegment(
                s.id, names[s.document], s.source, s.target, s.status, not s.editable, s.note
            )
            for s in project.segments
        )
        data = write_review(project.uuid, project.languages, segments)
    write_file(path, data)


def read_returned(project: Project, path: Path) -> ReturnedReview:
    """Changes nothing, and may run on any thread."""
    data = read_file(path)
    with about(path.name):
        reviewed = read_review_table(data) if _is_table(path) else read_review(data)
    returned, placed = ReturnedReview([], []), 0
    for row in reviewed.rows:
        source, target, sent, comment = row.source, row.target, row.exported, row.comment
        segment = project.segment(row.id) if project.has_segment(row.id) else None
        changed = fingerprint(target) != sent
        if segment is None or fingerprint(segment.source) != fingerprint(source):
            returned.unplaced.extend([(source, target)] if changed else [])
            continue
        placed += 1
        present = fingerprint(segment.target)
        changed = changed and fingerprint(target) != present
        comment = comment.removeprefix(segment.note).strip() if comment not in segment.note else ""
        if changed and not segment.editable:
            returned.unplaced.append((source, target))
        elif changed or comment:
            edited_since = changed and sent not in (None, present)
            target = target if changed else segment.target
            returned.corrections.append(Correction(segment, target, comment, edited_since))
    owner = reviewed.project_id
    if owner not in (None, *project.uuids) or (owner is None and not placed):
        raise CatdeskError(f"{path.name} was made from another project. Open that one to use it.")
    return returned


def accept_corrections(project: Project, corrections: Iterable[Correction]) -> None:
    """As one step. A confirmed segment stays confirmed, and a comment joins its note."""
    with project.together():
        for correction in corrections:
            before = project.segment(correction.segment.id)
            project.set_target(before.id, correction.target, Cause.REVIEW)
            if before.confirmed:
                project.set_confirmed(before.id, True)
            note = "\n".join(filter(None, (before.note, correction.comment)))
            project.change(replace(project.segment(before.id), note=note), Cause.REVIEW)


def _is_table(path: Path) -> bool:
    if path.suffix.lower() not in (*TABLE_SUFFIXES, *XLIFF_SUFFIXES):
        raise CatdeskError(f"{path.name}: A review is a .docx table or an .xlf file.")
    return path.suffix.lower() in TABLE_SUFFIXES
