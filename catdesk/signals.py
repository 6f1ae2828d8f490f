"""Signals for the layers that have no Qt."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Values = TypeVarTuple("Values")


class Signal(Generic[*Values]):
    """A list of listeners, which are called in the order in which they were connected."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[*Values], object]] = []

    def connect(self, listener: Callable[[*Values], object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[[*Values], object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *values: *Values) -> None:
        for listener in tuple(self._listeners):
            listener(*values)
