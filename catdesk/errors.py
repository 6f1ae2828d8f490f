"""The errors that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class CatdeskError(Exception):
    """Something that a user can cause and put right.

    The message is shown as it is. It says which file, what is wrong and what to do.
    """


class Cancelled(Exception):  # noqa: N818 - not an error
    """Raised by a progress callback to stop long work."""


@contextmanager
def about(name: str) -> Iterator[None]:
    """Puts a file's name before the message of any error that the block raises."""
    try:
        yield
    except CatdeskError as error:
        error.args = (f"{name}: {error}",)
        raise
