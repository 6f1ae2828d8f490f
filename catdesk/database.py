"""The store: opening, identifying, migrating and copying every kind of catdesk's SQLite files.

All use the rollback journal: with WAL, a file mailed after a crash would lack its last work, and
network shares would fail.
"""

import os
import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from catdesk.errors import CatdeskError
from catdesk.files import replacing

WAIT_SECONDS = 30.0
"""How long a connection waits for another program's transaction."""

Step = str | Callable[[sqlite3.Connection], None]
"""An SQL script or a function. It must not commit, and foreign keys are not enforced meanwhile."""


class DamagedFileError(CatdeskError):
    """A file that is broken, or not of the kind that was asked for."""


@dataclass(frozen=True, slots=True)
class FileKind:
    """One format of SQLite file, with every version that it has had."""

    name: str
    """As users know it: "project", "memory"."""
    signature: bytes
    """Four bytes, stored as SQLite's application_id."""
    versions: tuple[tuple[Step, ...], ...]
    """For each version from 1, the steps that make it of the one before."""

    @property
    def application_id(self) -> int:
        return int.from_bytes(self.signature, signed=True)

    def describes(self, path: Path) -> bool:
        """Whether the file's header says that it is of this kind."""
        # Through SQLite, since on POSIX closing the file in any other way would drop the locks
        # that this process's connections hold on it.
        try:
            with explained(path, "read"), closing(_connect_to_file(path)) as db:
                return _pragma(db, "application_id") == self.application_id
        except DamagedFileError:
            return False


