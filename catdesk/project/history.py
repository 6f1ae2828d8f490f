"""What a segment's target was before: earlier versions, and raw machine translation."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from catdesk.formats.units import Status
from catdesk.project.project import Project
from catdesk.project.provenance import Provenance
from catdesk.project.rows import PROVENANCE, provenance_of
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text


@dataclass(frozen=True, slots=True)
class Version:
    """A target that a segment once had."""

    time_ms: int | None
    """None once the log has been erased."""
    target: Text
    status: Status
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class RawTranslation:
    """Machine translation as the model gave it."""

    target: Text
    model: str
    revision: str
    settings: Mapping[str, Any]


def versions(project: Project, segment: int) -> list[Version]:
    """The different targets that a segment and its forebears have had, newest first."""
    query = f"""
        WITH RECURSIVE family (id) AS (
            SELECT ? UNION SELECT parent FROM lineage JOIN family ON segment = family.id)
        SELECT time_ms, target, status, {PROVENANCE} FROM versions
        WHERE segment IN family ORDER BY id DESC"""
    found: dict[str, Version] = {}
    with project.reading() as db:
        for time_ms, target, status, *rest in db.execute(query, [segment]).fetchall():
            version = Version(
                time_ms, Text(target), Status(status), provenance_of(Text(target), rest)
            )
            found.setdefault(target, version)
    return list(found.values())


def keep_raw_translation(project: Project, segment: int, raw: RawTranslation) -> None:
    values = (raw.target.coded, raw.model, raw.revision, json.dumps(dict(raw.settings)))
    project.writer.put(
        """INSERT INTO machine_translations (segment, time_ms, target, model, revision, settings)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (segment, project.clock.now_ms(), *values),
    )


def raw_translations(db: sqlite3.Connection) -> dict[int, RawTranslation]:
    """The latest raw machine translation of each segment that has one."""
    query = (
        "SELECT segment, target, model, revision, settings FROM machine_translations ORDER BY id"
    )
    return {
        segment: RawTranslation(Text(target), model, revision, json.loads(settings))
        for segment, target, model, revision, settings in db.execute(query).fetchall()
    }


def was_confirmed(db: sqlite3.Connection, segment: Segment) -> bool:
    """Whether a post-edit of this very draft has been confirmed."""
    query = """SELECT 1 FROM versions WHERE segment = ? AND status = 'confirmed'
        AND origin = 'machine' AND ifnull(draft, target) = ?"""
    return bool(db.execute(query, [segment.id, segment.provenance.draft.coded]).fetchall())
