"""Writing confirmed segments to a memory file, on a thread, so that confirming never waits."""

import threading
from collections.abc import Callable

from catdesk.errors import CatdeskError
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.entry import Confirmations
from catdesk.memory.store import Memory

_RETRY_SECONDS = 10.0


class Recorder:
    """The queue of a writable memory. What cannot be written is kept, and tried again."""

    def __init__(self, on_fault: Callable[[], object]) -> None:
        """`on_fault` is called, on the writing thread, when `fault` has changed."""
        self.memory: Memory | None = None
        """Where to write. While there is none, confirmations wait."""
        self.fault = ""
        self._on_fault = on_fault
        self._waiting: dict[str, TranslationUnit | None] = {}
        self._queueing = threading.Lock()
        self._writing = threading.Lock()
        self._work = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="memory", daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> list[str]:
        """The segments that have yet to be written."""
        with self._queueing:
            return list(self._waiting)

    def record(self, confirmations: Confirmations) -> None:
        with self._queueing:
            self._waiting.update(confirmations)

    def retry(self) -> None:
        """Have the thread write what waits."""
        if self._waiting:
            self._work.set()

    def forget(self) -> None:
        with self._queueing:
            self._waiting.clear()
        self.fault = ""

    def flush(self) -> None:
        """Try to write now, on the calling thread."""
        with self._writing:
            with self._queueing:
                batch, memory = dict(self._waiting), self.memory
            if not batch or memory is None:
                return
            fault = ""
            try:
                memory.record(batch)
            except CatdeskError as error:
                fault = f"{error} Confirmed segments will be added when it can be written to."
            else:
                with self._queueing:
                    for segment, unit in batch.items():
                        if segment in self._waiting and self._waiting[segment] is unit:
                            del self._waiting[segment]
            if fault != self.fault:
                self.fault = fault
                self._on_fault()

    def close(self) -> None:
        """Stop, after a last try."""
        self._closed = True
        self._work.set()
        self._thread.join()
        self.flush()

    def _run(self) -> None:
        while True:
            self._work.wait(_RETRY_SECONDS if self.fault else None)
            self._work.clear()
            if self._closed:
                return
            self.flush()
