"""Whether a segment's machine translation is still being post-edited."""

import sqlite3

from catdesk.project.segments import Segment

_QUERY = """SELECT 1 FROM versions WHERE segment = ? AND status = 'confirmed'
    AND origin = 'machine' AND ifnull(draft, target) = ?"""


def was_confirmed(db: sqlite3.Connection, segment: Segment) -> bool:
    """Whether a post-edit of this very draft has been confirmed."""
    return bool(db.execute(_QUERY, [segment.id, segment.provenance.draft.coded]).fetchall())
