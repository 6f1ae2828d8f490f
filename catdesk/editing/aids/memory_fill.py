"""Filling targets from the memories: in pretranslation, or with a phrase from the concordance."""

from collections.abc import Sequence
from dataclasses import replace

from catdesk.editing.aids.entries import query_for
from catdesk.editing.typing.editor import Editor
from catdesk.memory.memories import Memories
from catdesk.progress import Progress, unwatched
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text

DEFAULT_THRESHOLD = 75


def memory_targets(
    project: Project,
    memories: Memories,
    segments: Sequence[Segment],
    threshold: int = DEFAULT_THRESHOLD,
    progress: Progress = unwatched,
) -> dict[int, Text]:
    """By segment id, the best match of at least `threshold` percent, fitted to the segment.

    It changes nothing, and may run on another thread while no segments are split or merged.
    """
    targets = {}
    for done, segment in enumerate(segments):
        progress(done, len(segments))
        matches = memories.matches(query_for(project, segment), limit=1, minimum=threshold)
        memories.require_no_faults()
        if matches:
            targets[segment.id] = matches[0].target
    return targets


def insert_phrase(editor: Editor, phrase: str) -> bool:
    """Put words from a memory at the cursor. The target counts as edited, like a typed one."""
    before = editor.active
    if before is None or not editor.insert(Text.of(phrase), Cause.MEMORY):
        return False
    after = editor.project.segment(before.id)
    with editor.undo_steps.joined():
        origin = before.origin or after.origin
        editor.project.change(replace(after, origin=origin, edited=True), Cause.MEMORY)
    return True
