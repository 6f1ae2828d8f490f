"""The one thread that writes to a project file, so that saving never holds up typing."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from catdesk.database import copy_database, explained, open_database, transaction
from catdesk.errors import CatdeskError
from catdesk.project.schema import PROJECT
from catdesk.signals import Signal

_COMMIT_SECONDS = 0.4
_RETRY_SECONDS = 2.0

Statement = tuple[str, Sequence[Any]]


class Writer:
    """Commits queued statements in order. What cannot be saved is kept, and tried again."""

    def __init__(self, path: Path, db: sqlite3.Connection, *, writable: bool) -> None:
        self.path = path
        self.queued = 0
        self.committed = 0
        """How many of the statements queued so far are on disk."""
        self.fault: str | None = None
        """Why the last commit failed."""
        self.tried: Signal[()] = Signal()
        """After each commit or failure, usually on the writer's thread."""
        self._db = db
        self._writable = writable
        self._identity = path.stat()
        self._pending: list[Statement] = []
        self._held: list[Statement] | None = None
        self._queue_guard = threading.Lock()
        self._db_guard = threading.RLock()
        self._work = threading.Event()
        self._hurry = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def put(self, sql: str, *rows: Sequence[Any]) -> None:
        """Queue a statement, once for each row of values. For the project's own thread."""
        if not self._writable:
            raise RuntimeError("the project was opened for reading")
        self.queued += len(rows)
        statements = [(sql, row) for row in rows]
        if self._held is None:
            self._queue(statements)
        else:
            self._held += statements

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is queued in the block goes into one transaction."""
        if self._held is not None:
            yield
            return
        self._held = []
        try:
            yield
        finally:
            statements, self._held = self._held, None
            self._queue(statements)

    def hurry(self) -> None:
        self._hurry.set()

    def flush(self) -> None:
        """Commit now, on the calling thread; raises CatdeskError if that fails."""
        with self._db_guard:
            with self._queue_guard:
                statements = self._pending[:]
            if not statements:
                return
            try:
                self._commit(statements)
            except CatdeskError as error:
                self.fault = str(error)
                raise
            else:
                with self._queue_guard:
                    del self._pending[: len(statements)]
                self.committed += len(statements)
                self.fault = None
            finally:
                self.tried.emit()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """The writer's own connection, which still reads a file that was moved or deleted."""
        with self._db_guard, explained(self.path):
            yield self._db

    def move_to(self, path: Path) -> None:
        """Go on in a copy of the file, which also gets whatever could not be saved."""
        with self._db_guard:
            if path == self.path and self._file_is_in_place():
                return  # Windows would not let an open file be replaced.
            copy_database(self._db, path)
            db = open_database(path, PROJECT, writable=True)
            self._db.close()
            self._db, self.path, self._identity = db, path, path.stat()

    def close(self) -> None:
        """Stop, dropping what has not been flushed."""
        self._closed = True
        self._work.set()
        self._hurry.set()
        self._thread.join()
        with self._db_guard:
            self._db.close()

    def _queue(self, statements: list[Statement]) -> None:
        with self._queue_guard:
            self._pending += statements
        self._work.set()

    def _commit(self, statements: list[Statement]) -> None:
        # On POSIX, writing to a deleted file succeeds and is lost.
        if not self._file_is_in_place():
            raise CatdeskError(
                f"{self.path.name} was moved, replaced or deleted while open. "
                "Save the project in another place to keep your work."
            )
        with explained(self.path), transaction(self._db):
            for sql, group in groupby(statements, key=lambda statement: statement[0]):
                self._db.executemany(sql, (row for _, row in group))

    def _file_is_in_place(self) -> bool:
        try:
            return os.path.samestat(self._identity, self.path.stat())
        except OSError:
            return False

    def _run(self) -> None:
        while self._work.wait() and not self._closed:
            self._hurry.wait(_RETRY_SECONDS if self.fault else _COMMIT_SECONDS)
            self._hurry.clear()
            self._work.clear()
            if self._closed:
                return
            try:
                self.flush()
            except CatdeskError:
                self._work.set()
            except sqlite3.Error:
                logging.getLogger(__name__).exception("a commit failed")
                self.fault = f"{self.path.name} could not be saved. Export your work as XLIFF."
                self.tried.emit()
