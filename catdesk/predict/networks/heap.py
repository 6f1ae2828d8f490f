"""Giving back the memory that a long segment needed. Needs no torch."""

import ctypes
import sys
import time

_EVERY_SECONDS = 20


class Heap:
    """glibc keeps freed pages between those in use, so a session would grow to its worst moment."""

    def __init__(self) -> None:
        self._trim = (
            getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
        )
        self._trimmed = time.monotonic()

    def trim(self) -> None:
        """Only now and then, since pages that were given back are slower to use again."""
        if self._trim and time.monotonic() - self._trimmed > _EVERY_SECONDS:
            self._trim(0)
            self._trimmed = time.monotonic()
