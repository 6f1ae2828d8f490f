"""The errors that users see."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# Python reads the bytes of a name or an argument that is not UTF-8 as these.
_SURROGATE = re.compile("[\ud800-\udfff]")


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


def explanation(error: BaseException) -> str | None:
    """What to tell the user; None if the fault is catdesk's own."""
    if isinstance(error, CatdeskError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename} cannot be used" if error.filename else "The system reports"
        return f"{place}: {error.strerror}."
    if isinstance(error, UnicodeEncodeError) and _SURROGATE.match(error.object, error.start):
        return _not_utf8(error.object[max(error.start - 20, 0) : error.end + 20])
    return None


def require_utf8(name: str) -> None:
    """For a name that is to be stored as text."""
    if _SURROGATE.search(name):
        raise CatdeskError(_not_utf8(name))


def _not_utf8(name: str) -> str:
    shown = " ".join(_SURROGATE.sub("\ufffd", name).split())
    return f"“{shown}” is not valid UTF-8: rename the file, or type the text again."
