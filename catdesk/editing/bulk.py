"""Operations on many segments. Each is one undo step, and returns how many it changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from catdesk.editing.session import Session
from catdesk.memory.similarity import exact_form
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text


def confirm(session: Session, segments: Sequence[Segment]) -> int:
    """Those with a target. Their repetitions are filled, as when each is confirmed by itself."""
    project = session.project
    ready = [s for s in segments if s.editable and not s.confirmed and s.target.coded.strip()]
    with project.together():
        for segment in ready:
            project.set_confirmed(segment.id, True)
        sizes = {segment.words for segment in ready}
        waiting = defaultdict(list)
        for other in session.editor.segments:
            if not other.confirmed and other.words in sizes:
                waiting[exact_form(other.source)].append(other)
        for segment in ready if waiting else ():
            if twins := waiting.pop(exact_form(segment.source), None):
                session.repetitions.follow_confirming(project.segment(segment.id), segment, twins)
    return len(ready)


def unconfirm(project: Project, segments: Sequence[Segment]) -> int:
    confirmed = [segment for segment in segments if segment.editable and segment.confirmed]
    with project.together():
        for segment in confirmed:
            project.set_confirmed(segment.id, False)
    return len(confirmed)


def lock(project: Project, segments: Sequence[Segment], locked: bool) -> int:
    return _mark(project, [replace(segment, locked=locked) for segment in segments])


def leave_untranslated(project: Project, segments: Sequence[Segment], left: bool) -> int:
    return _mark(project, [replace(segment, translatable=not left) for segment in segments])


def clear(project: Project, segments: Sequence[Segment]) -> int:
    """The targets stay among their segments' earlier versions, as with `copy_source`."""
    return _write(project, [(segment, Text()) for segment in segments], Cause.REPLACEMENT)


def copy_source(project: Project, segments: Sequence[Segment]) -> int:
    return _write(project, [(segment, segment.source) for segment in segments], Cause.SOURCE)


def _mark(project: Project, marked: Sequence[Segment]) -> int:
    changed = [after for after in marked if after != project.segment(after.id)]
    with project.together():
        for after in changed:
            project.change(after, Cause.TYPED)
    return len(changed)


def _write(project: Project, targets: Sequence[tuple[Segment, Text]], cause: Cause) -> int:
    changed = [
        (each, target) for each, target in targets if each.editable and each.target != target
    ]
    with project.together():
        for segment, target in changed:
            project.set_target(segment.id, target, cause)
    return len(changed)
