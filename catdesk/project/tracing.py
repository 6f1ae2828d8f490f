"""The provenance of a version 1 project's targets, which stored only an origin."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from catdesk.project import rows
from catdesk.project.events import Cause
from catdesk.project.provenance import NO_PROVENANCE, Origin, Provenance, after_edit
from catdesk.project.segments import Segment
from catdesk.project.splitting import inherited
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text

_EDITS = """SELECT segment, cause, position, removed_text, text FROM events
    WHERE kind = 'edit' AND text IS NOT NULL AND removed_text IS NOT NULL ORDER BY id"""
_PUT = "UPDATE segments SET origin = ?, draft = nullif(?, target) WHERE id = ?"


def trace_provenance(db: sqlite3.Connection) -> None:
    """From a segment's log where that is whole, and otherwise from its earlier targets."""
    edits, parents = defaultdict(list), defaultdict(list)
    for number, *edit in db.execute(_EDITS):
        edits[number].append(edit)
    for number, parent in db.execute("SELECT segment, parent FROM lineage"):
        parents[number].append(parent)
    stored = (*rows.load_segments(db, retired=True), *rows.load_segments(db, retired=False))
    traced: dict[int, Segment] = {}
    for segment in sorted(stored, key=lambda each: each.id):
        if segment.target:
            olds = sorted((traced[n] for n in parents[segment.id]), key=lambda old: old.start)
            carried = inherited(segment, olds)
            found = _from_log(segment, carried, edits[segment.id])
            found = found or _from_versions(db, segment, carried, olds)
            db.execute(_PUT, (found.origin, found.draft.coded, segment.id))
            segment = replace(segment, provenance=found)
        traced[segment.id] = segment


def _from_log(
    segment: Segment, carried: Provenance, edits: Iterable[tuple[str, int, str, str]]
) -> Provenance | None:
    history = [(Text(), NO_PROVENANCE)]
    seen: dict[Text, Provenance] = {}
    for name, position, removed, inserted in edits:
        before, was = history[-1]
        cause, edit = Cause(name), Edit(position, Text(removed), Text(inserted))
        if position > len(before) or not before.coded.startswith(removed, position):
            return None
        target = edit.applied(before)
        if cause is Cause.UNDONE and target in seen:
            while history and history[-1][0] != target:
                history.pop()
            history = history or [(Text(), NO_PROVENANCE), (target, seen[target])]
            continue
        if cause is Cause.CARRIED:
            now = carried
        elif cause in (Cause.REDONE, Cause.RESTORED) and target in seen:
            now = seen[target]
        else:
            # The log did not tell a match from a phrase of the concordance.
            phrase = segment.origin is not Origin.MEMORY or (before and not removed)
            now = after_edit(was, before, edit, cause, {"phrase": cause is Cause.MEMORY and phrase})
        history.append((target, now))
        seen[target] = now
        seen.setdefault(before, was)
    target, provenance = history[-1]
    return provenance if target == segment.target and provenance.origin else None


def _from_versions(
    db: sqlite3.Connection, segment: Segment, carried: Provenance, olds: list[Segment]
) -> Provenance:
    origin = segment.origin
    if not segment.edited:
        return segment.provenance
    raw = "SELECT target FROM machine_translations WHERE segment = ? ORDER BY id DESC"
    if origin is Origin.MACHINE and (found := db.execute(raw, [segment.id]).fetchone()):
        return Provenance(origin, Text(found[0]))
    if any(old.origin is origin for old in olds):
        return carried
    # The first edit to a draft kept it as a version.
    draft = ""
    kept = "SELECT target, origin FROM versions WHERE segment = ? ORDER BY id DESC"
    for target, its_origin in db.execute(kept, [segment.id]):
        if its_origin != origin or origin is Origin.TYPED:
            break
        draft = target
    return Provenance(origin, Text(draft))
