"""One block of the index of sketches.

Two sketches can be no more alike than the letters that they share allow. Counting shared letters
for every entry takes a few array operations; only entries that could matter are then compared.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

# A letter found in more than one entry in this many is counted as a whole column.
_COMMON = 16


class SketchBlock:
    """Some entries' sketches, and for each letter the rows that have it. It never changes."""

    def __init__(self, ids: Sequence[int], sketches: Sequence[str]) -> None:
        self.ids = np.array(ids, np.int64)
        self._lengths = np.fromiter(map(len, sketches), np.int32, len(sketches))
        self._starts = np.concatenate(([0], np.cumsum(self._lengths)))
        self._text = "".join(sketches)
        letters = np.frombuffer(self._text.encode("utf-16-le"), "<u2")
        order = np.argsort(letters, kind="stable")
        self._rows = np.repeat(np.arange(len(ids), dtype=np.uint16), self._lengths)[order]
        counts = np.bincount(letters)
        self._letters = np.flatnonzero(counts)
        self._offsets = np.concatenate(([0], np.cumsum(counts[self._letters])))
        self._columns: dict[int, NDArray[np.uint16]] = {}

    def contents(self) -> tuple[list[int], list[str]]:
        return self.ids.tolist(), self._sketches(np.arange(len(self.ids)))

    def candidates(self, sketch: str, minimum: int, effort: int) -> Iterator[tuple[int, int]]:
        """(percentage, id), of at most `effort` sketches: those that share the most letters."""
        rows = _highest(self._ceilings(sketch), max(minimum, 1), effort)
        for entry, other in zip(self.ids[rows].tolist(), self._sketches(rows), strict=True):
            longest = max(len(sketch), len(other))
            percent = 100 * (longest - Levenshtein.distance(sketch, other)) // longest
            if percent >= minimum:
                yield percent, entry

    def _sketches(self, rows: NDArray[np.intp]) -> list[str]:
        spans = zip(self._starts[rows].tolist(), self._starts[rows + 1].tolist(), strict=True)
        return [self._text[start:end] for start, end in spans]

    def _ceilings(self, sketch: str) -> NDArray[np.float32]:
        """For each row, a percentage that its likeness to `sketch` cannot exceed."""
        wanted = Counter(map(ord, sketch))
        letters = np.fromiter(wanted, np.int64)
        starts = self._offsets[np.searchsorted(self._letters, letters, "left")].tolist()
        ends = self._offsets[np.searchsorted(self._letters, letters, "right")].tolist()
        shared = np.zeros(len(self.ids), np.uint16)
        for (letter, times), start, end in zip(wanted.items(), starts, ends, strict=True):
            rows = self._rows[start:end]
            if len(rows) * _COMMON > len(shared):
                shared += np.minimum(self._column(letter, rows), times)
                continue
            while times and len(rows):
                # Indexing counts a repeated row once; what is left are the rows that repeat.
                shared[rows] += 1
                times -= 1
                rows = rows[1:][rows[1:] == rows[:-1]] if times else rows
        longest = np.maximum(self._lengths, len(sketch)).astype(np.float32)
        return shared * np.float32(100) / longest

    def _column(self, letter: int, rows: NDArray[np.uint16]) -> NDArray[np.uint16]:
        if letter not in self._columns:
            self._columns[letter] = np.bincount(rows, minlength=len(self.ids)).astype(np.uint16)
        return self._columns[letter]


def _highest(values: NDArray[np.float32], least: int, count: int) -> NDArray[np.intp]:
    """At most `count` rows with the highest values from `least` up; of equal ones, the newest."""
    # Near-identical entries are mostly equal, which makes partitioning them slow.
    rows = np.flatnonzero(values >= max(least, values.max(initial=0)))
    if len(rows) >= count:
        return rows[-count:]
    rows = np.flatnonzero(values >= least)
    if len(rows) <= count:
        return rows
    kept = values[rows].astype(np.uint8)
    edge = 100 - np.searchsorted(np.cumsum(np.bincount(kept, minlength=101)[::-1]), count)
    above, equal = rows[kept > edge], rows[kept == edge]
    return np.concatenate((above, equal[len(above) - count :]))