@contextmanager
def creating(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """Fill a new file in one transaction; it appears at `path` only when complete."""
    with replacing(path) as draft, explained(path), closing(_connect(file_uri(draft, "rwc"))) as db:
        _migrate(db, kind)
        with transaction(db):
            yield db


def empty_database(kind: FileKind) -> sqlite3.Connection:
    """What a new file of this kind would hold, in memory."""
    db = _connect(":memory:")
    _migrate(db, kind)
    return db


@contextmanager
def opened(
    path: Path, kind: FileKind, *, writable: bool = False, wait: float = WAIT_SECONDS
) -> Iterator[sqlite3.Connection]:
    """A connection for the length of a block, whose faults become messages for the user."""
    with (
        explained(path, "saved" if writable else "read"),
        closing(open_database(path, kind, writable=writable, wait=wait)) as db,
    ):
        yield db


@contextmanager
def changing(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """One transaction, on disk when the block ends."""
    with opened(path, kind, writable=True) as db, transaction(db):
        yield db


def open_database(
    path: Path, kind: FileKind, *, writable: bool, wait: float = WAIT_SECONDS
) -> sqlite3.Connection:
    """A connection in autocommit mode, for one thread at a time, to the newest version.

    An older file is migrated in place only to be written to. Otherwise, or if it is read-only, a
    copy in memory is, and the release that made the file can go on using it.
    """
    db = _connect_to_file(path, wait)
    try:
        if _version(db, path, kind) < len(kind.versions) and not (writable and _upgrade(db, kind)):
            db.close()
            state = path.stat()
            stamp = (state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns)
            uri, _keeper = _migrated_copy(path.resolve(), kind, stamp)
            db, writable = _connect(uri), False
        db.execute(f"PRAGMA query_only = {not writable}")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def copy_database(db: sqlite3.Connection, path: Path) -> None:
    """Write a compact copy, which holds nothing that was deleted."""
    query_only = _pragma(db, "query_only")
    db.execute("PRAGMA query_only = OFF")
    try:
        with replacing(path) as draft, explained(path):
            db.execute("VACUUM INTO ?", [file_uri(draft, "rwc")])
    finally:
        db.execute(f"PRAGMA query_only = {query_only}")


def temporary_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in a nameless file, which the system deletes even after a crash."""
    copy = _connect("")
    try:
        copy.execute("PRAGMA foreign_keys = OFF")
        db.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def is_intact(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


@contextmanager
def explained(path: Path, verb: str = "saved") -> Iterator[None]:
    """Turn the SQLite errors that disks and other programs cause into messages."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        match _code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path) from error
            case sqlite3.SQLITE_FULL:
                advice = "the disk is full. Free some space, or save it in another place"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                advice = "it or its folder is read-only or gone. Save it in another place"
            case sqlite3.SQLITE_BUSY:
                advice = "another program is using it. Try again shortly, or close that program"
            case sqlite3.SQLITE_IOERR:
                advice = "the disk is full or not answering. Save it in another place"
            case _:
                raise
        raise CatdeskError(f"{path.name} could not be {verb}: {advice}.") from error


def damaged(path: Path) -> DamagedFileError:
    return DamagedFileError(f"{path.name} is damaged. Use a backup of it.")


def file_uri(path: Path, mode: str) -> str:
    # An empty authority keeps Windows network paths valid: file:////server/share. The file system
    # is named because a copy would otherwise go where its source is, which may be memory.
    options = f"mode={mode}&vfs={'win32' if os.name == 'nt' else 'unix'}"
    if str(path).startswith("\\\\?\\"):  # Windows's spelling of a long path
        return f"file:{quote(str(path), safe='')}?{options}"
    location = path.resolve().as_uri().removeprefix("file://")
    location = location if location.startswith("/") else "//" + location
    return f"file://{location}?{options}"


def _connect_to_file(path: Path, wait: float = WAIT_SECONDS) -> sqlite3.Connection:
    try:
        path.stat()
        return _connect(file_uri(path, "rw"), wait)
    except OSError as error:
        raise CatdeskError(f"{path} cannot be read: {error.strerror}.") from error
    except sqlite3.DatabaseError as error:
        if _code(error) == sqlite3.SQLITE_NOTADB:
            return _connect(":memory:")  # It is of no kind, like any other foreign database.
        if _code(error) == sqlite3.SQLITE_CANTOPEN:
            raise CatdeskError(f"{path} cannot be read: {error}.") from error
        raise


def _connect(uri: str, wait: float = WAIT_SECONDS) -> sqlite3.Connection:
    db = sqlite3.connect(uri, timeout=wait, uri=True, isolation_level=None, check_same_thread=False)
    try:
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA trusted_schema = OFF"
        )
    except BaseException:
        db.close()
        raise
    return db


def _version(db: sqlite3.Connection, path: Path, kind: FileKind) -> int:
    if _pragma(db, "application_id") != kind.application_id:
        raise DamagedFileError(f"{path.name} is not a catdesk {kind.name}, or it is damaged.")
    if (version := _pragma(db, "user_version")) > len(kind.versions):
        raise CatdeskError(f"{path.name} was saved by a newer catdesk. Update catdesk to open it.")
    return version


def _upgrade(db: sqlite3.Connection, kind: FileKind) -> bool:
    """Migrate a file in place; false if it is read-only."""
    try:
        _migrate(db, kind)
    except sqlite3.OperationalError as error:
        if _code(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            raise
        return False
    return True


@lru_cache(maxsize=8)
def _migrated_copy(path: Path, kind: FileKind, _stamp: object) -> tuple[str, sqlite3.Connection]:
    """Its URI, and a connection, without which it would vanish. `_stamp` tells the file's state."""
    uri = f"file:/{uuid.uuid4().hex}?vfs=memdb"
    copy = _connect(uri)
    with closing(_connect_to_file(path)) as db:
        db.backup(copy)
    _migrate(copy, kind)
    return uri, copy


def _migrate(db: sqlite3.Connection, kind: FileKind) -> None:
    db.execute("PRAGMA foreign_keys = OFF")  # so that a step can rebuild a table
    with transaction(db):
        # Read under the lock: another program may just have migrated the file.
        for steps in kind.versions[_pragma(db, "user_version") :]:
            for step in steps:
                if isinstance(step, str):
                    _run_script(db, step)
                else:
                    step(db)
        db.execute(f"PRAGMA application_id = {kind.application_id}")
        db.execute(f"PRAGMA user_version = {len(kind.versions)}")
    db.execute("PRAGMA foreign_keys = ON")


def _run_script(db: sqlite3.Connection, script: str) -> None:
    """As `executescript`, which would commit the open transaction first."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(statement)


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
