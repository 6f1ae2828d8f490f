"""The clock that times events."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

_HEARTBEAT_SECONDS = 5.0
_ASLEEP_AFTER_SECONDS = 30.0


class Clock(Protocol):
    """A source of the time, which tests and simulations replace."""

    def now_ms(self) -> int:
        """Milliseconds since 1970, UTC; never less than before."""

    def take_naps(self) -> list[tuple[int, int]]:
        """When the computer fell asleep and woke, for each time since the last call."""


class SystemClock:
    """A monotonic clock, anchored to wall time.

    Some systems' monotonic clock runs during sleep and some stop. Either way a heartbeat goes
    missing on one of the two clocks, and that span is reported as a nap.
    """

    def __init__(
        self,
        monotonic: Callable[[], float] = time.perf_counter,
        wall: Callable[[], float] = time.time,
    ) -> None:
        self._monotonic, self._wall = monotonic, wall
        self._last = (monotonic(), wall())
        self._now = self._last[1]
        self._naps: list[tuple[int, int]] = []
        self._guard = threading.Lock()
        self._stopped = threading.Event()
        threading.Thread(target=self._beat, name="clock", daemon=True).start()

    def now_ms(self) -> int:
        with self._guard:
            reading = (self._monotonic(), self._wall())
            passed, wall_passed = reading[0] - self._last[0], reading[1] - self._last[1]
            if max(passed, wall_passed) > _ASLEEP_AFTER_SECONDS:
                passed = max(passed, wall_passed)
                self._naps.append((int(self._now * 1000), int((self._now + passed) * 1000)))
            self._last = reading
            self._now += passed
            return int(self._now * 1000)

    def take_naps(self) -> list[tuple[int, int]]:
        with self._guard:
            naps, self._naps = self._naps, []
            return naps

    def stop(self) -> None:
        self._stopped.set()

    def _beat(self) -> None:
        while not self._stopped.wait(_HEARTBEAT_SECONDS):
            self.now_ms()
