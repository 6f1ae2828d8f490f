"""Search and replace over a project, and going back to a target's earlier versions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from catdesk.editing.search.patterns import Pattern
from catdesk.editing.typing.editor import MAX_TARGET_LENGTH, Editor
from catdesk.errors import CatdeskError
from catdesk.memory.concordance import Side
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.events import Cause
from catdesk.project.history import Version, versions
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Text


@dataclass(frozen=True, slots=True)
class Found:
    """A segment in which a search found something, and where."""

    segment: Segment
    """As it was when it was searched."""
    source_spans: Sequence[Span] = ()
    target_spans: Sequence[Span] = ()
    replaced: Text | None = None
    """In a preview, what the target would become."""


def find(
    segments: Sequence[Segment], pattern: Pattern, side: Side, progress: Progress = unwatched
) -> list[Found]:
    found = []
    for segment in reported(segments, progress):
        in_source = pattern.spans(segment.source) if side is not Side.TARGET else []
        in_target = pattern.spans(segment.target) if side is not Side.SOURCE else []
        if in_source or in_target:
            found.append(Found(segment, in_source, in_target))
    return found


def preview(
    segments: Sequence[Segment], pattern: Pattern, replacement: str, progress: Progress = unwatched
) -> list[Found]:
    """The targets that would change. Sources, empty targets and locked segments never do."""
    open_ones = [segment for segment in segments if segment.editable and segment.target]
    previews = []
    for found in find(open_ones, pattern, Side.TARGET, progress):
        progress(len(open_ones), len(open_ones))
        before = found.segment.target
        after = pattern.replaced(before, replacement)
        if len(after) > max(MAX_TARGET_LENGTH, len(before)):
            raise CatdeskError(
                f"A target would grow past {MAX_TARGET_LENGTH:,} characters. "
                "Use a shorter replacement."
            )
        if after != before:
            previews.append(replace(found, replaced=after))
    return previews


def replace_all(project: Project, previews: Sequence[Found], *, keep_confirmed: bool) -> int:
    """In one undoable step; returns how many targets changed.

    A target that is no longer as its preview found it is left alone.
    """
    changed = 0
    with project.together():
        for found in previews:
            if found.replaced is None or not project.has_segment(found.segment.id):
                continue
            now = project.segment(found.segment.id)
            if now.editable and now.target == found.segment.target:
                after = now.with_target(found.replaced)
                if keep_confirmed and after.target.coded.strip():
                    after = replace(after, status=now.status)
                project.change(after, Cause.REPLACEMENT)
                changed += 1
    return changed


def earlier_versions(project: Project, segment: Segment) -> list[Version]:
    """Newest first, without the present target."""
    return [each for each in versions(project, segment.id) if each.target != segment.target]


def restore(editor: Editor, version: Version) -> bool:
    """Give the active segment this target, less tags from before a split, merge or revision."""
    segment = editor.active
    if segment is None:
        return False
    numbers = {tag.number: tag.number for tag in segment.source.tags}
    was = replace(version.provenance, draft=version.provenance.draft.renumbered(numbers))
    return editor.replace_target(version.target.renumbered(numbers), Cause.RESTORED, restoring=was)
