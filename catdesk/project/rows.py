"""Documents and segments to and from their tables."""

import gc
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from catdesk.formats.units import Status, ToolState, UnitKind
from catdesk.project.provenance import NO_PROVENANCE, Origin, Provenance
from catdesk.project.segments import Document, Paragraph, Segment
from catdesk.text.tagged import Text

PROVENANCE = "origin, draft, percent, tool, tool_status, tool_origin"
_UNIT = (
    "id, original, address, source, tag_names, target, status, context, kind, duration_ms, draft, "
    "note"
)
_SEGMENT = (
    "id, unit, start, end, source, words, target, status, locked, translatable, note, "
    f"previous_source, question, {PROVENANCE}"
)


def _put(table: str, columns: str) -> str:
    """A statement that adds a row, or changes the one with its id."""
    values = ", ".join(f"?{number}" for number in range(1, columns.count(",") + 2))
    rest = f"({columns.partition(', ')[2]}) = ({values.partition(', ')[2]})"
    return f"INSERT INTO {table} ({columns}) VALUES ({values}) ON CONFLICT DO UPDATE SET {rest}"


PUT_DOCUMENT = _put("documents", "id, name, original, removed")
PUT_ORIGINAL = _put("originals", "id, document, name, path, replaces, layout, data")
PUT_PARAGRAPH = _put("units", _UNIT)
PUT_SEGMENT = _put("segments", f"{_SEGMENT}, retired")
PUT_VERSION = _put("versions", f"segment, time_ms, target, status, {PROVENANCE}")

_EMPTY = Text()
_STATUSES = {status.value: status for status in Status}
_KINDS = {kind.value: kind for kind in UnitKind}
_ORIGINS = {origin.value: origin for origin in Origin}


def paragraph_row(paragraph: Paragraph) -> tuple[Any, ...]:
    return (
        paragraph.id,
        paragraph.original,
        paragraph.address,
        paragraph.source.coded,
        paragraph.tag_names,
        paragraph.file_target.coded,
        paragraph.file_status.value,
        paragraph.context,
        paragraph.kind.value,
        paragraph.duration_ms,
        paragraph.draft,
        paragraph.file_note,
    )


def segment_row(segment: Segment, *, retired: bool = False) -> tuple[Any, ...]:
    return (
        segment.id,
        segment.paragraph.id,
        segment.start,
        segment.end,
        segment.source.coded,
        segment.words,
        segment.target.coded,
        segment.status.value,
        segment.locked,
        segment.translatable,
        segment.note,
        None if segment.previous_source is None else segment.previous_source.coded,
        segment.question,
        *_provenance_row(segment),
        retired,
    )


def version_row(segment: Segment, time_ms: int) -> tuple[Any, ...]:
    return (segment.id, time_ms, segment.target.coded, segment.status, *_provenance_row(segment))


def _provenance_row(segment: Segment) -> tuple[Any, ...]:
    own, tool = segment.provenance, segment.provenance.tool
    marks = (tool.tool, tool.status, tool.origin) if tool else (None, None, None)
    return (
        own.origin,
        None if own.draft == segment.target else own.draft.coded,
        own.percent,
        *marks,
    )


def provenance_of(target: Text, values: Sequence[Any]) -> Provenance:
    """From the values of the PROVENANCE columns."""
    origin, draft, percent, tool, status, tool_origin = values
    if origin is None and tool is None:
        return NO_PROVENANCE
    draft = target if draft is None else Text(draft) if draft else _EMPTY
    state = tool and ToolState(tool, status, tool_origin)
    return Provenance(_ORIGINS.get(origin), draft, percent, state)


def load_documents(db: sqlite3.Connection) -> list[Document]:
    rows = db.execute("SELECT id, name, original FROM documents WHERE NOT removed ORDER BY id")
    return [Document(*row) for row in rows]


def load_paragraphs(db: sqlite3.Connection, where: str) -> dict[int, Paragraph]:
    documents = dict(db.execute("SELECT id, document FROM originals"))
    return {
        number: Paragraph(
            number,
            documents[original],
            original,
            address,
            Text(source),
            names,
            Text(target) if target else _EMPTY,
            _STATUSES[status],
            context,
            _KINDS[kind],
            *rest,
        )
        for number, original, address, source, names, target, status, context, kind, *rest in (
            db.execute(f"SELECT {_UNIT} FROM units WHERE {where}")
        )
    }


@contextmanager
def uncollected() -> Iterator[None]:
    """Collections set off by making so many objects would take a third of the loading time."""
    gc.disable()
    try:
        yield
    finally:
        # This puts them in the oldest generation without a pass over them.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def load_segments(db: sqlite3.Connection, *, retired: bool) -> list[Segment]:
    """The current segments, or those that were split, merged or revised away."""
    where = "retired" if retired else "NOT retired"
    paragraphs = load_paragraphs(db, f"id IN (SELECT unit FROM segments WHERE {where})")
    return [
        Segment(
            row[0],
            paragraphs[row[1]],
            row[2],
            row[3],
            Text(row[4]),
            row[5],
            target := Text(row[6]) if row[6] else _EMPTY,
            _STATUSES[row[7]],
            provenance_of(target, row[13:]),
            bool(row[8]),
            bool(row[9]),
            row[10],
            None if row[11] is None else Text(row[11]),
            bool(row[12]),
        )
        for row in db.execute(f"SELECT {_SEGMENT} FROM segments WHERE {where}")
    ]
