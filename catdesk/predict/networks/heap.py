"""Giving back the memory that a long segment needed. Needs no torch."""

import ctypes
import mmap
import sys
import time
from collections import deque
from pathlib import Path

_SLACK_BYTES = 12_000_000
_REST_SECONDS = 1
_REMEMBERED = 20
_STATM = Path("/proc/self/statm")


class Heap:
    """glibc's heap, which keeps freed pages between those in use.

    The distributions of each segment's prefixes land on other pages than the last one's, so a
    session would grow to the sum of its worst moments.
    """

    def __init__(self) -> None:
        on_linux = sys.platform == "linux" and _STATM.exists()
        self._trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if on_linux else None
        self._trimmed: deque[int] = deque(maxlen=_REMEMBERED)
        """The sizes after the last trims. The least is the usual one, between long segments."""
        self._next_look = 0.0

    def trim(self) -> None:
        """Only above its usual size, since pages that were given back are slower to use again."""
        if self._trim and time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + _REST_SECONDS
            if _resident_bytes() > min(self._trimmed, default=0) + _SLACK_BYTES:
                self._trim(0)
                self._trimmed.append(_resident_bytes())


def _resident_bytes() -> int:
    return int(_STATM.read_text().split()[1]) * mmap.PAGESIZE
