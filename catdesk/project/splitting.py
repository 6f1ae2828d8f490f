"""Splitting a segment in two, and merging one with the next, within their paragraph."""

from collections.abc import Sequence
from dataclasses import replace

from catdesk.errors import CatdeskError
from catdesk.project.arrangement import record_lineage
from catdesk.project.documents import log_first_targets
from catdesk.project.events import Cause, Kind
from catdesk.project.project import Project
from catdesk.project.provenance import NO_PROVENANCE, Provenance
from catdesk.project.segments import Segment
from catdesk.text.segmentation import joined, trimmed
from catdesk.text.tagged import Text


def split(project: Project, number: int, position: int) -> list[Segment]:
    """At a position of the segment's source. The target stays with the first half, unconfirmed."""
    old = _unlocked(project.segment(number))
    cut = min(max(old.start + position - len(old.piece.entering), old.start), old.end)
    spans = [trimmed(old.paragraph.source, span) for span in ((old.start, cut), (cut, old.end))]
    if not all(old.paragraph.source[start:end].plain.strip() for start, end in spans):
        raise CatdeskError("Click in the source where the segment is to be split, then split it.")
    first, second = (Segment.cut(project.new_id("segments"), old.paragraph, s) for s in spans)
    halves = [_heir(first, [old], project.languages.target), second]
    _replace(project, Kind.SPLIT, [old], halves)
    return halves


def merge(project: Project, number: int) -> Segment:
    first, row = _unlocked(project.segment(number)), project.row_of(number)
    following = [s for s in project.segments[row + 1 : row + 2] if s.paragraph == first.paragraph]
    if not following:
        raise CatdeskError(
            "This segment ends its paragraph. Only segments of one paragraph can be merged."
        )
    parts = [first, _unlocked(following[0])]
    span = (first.start, parts[1].end)
    whole = Segment.cut(project.new_id("segments"), first.paragraph, span)
    whole = _heir(whole, parts, project.languages.target)
    _replace(project, Kind.MERGE, parts, [whole])
    return whole


def inherited(new: Segment, olds: Sequence[Segment], language: str = "") -> Provenance:
    """Of a segment made from others by splitting, merging or a revised source: the origin of the
    longest of them, and the drafts from that origin. A match's percentage no longer holds."""
    begun = [old for old in olds if old.target]
    if not begun:
        return NO_PROVENANCE
    main = max(begun, key=lambda old: old.words)
    kept = replace(main.provenance, percent=None)
    if main.paragraph.id != new.paragraph.id:
        return kept
    drafts = [(old, old.provenance.draft) for old in olds if old.origin is main.origin]
    return replace(kept, draft=_carried(new, drafts, language))


def _unlocked(segment: Segment) -> Segment:
    if not segment.editable:
        raise CatdeskError("A segment that is locked or not to be translated stays as it is.")
    return segment


def _heir(new: Segment, olds: Sequence[Segment], language: str) -> Segment:
    note = "\n".join(dict.fromkeys(old.note for old in olds if old.note))
    target = _carried(new, [(old, old.target) for old in olds], language)
    question = any(old.question for old in olds)
    return replace(
        new.with_target(target),
        note=note,
        question=question,
        provenance=inherited(new, olds, language),
    )


def _carried(new: Segment, texts: Sequence[tuple[Segment, Text]], language: str) -> Text:
    """Texts of the old segments as one, with the new segment's tag numbers."""
    if len(texts) > 1 and all(text for _, text in texts):
        parts = [(old.piece, text) for old, text in texts]
        whole = joined(new.paragraph.source, (new.start, new.end), parts, language)
        return new.piece.from_paragraph(whole)
    own = {outer: number for number, outer in new.piece.numbers.items()}
    return Text.join(text.renumbered(old.piece.numbers).renumbered(own) for old, text in texts)


def _replace(project: Project, kind: Kind, olds: list[Segment], news: list[Segment]) -> None:
    with project.together():
        for old in olds:
            project.keep_version(old)
        project.log.record(kind, retired=[s.id for s in olds], added=[s.id for s in news])
        log_first_targets(project, news, Cause.CARRIED)
        project.rearrange(olds, news)
        record_lineage(project, ((new, old) for new in news for old in olds))
