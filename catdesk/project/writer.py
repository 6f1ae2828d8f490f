"""The one thread that writes to a project file, so that saving never holds up typing."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from catdesk.database import copy_database, explained, open_database
from catdesk.errors import CatdeskError
from catdesk.project.connection import ProjectConnection, Transaction
from catdesk.project.schema import PROJECT
from catdesk.signals import Signal

_COMMIT_SECONDS = 0.4
_RETRY_SECONDS = 2.0
_MOST_REPEATED = 2000
"""For more statements than this, copying the file is quicker than repeating them in its mirror."""

Statement = tuple[str, Sequence[Any]]


class Writer:
    """Commits queued statements in order. What cannot be saved is kept, and tried again."""

    def __init__(self, path: Path, db: sqlite3.Connection, *, writable: bool) -> None:
        self.queued = 0
        self.committed = 0
        """How many of the statements queued so far are on disk."""
        self.fault: str | None = None
        """Why the work is not safe in the file."""
        self.tried: Signal[()] = Signal()
        """After each commit or failure, usually on the writer's thread."""
        self._preface: list[Statement] = []
        self._file = ProjectConnection(path, db, mirrored=writable)
        self._writable = writable
        self._pending: list[Statement] = []
        self._held: list[Statement] | None = None
        self._held_is_urgent = False
        self._queue_guard = threading.Lock()
        self._db_guard = threading.RLock()
        self._work = threading.Event()
        self._hurry = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    @property
    def path(self) -> Path:
        return self._file.path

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

    def preface_next(self, *statements: Statement) -> None:
        """These join the next commit, but are no reason to make one."""
        with self._db_guard:
            self._preface += statements

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is queued in the block goes into one transaction."""
        if self._held is not None:
            yield
            return
        self._held, self._held_is_urgent = [], False
        try:
            yield
        finally:
            statements, self._held = self._held, None
            self._queue(statements)
            if self._held_is_urgent:
                self.hurry()

    def hurry(self) -> None:
        """Commit without the usual delay; within `together`, as soon as the block ends."""
        if self._held is None:
            self._hurry.set()
        else:
            self._held_is_urgent = True

    def flush(self, *, verify: bool = False) -> None:
        """Commit now, on the calling thread; raises CatdeskError if that fails.

        With nothing to commit, the file is verified only on request or if it has been touched.
        """
        with self._db_guard:
            if self._pending:
                self._commit(_execute)
            elif self._closed or not self._writable:
                return
            elif verify or self.fault or not self._file.is_untouched():
                with self._trying():
                    self._file.verify()

    def erase(self, work: Transaction) -> None:
        """Save, and then run deletions that must leave no trace in the file's bytes."""
        with self._db_guard:
            self._commit(_execute)
            self._file.erase(work)

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """For reading what was committed, even if the file was since deleted or overwritten."""
        with self._db_guard, explained(self.path):
            yield self._file.saved

    def move_to(self, path: Path, *first: Statement) -> int:
        """Go on in a copy, with `first` and whatever could not be saved.

        Returns how many statements were left out because no file could take them.
        """
        left_out: list[Statement] = []

        def salvage(statements: list[Statement], db: sqlite3.Connection) -> None:
            left_out.clear()
            for statement in statements:
                try:
                    with explained(path):
                        _execute([statement], db)
                except CatdeskError:
                    raise
                except Exception:
                    logging.getLogger(__name__).exception("a statement was left out")
                    left_out.append(statement)

        with self._db_guard:
            copy_database(self._file.saved, path)
            db = open_database(path, PROJECT, writable=True)
            self._file.close()
            self._file = ProjectConnection(path, db, mirrored=True)
            self._preface += first
            with suppress(CatdeskError):  # It is in `fault`, and is tried again.
                self._commit(salvage)
        return len(left_out)

    def close(self) -> None:
        """Stop, dropping what has not been flushed."""
        self._closed = True
        self._work.set()
        self._hurry.set()
        self._thread.join()
        with self._db_guard:
            self._file.close()

    def _queue(self, statements: list[Statement]) -> None:
        with self._queue_guard:
            self._pending += statements
        self._work.set()

    def _commit(self, execute: Callable[[list[Statement], sqlite3.Connection], None]) -> None:
        with self._queue_guard:
            statements = self._pending[:]
        with self._trying():
            work = partial(execute, self._preface + statements)
            self._file.commit(work, repeatable=len(statements) <= _MOST_REPEATED)
            with self._queue_guard:
                del self._pending[: len(statements)]
            self.committed += len(statements)
            self._preface = []

    @contextmanager
    def _trying(self) -> Iterator[None]:
        """Whatever goes wrong in the block becomes the `fault`, and a CatdeskError."""
        try:
            yield
            self.fault = None
        except CatdeskError as error:
            self.fault = str(error)
            raise
        except Exception as error:
            if not self.fault:
                logging.getLogger(__name__).exception("a commit failed")
            self.fault = (
                f"{self.path.name} could not be saved, for an unexpected reason. "
                "Save the project in another place to keep your work."
            )
            raise CatdeskError(self.fault) from error
        finally:
            self.tried.emit()

    def _run(self) -> None:
        while not self._closed:
            if self._work.wait(_RETRY_SECONDS):
                self._hurry.wait(_RETRY_SECONDS if self.fault else _COMMIT_SECONDS)
                self._hurry.clear()
                self._work.clear()
            try:
                if not self._closed:
                    self.flush()
            except CatdeskError:
                pass
            except Exception:  # from a listener, which must not end the saving
                logging.getLogger(__name__).exception("a listener of the writer failed")


def _execute(statements: list[Statement], db: sqlite3.Connection) -> None:
    for sql, row in statements:
        try:
            db.execute(sql, row)
        except UnicodeEncodeError:
            db.execute(sql, [_as_unicode(value) for value in row])


def _as_unicode(value: object) -> object:
    """Half a surrogate pair, as in a file name that is not UTF-8, cannot be stored."""
    if not isinstance(value, str):
        return value
    return "".join("\ufffd" if "\ud800" <= letter <= "\udfff" else letter for letter in value)
