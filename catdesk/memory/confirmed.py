"""A project's own confirmed segments, searched like a memory but held in no file."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from catdesk.memory.entry import Confirmations, Entry, fits
from catdesk.memory.index import BLOCK_SIZE, SketchIndex
from catdesk.memory.phrase import Phrase
from catdesk.memory.similarity import Wording


class ConfirmedSegments:
    """An index of confirmed segments. Changes join a queue, and the next look-up does the work."""

    name = target_language = ""

    def __init__(self) -> None:
        self._queue: deque[Callable[[], list[Entry]]] = deque()
        self._lock = threading.Lock()
        self._by_segment: dict[str, Entry | None] = {}
        self._by_id: dict[int, Entry] = {}
        self._by_source: dict[str, list[int]] = {}
        self._last_id = 0
        self._index = SketchIndex()

    def record(self, confirmations: Confirmations) -> None:
        self._queue.append(lambda: self._take_in(confirmations))

    def record_all(self, make: Callable[[], Confirmations]) -> None:
        """Forget every entry but those that `make` gives. It runs on a look-up's thread."""
        self._queue.append(lambda: self._take_in_all(make()))

    def supersedes(self, entry: Entry) -> bool:
        """Whether a file's entry came from a segment whose present state is known here."""
        return entry.memory is not self and entry.segment in self._by_segment

    def entries(self) -> list[Entry]:
        """Oldest first."""
        self.load_index()
        with self._lock:
            return list(self._by_id.values())

    def exact(self, wording: Wording) -> list[Entry]:
        self.load_index()
        ids = self._by_source.get(wording.exact, [])[::-1]
        return [entry for entry_id in ids if (entry := self._by_id.get(entry_id))]

    def alike(self, wording: Wording, minimum: int, effort: int) -> Iterator[tuple[int, Entry]]:
        self.load_index()
        for percent, entry_id in self._index.candidates(wording.sketch, minimum, effort):
            if entry := self._by_id.get(entry_id):
                yield percent, entry

    def containing(self, phrase: Phrase) -> Iterator[Entry]:
        return reversed(self.entries())

    def load_index(self) -> None:
        with self._lock:
            while self._queue:
                added = self._queue.popleft()()
                for start in range(0, len(added), BLOCK_SIZE):
                    self._add_to_index(added[start : start + BLOCK_SIZE])

    def _take_in_all(self, confirmations: Confirmations) -> list[Entry]:
        # A segment that was split or revised away leaves its translation in the memory file.
        for entry in [each for each in self._by_id.values() if each.segment not in confirmations]:
            del self._by_id[entry.id], self._by_segment[entry.segment]
        return self._take_in(confirmations)

    def _take_in(self, confirmations: Confirmations) -> list[Entry]:
        added = []
        for segment, unit in confirmations.items():
            if earlier := self._by_segment.get(segment):
                if earlier.unit == unit:
                    continue
                del self._by_id[earlier.id]
            self._by_segment[segment] = None
            if unit and fits(unit):
                self._last_id += 1
                entry = Entry(self, self._last_id, unit, segment)
                self._by_segment[segment] = self._by_id[entry.id] = entry
                added.append(entry)
        return added

    def _add_to_index(self, entries: list[Entry]) -> None:
        sketches = []
        for entry in entries:
            wording = Wording.of(entry.unit.source)
            self._by_source.setdefault(wording.exact, []).append(entry.id)
            sketches.append(wording.sketch)
        self._index.add([entry.id for entry in entries], sketches)
