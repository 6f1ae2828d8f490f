"""An open project's connection to its file, which notices when the file is no longer its own."""

import json
import os
import sqlite3
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from catdesk.database import (
    DamagedFileError,
    damaged,
    explained,
    is_intact,
    temporary_copy,
    transaction,
)
from catdesk.errors import CatdeskError

PUT_SETTING = "INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)"
_MARKS = "SELECT key, value FROM settings WHERE key IN ('uuid', 'commit') ORDER BY key"

Transaction = Callable[[sqlite3.Connection], object]


class ProjectConnection:
    """A project file, and a temporary mirror of all that was committed to it.

    `cp` and sync clients write over a file in place, which takes the saved work with it. Each
    commit therefore leaves a random mark that the next must find, and the mirror keeps the work.
    """

    def __init__(self, path: Path, db: sqlite3.Connection, *, mirrored: bool) -> None:
        self.path = path
        self._db = db
        self._opened = self._seen = path.stat()
        self._marks = db.execute(_MARKS).fetchall()
        self._mirror: sqlite3.Connection | None = None
        if mirrored:
            self._update_mirror(None)

    @property
    def saved(self) -> sqlite3.Connection:
        """All that was committed, whatever has become of the file."""
        return self._mirror or self._db

    def is_untouched(self) -> bool:
        """A quick look at whether the file is as the last commit left it."""
        try:
            return _stamp(self.path.stat()) == _stamp(self._seen)
        except OSError:
            return False

    def verify(self) -> None:
        """Raise CatdeskError unless the file holds what was committed."""
        try:
            state = self.path.stat()
        except OSError:
            state = None
        # On POSIX, writing to a deleted file succeeds and is lost.
        if state is None or not os.path.samestat(state, self._opened):
            raise self._lost("moved, replaced or deleted")
        # SQLite trusts its cache while the header's count of changes is the same.
        self._db.execute("PRAGMA shrink_memory")
        try:
            with explained(self.path):
                if self._db.execute(_MARKS).fetchall() != self._marks or not (
                    _stamp(state) == _stamp(self._seen) or is_intact(self._db)
                ):
                    raise damaged(self.path)
        except (DamagedFileError, sqlite3.DatabaseError) as error:
            raise self._lost("overwritten or damaged by another program") from error
        self._seen = state

    def commit(self, work: Transaction, *, repeatable: bool) -> None:
        """The mirror repeats work that is `repeatable`, and is otherwise copied anew."""
        self.verify()
        with explained(self.path), transaction(self._db):
            work(self._db)
            self._db.execute(PUT_SETTING, ("commit", json.dumps(uuid.uuid4().hex)))
            marks = self._db.execute(_MARKS).fetchall()
        self._marks = marks
        self._note_state()
        self._update_mirror(work if repeatable else None)

    def erase(self, work: Transaction) -> None:
        """Commit deletions, and leave nothing of them in the file's bytes."""
        # Without an index on each reference, checking them would scan a table for every row.
        self._db.execute("PRAGMA foreign_keys = OFF")
        try:
            self.commit(work, repeatable=False)
        finally:
            self._db.execute("PRAGMA foreign_keys = ON")
        with explained(self.path):
            self._db.execute("VACUUM")
        self._note_state()

    def close(self) -> None:
        self._drop_mirror()
        self._db.close()

    def _update_mirror(self, work: Transaction | None) -> None:
        try:
            if work is None:
                self._drop_mirror()
                self._mirror = temporary_copy(self._db)
            elif self._mirror:
                with transaction(self._mirror):
                    work(self._mirror)
        except sqlite3.Error:  # A full temporary folder must not stop the real file being saved.
            self._drop_mirror()

    def _drop_mirror(self) -> None:
        if self._mirror:
            self._mirror.close()
        self._mirror = None

    def _note_state(self) -> None:
        with suppress(OSError):  # The next look will find the file gone.
            self._seen = self.path.stat()

    def _lost(self, how: str) -> CatdeskError:
        return CatdeskError(
            f"{self.path.name} was {how} while open. "
            "Save the project in another place to keep your work."
        )


def _stamp(state: os.stat_result) -> tuple[int, ...]:
    return state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
