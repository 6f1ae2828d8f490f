"""An open project: its segments in memory, and every change on its way to the file."""

from __future__ import annotations

import json
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from catdesk.database import DamagedFileError, creating, explained, open_database, opened
from catdesk.errors import CatdeskError
from catdesk.formats.units import Status
from catdesk.project import rows
from catdesk.project.clock import Clock, SystemClock
from catdesk.project.events import BY_HAND, Cause, Event, Kind, read_events
from catdesk.project.lock import locked
from catdesk.project.log import Log
from catdesk.project.provenance import Provenance, after_edit
from catdesk.project.schema import PROJECT
from catdesk.project.segments import Change, Document, Segment
from catdesk.project.writer import Writer
from catdesk.signals import Signal
from catdesk.text.edits import Edit
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

_PUT_SETTING = "INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)"


class Project:
    """Changed from one thread only. `reading()` and `events()` work from any."""

    def __init__(
        self, path: Path, *, writable: bool = True, clock: Clock | None = None, trial: bool = False
    ) -> None:
        """A translator's file of a trial opens only with `trial`."""
        self.changed: Signal[list[Change]] = Signal()
        """Targets, statuses or marks have changed."""
        self.rearranged: Signal[()] = Signal()
        """Documents or segments have come or gone."""
        self.writable = writable
        self.documents: dict[int, Document] = {}
        self._batch: list[Change] | None = None
        self._confirming: dict[int, int] = {}
        with ExitStack() as resources, explained(path):
            self._locks = resources.enter_context(ExitStack())
            if writable and PROJECT.describes(path):
                self._locks.enter_context(locked(path))
            db = open_database(path, PROJECT, writable=writable)
            resources.callback(db.close)
            circumstances = self._load(db, path)
            if self.setting("trial") and not trial:
                raise CatdeskError(
                    f"{path.name} is a translator's file of a trial. Open it in the catdesk "
                    "window, or merge it into its trial."
                )
            if clock is None:
                clock = SystemClock()
                resources.callback(clock.stop)
            self.clock = clock
            self.writer = Writer(path.resolve(), db, writable=writable)
            resources.callback(self.writer.close)
            self.log = Log(self.writer, clock, circumstances)
            self.log.keystrokes = self.setting("log_keystrokes", True)
            self._resources = resources.pop_all()

    @staticmethod
    def create(path: Path, languages: LanguagePair, clock: Clock | None = None) -> Project:
        """An empty project. Users' projects start with documents.create_project."""
        if path.exists():
            raise CatdeskError(f"{path} already exists. Choose another name.")
        settings = {
            "uuid": str(uuid.uuid4()),
            "source_language": languages.source,
            "target_language": languages.target,
        }
        with creating(path, PROJECT) as db:
            db.executemany(_PUT_SETTING, [(key, json.dumps(settings[key])) for key in settings])
        return Project(path, clock=clock)

    def __enter__(self) -> Project:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.writer.path

    def setting(self, key: str, default: Any = None) -> Any:
        return self._settings.get(key, default)

    def set_setting(self, key: str, value: Any) -> None:
        """Store any JSON value."""
        self._settings[key] = value
        self.writer.put(_PUT_SETTING, (key, json.dumps(value)))

    def segment(self, number: int) -> Segment:
        return self.segments[self._rows[number]]

    def has_segment(self, number: int) -> bool:
        return number in self._rows

    def row_of(self, number: int) -> int:
        """A segment's index in `segments`."""
        return self._rows[number]

    def new_id(self, table: str) -> int:
        """Rows are never deleted from these tables, so an id is never used twice."""
        self._last_ids[table] += 1
        return self._last_ids[table]

    def set_target(self, number: int, target: Text, cause: Cause, **data: Any) -> None:
        """Give a segment a new, unconfirmed target. An equal target changes nothing."""
        if target != self.segment(number).target:
            self.change(self.segment(number).with_target(target), cause, **data)

    def set_confirmed(self, number: int, confirmed: bool) -> None:
        segment = self.segment(number)
        if segment.target:
            status = Status.CONFIRMED if confirmed else Status.DRAFT
            self.change(replace(segment, status=status), Cause.TYPED)

    def change(
        self,
        after: Segment,
        cause: Cause,
        edit: Edit | None = None,
        restoring: Provenance | None = None,
        **data: Any,
    ) -> None:
        """The one way that a segment changes. `edit`, where known, says how its target did.

        Its provenance follows from the cause, unless an earlier target comes back with its own.
        """
        before = self.segment(after.id)
        if after == before:
            return
        edit = edit or Edit.between(before.target, after.target)
        provenance = restoring or after_edit(before.provenance, before.target, edit, cause, data)
        after = replace(after, provenance=provenance)
        with self.together():
            self.segments[self._rows[after.id]] = after
            self.writer.put(rows.PUT_SEGMENT, rows.segment_row(after))
            if after.target != before.target:
                self.log.record_edit(after.id, edit, cause, **data)
                if cause not in BY_HAND or not before.worked_on:
                    self.keep_version(before)
            if after.confirmed and (not before.confirmed or after.target != before.target):
                self.log.record(Kind.CONFIRM, after.id)
                self.keep_version(after)
                self._confirming[after.id] = self.writer.queued
                self.writer.hurry()
            elif before.confirmed and not after.confirmed:
                self.log.record(Kind.UNCONFIRM, after.id)
            if (after.locked, after.translatable) != (before.locked, before.translatable):
                marks = {"locked": after.locked, "translatable": after.translatable}
                self.log.record(Kind.MARK, after.id, position=None, text=None, **marks)
            assert self._batch is not None
            self._batch.append(Change(before, after))

    def keep_version(self, segment: Segment) -> None:
        if segment.target:
            self.writer.put(rows.PUT_VERSION, rows.version_row(segment, self.clock.now_ms()))

    def is_confirmed_on_disk(self, segment: Segment) -> bool:
        return segment.confirmed and self._confirming.get(segment.id, 0) <= self.writer.committed

    @contextmanager
    def together(self) -> Iterator[None]:
        """Changes in the block are announced once, and saved together with what follows."""
        if self._batch is not None:
            yield
            return
        changes: list[Change] = []
        self._batch = changes
        with self.writer.together():
            try:
                yield
            finally:
                self._batch = None
                if changes:
                    self.changed.emit(changes)

    def rearrange(
        self,
        retired: Sequence[Segment],
        placed: Sequence[Segment],
        documents: Sequence[Document] | None = None,
    ) -> None:
        """Retire some segments, and add, move or bring back others."""
        with self.writer.together():
            if documents is not None:
                states = {d.id: (d.id, d.name, d.original, True) for d in self.documents.values()}
                states |= {d.id: (d.id, d.name, d.original, False) for d in documents}
                self.writer.put(rows.PUT_DOCUMENT, *states.values())
                self.documents = {d.id: d for d in sorted(documents, key=lambda d: d.id)}
            self.writer.put(rows.PUT_SEGMENT, *(rows.segment_row(s, retired=True) for s in retired))
            self.writer.put(rows.PUT_SEGMENT, *map(rows.segment_row, placed))
        replaced = {segment.id for segment in (*retired, *placed)}
        self._arrange([*(s for s in self.segments if s.id not in replaced), *placed])
        self.rearranged.emit()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees everything saved so far. Keep its queries short."""
        with suppress(CatdeskError):
            self.writer.flush()
        with self.writer.connection() if self.writer.fault else opened(self.path, PROJECT) as db:
            yield db

    def events(self) -> Iterator[Event]:
        with self.reading() as db:
            yield from read_events(db)

    def save(self) -> None:
        """Wait until everything is on disk; raises CatdeskError if it cannot be."""
        self.writer.flush()

    def save_as(self, path: Path) -> None:
        """Go on in another file, which gets everything, saved or not."""
        if path.exists() and not PROJECT.describes(path):
            raise CatdeskError(
                f"{path} is not a project, and is not replaced. Choose another name."
            )
        with ExitStack() as lock:
            if path.resolve() != self.path:
                lock.enter_context(locked(path))
                self.writer.move_to(path.resolve())
                self._locks.close()
                self._locks.push(lock.pop_all())
            else:
                self.writer.move_to(self.path)
        self.save()

    def close(self, *, save: bool = True) -> None:
        with self._resources:
            if save:
                self.save()

    @rows.uncollected()
    def _load(self, db: sqlite3.Connection, path: Path) -> dict[str, int]:
        try:
            db.execute("BEGIN")
            with db:
                stored = db.execute("SELECT key, value FROM settings")
                self._settings = {key: json.loads(value) for key, value in stored}
                self.uuid: str = self._settings["uuid"]
                self.languages = LanguagePair(
                    self._settings["source_language"], self._settings["target_language"]
                )
                self.documents = {document.id: document for document in rows.load_documents(db)}
                self._arrange(rows.load_segments(db, retired=False))
                self._last_ids: dict[str, int] = {
                    table: db.execute(f"SELECT ifnull(max(id), 0) FROM {table}").fetchone()[0]
                    for table in ("documents", "originals", "units", "segments")
                }
                return dict(db.execute("SELECT value, id FROM circumstances"))
        except (KeyError, TypeError, ValueError, sqlite3.DatabaseError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise
            raise DamagedFileError(f"{path.name} is damaged. Use a backup of it.") from error

    def _arrange(self, segments: list[Segment]) -> None:
        segments.sort(key=lambda s: (s.paragraph.document, s.paragraph.id, s.start))
        self.segments = segments
        """In document order. Read it; change it only through the methods."""
        self._rows = {segment.id: row for row, segment in enumerate(segments)}
