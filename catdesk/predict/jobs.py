"""Long work in short slices, between which the predictor answers keystrokes. Needs no torch."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Generic, TypeVar

Result = TypeVar("Result")

Job = Generator[None, None, Result]
"""Yields after each slice of work, and returns its result."""


class FutureJob(Generic[Result]):
    """A job whose outcome goes to a future, which can be cancelled even once it has begun."""

    def __init__(self, start: Callable[[], Job[Result]]) -> None:
        self.future: Future[Result] = Future()
        self._start = start
        self._job: Job[Result] | None = None

    def __iter__(self) -> "FutureJob[Result]":
        return self

    def __next__(self) -> None:
        if self.future.done():
            raise StopIteration
        with suppress(InvalidStateError):  # Cancelled during this slice.
            try:
                self._job = self._job or self._start()
                next(self._job)
            except StopIteration as stop:
                self.future.set_result(stop.value)
            except Exception as error:
                self.future.set_exception(error)

    def interrupt(self, error: Exception) -> None:
        """Fail the job if it has begun."""
        if self._job:
            with suppress(InvalidStateError):
                self.future.set_exception(error)


def finished(job: Job[Result]) -> Result:
    """Run a job to its end on this thread."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in groups of similar length, each within `budget` when padded, or else alone."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
