"""Which segments there are: recording where new ones came from, and going back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from catdesk.project import rows
from catdesk.project.project import Project
from catdesk.project.segments import Document, Segment


def record_lineage(project: Project, pairs: Iterable[tuple[Segment, Segment]]) -> None:
    """Each pair is a new segment and one that it came from. Call it once they are placed."""
    ids = ((segment.id, parent.id) for segment, parent in pairs)
    project.writer.put("INSERT INTO lineage (segment, parent) VALUES (?, ?)", *ids)


def arrange_as(
    project: Project, segments: Sequence[Segment], documents: Sequence[Document]
) -> None:
    """Have exactly these segments. Those that are in the project keep their present targets."""
    placed = []
    for wanted in segments:
        if not project.has_segment(wanted.id):
            placed.append(wanted)
        elif (live := project.segment(wanted.id)).paragraph.id != wanted.paragraph.id:
            placed.append(moved(live, wanted))
    kept = {segment.id for segment in segments}
    project.rearrange([s for s in project.segments if s.id not in kept], placed, documents)


def moved(segment: Segment, place: Segment) -> Segment:
    return replace(segment, paragraph=place.paragraph, start=place.start, end=place.end)


def reversal(project: Project) -> Callable[[], None]:
    """Take it before rearranging. Calling it goes back to then, and calling it again returns."""
    other = (list(project.segments), list(project.documents.values()))

    def swap() -> None:
        nonlocal other
        wanted, other = other, (list(project.segments), list(project.documents.values()))
        arrange_as(project, *wanted)

    return swap


def removed_targets(project: Project) -> list[Segment]:
    """Translated segments that are no longer in the project, and whose work no other carries."""
    with project.reading() as db:
        retired = rows.load_segments(db, retired=True)
        parents = {parent for (parent,) in db.execute("SELECT parent FROM lineage")}
    live = {segment.target.plain for segment in project.segments}
    return [s for s in retired if s.target and s.id not in parents and s.target.plain not in live]
