"""A list of listeners, for the layers that have no Qt signals."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Values = TypeVarTuple("Values")


class Signal(Generic[*Values]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[*Values], object]] = []

    def connect(self, listener: Callable[[*Values], object], *, first: bool = False) -> None:
        self._listeners.insert(0 if first else len(self._listeners), listener)

    def disconnect(self, listener: Callable[[*Values], object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *values: *Values) -> None:
        for listener in tuple(self._listeners):
            listener(*values)
