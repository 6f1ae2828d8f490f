"""How long work reports its progress and is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from operator import length_hint
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Called with (done, total); a total of 0 is unknown. It may raise errors.Cancelled."""


def unwatched(done: int, total: int) -> None:
    """The progress callback for work that nobody watches."""


def reported(items: Iterable[T], progress: Progress, total: int = 0) -> Iterator[T]:
    """The items, with a report of progress before each. `total` is for those with no length."""
    total = total or length_hint(items)
    for done, item in enumerate(items):
        progress(done, total)
        yield item


Runner = Callable[[Callable[[], None]], object]
"""Calls a slow step, perhaps on another thread, and returns when it is done."""
