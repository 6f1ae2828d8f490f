"""Reading users' files within a limit, and writing files whole or not at all."""

import errno
import ntpath
import os
import sys
import time
import uuid
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from itertools import chain, count
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.folders import is_internal

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE

_WINDOWS_FOLDER_LIMIT = 248
_WINDOWS_HELD = (5, 32, 33)  # Access denied, as for replacing an open file; sharing; locking.
_RETRY_SECONDS = (0.02, 0.1, 0.3, 0.6)


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise CatdeskError(
                f"{path.name} is larger than {limit // MEGABYTE} MB, the most that catdesk reads. "
                "Split it into smaller files."
            )
        return path.read_bytes()
    except OSError as error:
        raise CatdeskError(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def replacing(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield an unused path to write; it becomes `path` only if the block succeeds.

    Outside catdesk's own folders an existing file is refused, so nothing gets past the output
    guard. `overwrite` is for a file that catdesk has just read and is bringing up to date.
    """
    draft = draft_in(path.parent)

    def refuse_existing() -> None:
        if not overwrite and (path.exists() or path.is_symlink()) and not is_internal(path):
            raise CatdeskError(f"{path} already exists. Choose another name.")

    try:
        with writing_to(path):
            refuse_existing()
            path.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            flush_to_disk(draft)
            refuse_existing()
            move(draft, path)
    except CatdeskError as error:
        error.args = (str(error).replace(draft.name, path.name),)  # The user never sees the draft.
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's errors into a message about `path`."""
    try:
        yield
    except OSError as error:
        raise CatdeskError(f"{path} could not be written: {write_advice(error, path)}.") from error


def write_advice(error: OSError, path: Path) -> str:
    """Why `path` could not be written, and what to do."""
    if _may_be_held(error):
        return "it is open in another program, or read-only. Close it there and try again"
    if sys.platform == "win32" and len(str(path.absolute())) >= _WINDOWS_FOLDER_LIMIT:
        return "its path is too long for Windows. Choose a shorter name or folder"
    advice = {errno.ENOSPC: "Free some space", errno.ENAMETOOLONG: "Choose a shorter name"}
    return f"{error.strerror}. {advice.get(error.errno or 0, 'Save it in another place')}"


def move(source: Path, destination: Path) -> Path:
    """Rename, replacing. On Windows a virus scanner holds each new file for a moment."""
    for seconds in _RETRY_SECONDS:
        try:
            return source.replace(destination)
        except OSError as error:
            if not _may_be_held(error):
                raise
            time.sleep(seconds)
    return source.replace(destination)


def _may_be_held(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _WINDOWS_HELD


def draft_in(folder: Path, room: int = 0) -> Path:
    """An unused hidden path, with room for so many more characters below it.

    A draft's path is longer than its file's, and must not fail where that would do.
    """
    draft = folder / f".{uuid.uuid4().hex[:12]}.part"
    if (
        sys.platform == "win32"
        and len(whole := str(draft.absolute())) + room >= _WINDOWS_FOLDER_LIMIT
    ):
        return Path(extended_path(whole))
    return draft


def extended_path(absolute: str) -> str:
    """The spelling of a Windows path that has no limit on its length."""
    if absolute.startswith("\\\\?\\"):
        return absolute
    whole = ntpath.normpath(absolute)
    return "\\\\?\\UNC" + whole[1:] if whole.startswith("\\\\") else "\\\\?\\" + whole


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def free_path(wanted: Path, taken: Container[Path] = ()) -> Path:
    """`wanted` or, if that is taken, the first free one of "name 2", "name 3" and so on."""
    numbered = (wanted.with_stem(f"{wanted.stem} {number}") for number in count(2))
    paths = (path for path in chain([wanted], numbered) if path not in taken)
    return next(path for path in paths if not os.path.lexists(path))


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
