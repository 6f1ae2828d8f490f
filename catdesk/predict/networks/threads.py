"""How many threads to compute with.

The threads of a pass wait for each other some sixty times. When another program has one of their
cores, each wait lasts a turn of the scheduler, and one thread alone is many times faster.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch

# A step is too small to gain from more threads, and the interface needs a core too.
THREADS = min(torch.get_num_threads(), 4)

_FIXED_ROWS = 6
"""Reading the weights takes about as long as computing this many rows."""
_TIMED_ALONE = 3
_ALLOWANCE = 1.5
_MAX_LOSS = 0.05
_SHORTEST_REST, _LONGEST_REST = 2.0, 30.0
"""Seconds, like the loss."""


class ThreadTuner:
    """The choice of threads: all until they have lost time against one, then one for a while."""

    def __init__(
        self, threads: int = THREADS, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self._threads, self._clock = threads, clock
        self._passes = 0
        self._row_seconds = float("inf")
        """The best that one thread has done."""
        self._loss = 0.0
        self._rest = _SHORTEST_REST
        self._alone_until = -float("inf")

    @contextmanager
    def running(self, rows: int) -> Iterator[None]:
        started, work = self._clock(), rows + _FIXED_ROWS
        alone = self._passes < _TIMED_ALONE or started < self._alone_until
        use_threads(1 if alone else self._threads)
        yield
        self._passes += 1
        now = self._clock()
        if alone:
            self._row_seconds = min(self._row_seconds, (now - started) / work)
            return
        self._loss = max(0.0, self._loss + now - started - _ALLOWANCE * self._row_seconds * work)
        if self._loss > _MAX_LOSS:
            again = started - self._alone_until < self._rest
            self._rest = min(2 * self._rest, _LONGEST_REST) if again else _SHORTEST_REST
            self._loss, self._alone_until = 0.0, now + self._rest
            use_threads(1)


def use_threads(count: int) -> None:
    if torch.get_num_threads() != count:
        torch.set_num_threads(count)
