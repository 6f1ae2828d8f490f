"""Stopping and erasing the log, and purging documents. What is erased leaves the bytes too."""

import json
import operator
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, replace

from catdesk.progress import Runner
from catdesk.project import rows
from catdesk.project.backups import erase_backups
from catdesk.project.connection import Transaction
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.provenance import Origin
from catdesk.project.segments import Segment

_LISTED = "(SELECT value FROM json_each(?))"
_OF_ORIGINALS = f"unit IN (SELECT id FROM units WHERE original IN {_LISTED})"
_UNDONE_ORIGINALS = """
    WITH RECURSIVE kept (id) AS (SELECT original FROM documents
        UNION SELECT replaces FROM originals JOIN kept USING (id) WHERE replaces IS NOT NULL)
    SELECT id FROM originals WHERE id NOT IN kept"""


@dataclass(frozen=True, slots=True)
class FormerSource:
    """A removed document, or a source that an update replaced or that was taken back."""

    document: int
    name: str
    originals: tuple[int, ...]
    whole_document: bool


def set_keystroke_logging(project: Project, on: bool) -> None:
    project.log.keystrokes = on
    project.set_setting("log_keystrokes", on)


def erase_log(project: Project, run: Runner = operator.call) -> None:
    """Remove every event and time, and the text of undone updates that nobody translated."""

    def erase(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM events")
        db.execute("DELETE FROM phases")
        db.execute("UPDATE versions SET time_ms = NULL")
        db.execute("UPDATE machine_translations SET time_ms = NULL")
        if undone := [number for (number,) in db.execute(_UNDONE_ORIGINALS)]:
            _delete_originals(db, undone, sparing=_translated(db))

    _erase(project, erase, run)


def former_sources(project: Project) -> list[FormerSource]:
    """What the file still holds although it is no longer being translated."""
    with project.reading() as db:
        names = dict(db.execute("SELECT id, name FROM documents"))
        originals = db.execute("SELECT id, document, name FROM originals ORDER BY id").fetchall()
    found: dict[tuple[int, str, bool], list[int]] = {}
    for number, document, name in originals:
        if document not in project.documents:
            found.setdefault((document, names[document], True), []).append(number)
            if name.casefold() != names[document].casefold():
                found.setdefault((document, name, False), []).append(number)
        elif number != project.documents[document].original:
            found.setdefault((document, name, False), []).append(number)
    return [FormerSource(*key[:2], tuple(own), key[2]) for key, own in found.items() if key[1]]


def purge(project: Project, sources: Collection[FormerSource], run: Runner = operator.call) -> None:
    """Erase these with their translations, versions and events."""
    originals = [number for source in sources for number in source.originals]
    with project.reading() as db:
        query = f"SELECT source FROM segments WHERE {_OF_ORIGINALS}"
        wordings = {source for (source,) in db.execute(query, [json.dumps(originals)])}
    with project.together():
        for segment in project.segments:
            if segment.previous_source and segment.previous_source.coded in wordings:
                project.change(replace(segment, previous_source=None), Cause.CARRIED)

    def erase(db: sqlite3.Connection) -> None:
        forget = f"UPDATE segments SET previous_source = NULL WHERE previous_source IN {_LISTED}"
        db.execute(forget, [json.dumps(list(wordings))])
        _delete_originals(db, originals)
        gone = "SELECT id FROM documents WHERE id NOT IN (SELECT document FROM originals)"
        documents = [number for (number,) in db.execute(gone)]
        db.execute(f"DELETE FROM phases WHERE document IN {_LISTED}", [json.dumps(documents)])
        _delete(db, "documents", documents)

    _erase(project, erase, run)


def _erase(project: Project, work: Transaction, run: Runner) -> None:
    project.reserve_ids()
    try:
        run(lambda: project.writer.erase(work))
    finally:
        project.erased.emit()
    run(lambda: erase_backups(project.uuid))


def _translated(db: sqlite3.Connection) -> set[int]:
    """The retired segments whose target someone wrote or approved for them."""
    query = "SELECT segment, target FROM lineage JOIN segments ON id = parent"
    carried = set(db.execute(query))
    confirmed = "SELECT segment FROM versions WHERE status = 'confirmed'"
    approved = {number for (number,) in db.execute(confirmed)}

    def is_work(segment: Segment) -> bool:
        if segment.origin is Origin.IMPORTED and not segment.edited:
            return False
        own = segment.edited or segment.provenance.own or segment.origin is Origin.REVIEW
        return segment.id in approved or (own and (segment.id, segment.target.coded) not in carried)

    return {s.id for s in rows.load_segments(db, retired=True) if s.target and is_work(s)}


def _delete_originals(
    db: sqlite3.Connection, originals: list[int], sparing: Collection[int] = ()
) -> None:
    """A spared segment keeps its own source and target, in a unit and original that are empty."""
    listed = [json.dumps(originals)]
    found = db.execute(f"SELECT id FROM segments WHERE {_OF_ORIGINALS}", listed)
    segments = [number for (number,) in found if number not in sparing]
    db.execute(f"DELETE FROM events WHERE segment IN {_LISTED}", [json.dumps(segments)])
    _delete(db, "segments", segments)
    for statement in (
        "UPDATE units SET address = '', source = '', tag_names = NULL, target = '', context = '', "
        f"draft = '', note = '' WHERE original IN {_LISTED}",
        f"UPDATE originals SET replaces = NULL, layout = NULL WHERE replaces IN {_LISTED}",
        "UPDATE originals SET name = '', path = NULL, replaces = NULL, layout = NULL, data = x'' "
        f"WHERE id IN {_LISTED}",
    ):
        db.execute(statement, listed)
    for table, unused in (
        ("units", f"original IN {_LISTED} AND id NOT IN (SELECT unit FROM segments)"),
        ("originals", f"id IN {_LISTED} AND id NOT IN (SELECT original FROM units)"),
    ):
        found = db.execute(f"SELECT id FROM {table} WHERE {unused}", listed)
        _delete(db, table, [number for (number,) in found])


def _delete(db: sqlite3.Connection, table: str, ids: list[int]) -> None:
    """Delete rows, with those that refer to them in whichever table."""
    references = """SELECT m.name, k."from" FROM sqlite_master AS m,
        pragma_foreign_key_list(m.name) AS k WHERE m.type = 'table' AND k."table" = ?"""
    for other, column in [*db.execute(references, [table]), (table, "id")]:
        db.execute(f"DELETE FROM {other} WHERE {column} IN {_LISTED}", [json.dumps(ids)])
