"""Reading users' files within a limit, and writing files whole or not at all."""

import os
import uuid
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.folders import is_internal

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE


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
    draft = path.with_name(draft_name())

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
            draft.replace(path)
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
        raise CatdeskError(
            f"{path} could not be written: {error.strerror}. Save it in another place."
        ) from error


def draft_name() -> str:
    return f".{uuid.uuid4().hex[:12]}.part"


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def free_path(wanted: Path, taken: Container[Path] = ()) -> Path:
    """`wanted` or, if that is taken, the first free one of "name 2", "name 3" and so on."""
    numbered = (wanted.with_stem(f"{wanted.stem} {number}") for number in count(2))
    paths = (path for path in chain([wanted], numbered) if path not in taken)
    return next(path for path in paths if not os.path.lexists(path))
