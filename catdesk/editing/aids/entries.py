"""A project's segments as memory entries and as queries, and the project as a TMX file."""

from collections.abc import Sequence
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tmx.unit import Context, TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.entry import Entry
from catdesk.memory.matches import Query
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.project import Project
from catdesk.project.segments import Segment


def segment_key(project: Project, number: int) -> str:
    """Names a segment in a memory that several projects write to."""
    return f"{project.uuid}:{number}"


def segment_of(project: Project, entry: Entry) -> int | None:
    """The id of the project's segment that the entry came from, if it is still there."""
    uuid, _, number = entry.segment.partition(":")
    ours = uuid == project.uuid and number.isdecimal() and project.has_segment(int(number))
    return int(number) if ours else None


def is_entry(segment: Segment) -> bool:
    return segment.confirmed and segment.translatable


def query_for(project: Project, segment: Segment) -> Query:
    context = _context(project.segments, project.row_of(segment.id))
    own = segment_key(project, segment.id) if segment.confirmed else ""
    return Query(segment.source, context, own)


def unit_for(project: Project, segment: Segment, changed: str = "") -> TranslationUnit:
    context = _context(project.segments, project.row_of(segment.id))
    return _unit(project, segment, context, changed)


def confirmed_units(project: Project, segments: Sequence[Segment]) -> dict[str, TranslationUnit]:
    """By segment key. `segments` are whole documents, in order. Any thread may call this."""
    return {
        segment_key(project, segment.id): _unit(project, segment, _context(segments, row))
        for row, segment in enumerate(segments)
        if is_entry(segment)
    }


def export_project_tmx(
    project: Project, segments: Sequence[Segment], path: Path, progress: Progress = unwatched
) -> int:
    """Write the confirmed segments, and return their number."""
    units = confirmed_units(project, segments)
    if not units:
        raise CatdeskError(
            f"{project.path.name} has no confirmed segments, and only those go into a TMX file."
        )

    return write_tmx(path, project.languages, reported(units.values(), progress))


def _unit(
    project: Project, segment: Segment, context: Context, changed: str = ""
) -> TranslationUnit:
    # A document may have been removed since another thread was given its segments.
    document = project.documents.get(segment.document)
    origin = document.name if document else ""
    texts, language = (segment.source, segment.target), project.languages.target
    return TranslationUnit(*texts, context, origin, changed=changed, target_language=language)


def _context(segments: Sequence[Segment], row: int) -> Context:
    def source(at: int) -> str:
        there = 0 <= at < len(segments) and segments[at].document == segments[row].document
        return segments[at].source.plain if there else ""

    return Context(source(row - 1), source(row + 1))
