"""An open project: its segments in memory, and every change on its way to the file."""

from __future__ import annotations

import json
import operator
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from catdesk.database import creating, damaged, explained, open_database, opened
from catdesk.errors import CatdeskError
from catdesk.formats.units import Status
from catdesk.progress import Runner
from catdesk.project import rows
from catdesk.project.clock import Clock, SystemClock
from catdesk.project.connection import PUT_SETTING
from catdesk.project.events import BY_HAND, Cause, Event, Kind, read_events
from catdesk.project.identity import as_copy, claim, identify
from catdesk.project.lock import locked
from catdesk.project.log import EventLog
from catdesk.project.provenance import Provenance, after_edit
from catdesk.project.schema import PROJECT
from catdesk.project.segments import Change, Document, Segment
from catdesk.project.writer import Statement, Writer
from catdesk.signals import Signal
from catdesk.text.edits import Edit
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


class Project:
    """An open project file. One thread changes it; `reading()` and `events()` work from any."""

    def __init__(
        self,
        path: Path,
        *,
        writable: bool = True,
        clock: Clock | None = None,
        trial: bool = False,
        is_copy: bool = False,
    ) -> None:
        """A translator's file of a trial opens only with `trial`.

        A copy becomes a project of its own, and `is_copy` says beforehand that this is one. Only
        a trial's file keeps its UUID, by which a withdrawal finds its backups.
        """
        self.changed: Signal[list[Change]] = Signal()
        """Targets, statuses or marks have changed."""
        self.rearranged: Signal[()] = Signal()
        """Documents or segments have come or gone."""
        self.erased: Signal[()] = Signal()
        """Something is gone for good, so that no earlier step can be undone."""
        self.saved_as: Signal[()] = Signal()
        """The work goes on in another file, under a new `uuid`."""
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
            if writable:
                self._identify(is_copy)
            self.log = EventLog(self.writer, clock, circumstances)
            self.log.keystrokes = self.setting("log_keystrokes", True)
            self._resources = resources.pop_all()

    @staticmethod
    def create(path: Path, languages: LanguagePair, clock: Clock | None = None) -> Project:
        """An empty project. Users' projects start with documents.create_project."""
        settings = {"uuid": str(uuid.uuid4()), **_language_settings(languages)}
        with creating(path, PROJECT) as db:
            db.executemany(PUT_SETTING, [(key, json.dumps(settings[key])) for key in settings])
        return Project(path, clock=clock)

    def __enter__(self) -> Project:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.writer.path

    @property
    def uuids(self) -> list[str]:
        """Those of the projects that this one was copied from, oldest first, and then its own."""
        return [*self.setting("copied_from", ()), self.uuid]

    def setting(self, key: str, default: Any = None) -> Any:
        return self._settings.get(key, default)

    def set_setting(self, key: str, value: Any) -> None:
        """Store any JSON value."""
        self._settings[key] = value
        self.writer.put(PUT_SETTING, (key, json.dumps(value)))

    def set_languages(self, languages: LanguagePair) -> None:
        """For editing.jobs.correcting, which sees to all that depends on them."""
        self.languages = languages
        for key, code in _language_settings(languages).items():
            self.set_setting(key, code)

    def segment(self, number: int) -> Segment:
        return self.segments[self._rows[number]]

    def has_segment(self, number: int) -> bool:
        return number in self._rows

    def row_of(self, number: int) -> int:
        """A segment's index in `segments`."""
        return self._rows[number]

    def new_id(self, table: str) -> int:
        """An id that this table has never had."""
        self._last_ids[table] += 1
        return self._last_ids[table]

    def reserve_ids(self) -> None:
        """Call before deleting rows, whose ids must not be given out again."""
        self.set_setting("last_ids", dict(self._last_ids))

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
                self.log.record(
                    Kind.MARK, after.id, locked=after.locked, translatable=after.translatable
                )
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
        self.writer.flush(verify=True)

    def save_as(self, path: Path, run: Runner = operator.call) -> None:
        """Go on in a new file, which gets everything, saved or not, and is a project of its own.

        `run` may do the copying on another thread.
        """
        moving = path.resolve() != self.path
        if path.exists() and not moving and not self.writer.fault:
            self.save()
            return
        if path.exists():
            raise CatdeskError(f"{path} exists, and is not replaced. Choose another name.")
        own = moving and not self.setting("trial")
        changes = as_copy(self._settings, uuid.uuid4()) if own else {}
        left_out: list[int] = []
        with ExitStack() as lock:
            if moving:
                lock.enter_context(locked(path))
            run(lambda: left_out.append(self.writer.move_to(path.resolve(), *_stored(changes))))
            if moving:
                self._locks.close()
                self._locks.push(lock.pop_all())
        self._adopt(changes)
        place = claim(path, self.uuid)
        self._adopt({} if self.setting("trial") else place)
        self.saved_as.emit()
        self.save()
        if any(left_out):
            raise CatdeskError(
                f"The project is saved as {path.name}, but for {left_out[0]} of the latest "
                "entries, which could not be stored. Reopen it and check your last changes."
            )

    def close(self, *, save: bool = True) -> None:
        with self._resources:
            if save:
                self.save()

    def _identify(self, is_copy: bool) -> None:
        # A translator's file of a trial must name no path, and starts as an empty project.
        if self.setting("trial") or not self._last_ids["documents"]:
            claim(self.path, self.uuid)
        elif is_copy:
            self._adopt(as_copy(self._settings, uuid.uuid4()))
            self.set_setting("place", claim(self.path, self.uuid)["place"])
        else:
            self._adopt(identify(self.path, self._settings))

    def _adopt(self, settings: dict[str, Any]) -> None:
        """They are stored with the next change, so that merely opening leaves the file alone."""
        self._settings |= settings
        self.uuid: str = self._settings["uuid"]
        self.writer.preface_next(*_stored(settings))

    @rows.uncollected()
    def _load(self, db: sqlite3.Connection, path: Path) -> dict[str, int]:
        try:
            db.execute("BEGIN")
            with db:
                stored = db.execute("SELECT key, value FROM settings")
                self._settings = {key: json.loads(value) for key, value in stored}
                self.uuid = self._settings["uuid"]
                reserved = self.setting("last_ids", {})
                self.languages = LanguagePair(
                    self._settings["source_language"], self._settings["target_language"]
                )
                self.documents = {document.id: document for document in rows.load_documents(db)}
                self._arrange(rows.load_segments(db, retired=False))
                self._last_ids: dict[str, int] = {
                    table: max(
                        db.execute(f"SELECT max(id) FROM {table}").fetchone()[0] or 0,
                        reserved.get(table, 0),
                    )
                    for table in ("documents", "originals", "units", "segments")
                }
                return dict(db.execute("SELECT value, id FROM circumstances"))
        except (KeyError, TypeError, ValueError, sqlite3.DatabaseError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise
            raise damaged(path) from error

    def _arrange(self, segments: list[Segment]) -> None:
        segments.sort(key=lambda s: (s.paragraph.document, s.paragraph.id, s.start))
        self.segments = segments
        """In document order. Read it; change it only through the methods."""
        self._rows = {segment.id: row for row, segment in enumerate(segments)}


def _stored(settings: dict[str, Any]) -> list[Statement]:
    return [(PUT_SETTING, (key, json.dumps(value))) for key, value in settings.items()]


def _language_settings(languages: LanguagePair) -> dict[str, str]:
    return {"source_language": languages.source, "target_language": languages.target}
