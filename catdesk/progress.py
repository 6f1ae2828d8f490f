"""How long work reports its progress and is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Called with (done, total); a total of 0 is unknown. It may raise errors.Cancelled."""


def unwatched(done: int, total: int) -> None:
    """The progress callback for work that nobody watches."""


def reported(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    """The items, with a report of progress before every five hundred."""
    for done, item in enumerate(items):
        if done % 500 == 0:
            progress(done, total)
        yield item


Runner = Callable[[Callable[[], None]], object]
"""Calls a slow step, perhaps on another thread, and returns when it is done."""
