"""Filling targets from the memories: in pretranslation, or with a phrase from the concordance."""

from collections.abc import Sequence

from catdesk.editing.aids.entries import query_for
from catdesk.editing.typing.editor import Editor
from catdesk.memory.matches import Match
from catdesk.memory.memories import Memories
from catdesk.progress import Progress, unwatched
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text

DEFAULT_THRESHOLD = 75


def best_matches(
    project: Project,
    memories: Memories,
    segments: Sequence[Segment],
    threshold: int = DEFAULT_THRESHOLD,
    progress: Progress = unwatched,
) -> dict[int, Match]:
    """By segment id, the best match of at least `threshold` percent, fitted to the segment.

    It changes nothing, and may run on another thread while no segments are split or merged.
    """
    best = {}
    for done, segment in enumerate(segments):
        progress(done, len(segments))
        matches = memories.matches(query_for(project, segment), limit=1, minimum=threshold)
        memories.require_no_faults()
        if matches:
            best[segment.id] = matches[0]
    return best


def insert_phrase(editor: Editor, phrase: str) -> bool:
    """Put words from a memory at the cursor. They are no match, and count as written."""
    return editor.insert(Text.of(phrase), Cause.MEMORY, phrase=True)
