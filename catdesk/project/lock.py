"""One writer at a time for each project."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from catdesk.errors import CatdeskError


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock that the system releases if this process dies."""
    from filelock import FileLock, Timeout  # Commands that only read start without it.

    real = path.resolve()
    marker = real.with_name(f".{real.name}.lock")
    lock = FileLock(marker, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise CatdeskError(
            f"{path.name} is already open in another catdesk window or command. "
            "Close it there first."
        ) from error
    except OSError as error:
        raise CatdeskError(
            f"{path.name} cannot be changed in {real.parent}: {error.strerror}. "
            "Use a folder that you can write to."
        ) from error
    try:
        yield
    finally:
        # Safe while held: filelock rejects a lock that it wins on an unlinked file.
        with suppress(OSError):
            marker.unlink()
        lock.release()
