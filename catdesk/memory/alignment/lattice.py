"""The likeliest way through two documents, searched in a band so that the work stays linear.

A point (i, j) has i source and j target sentences behind it. A bead is a step between points.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from catdesk.memory.alignment.lexicon import Floats, Integers

SHAPES = np.array([(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 4), (4, 1), (1, 0), (0, 1)])
"""The sentences of a bead on each side. The last one alone stays within a row of the band."""

Scorer = Callable[[Integers, Integers], Floats]
"""For each shape, the log odds of the beads that end at these points."""

_BLOCK_ROWS = 128
_BLOCK_POINTS = 30_000


class SearchBand:
    """The points that are searched: in each row i, those from `low[i]` to `high[i]`."""

    def __init__(self, low: Integers, high: Integers) -> None:
        self.low, self.high = low, high
        self.starts = np.concatenate([[0], np.cumsum(high - low + 1)])
        self.size = int(self.starts[-1])

    @staticmethod
    def around(points: Integers, radius: Integers | int) -> "SearchBand":
        """Along the line through `points`. `radius` may differ by row."""
        last_row, last_column = points[-1]
        rows = np.arange(last_row + 1)
        low = np.interp(rows - radius, points[:, 0], points[:, 1], left=0) - radius
        high = np.interp(rows + radius, points[:, 0], points[:, 1]) + radius
        low = np.minimum.accumulate(low[::-1])[::-1].clip(0)
        high = np.maximum.accumulate(high).clip(max=last_column)
        return SearchBand(low.astype(int), high.astype(int))

    def reversed(self) -> "SearchBand":
        return SearchBand(self.high[-1] - self.high[::-1], self.high[-1] - self.low[::-1])

    def index(self, i: Integers, j: Integers) -> Integers:
        """The number of each point; `size` for those outside."""
        row = i.clip(0, len(self.low) - 1)
        low = self.low[row]
        inside = (row == i) & (j >= low) & (j <= self.high[row])
        return np.where(inside, self.starts[row] + j - low, self.size)

    def hems_in(self, path: Integers) -> bool:
        """Whether a better path may lie outside."""
        i, j = path.T
        low, high = self.low[i], self.high[i]
        return bool((((j - low < 3) & (low > 0)) | ((high - j < 3) & (high < high[-1]))).any())

    def blocks(self) -> Iterator[tuple[Integers, Integers, list[int]]]:
        """The points of some rows at a time, and where among them each row starts."""
        first = 0
        while first < len(self.low):
            full = int(np.searchsorted(self.starts, self.starts[first] + _BLOCK_POINTS))
            end = min(full, first + _BLOCK_ROWS, len(self.low))
            edges = self.starts[first : end + 1] - self.starts[first]
            i = np.repeat(np.arange(first, end), np.diff(edges))
            yield i, np.arange(len(i)) - edges[i - first] + self.low[i], edges.tolist()
            first = end


class Lattice:
    """The summed odds of all paths to each point of a band."""

    def __init__(self, band: SearchBand, score: Scorer, *, keep_scores: bool = False) -> None:
        self._band = band
        self._odds = odds = np.full(band.size + 1, -np.inf)
        self._shapes = np.zeros(band.size, np.int8)
        self._scores = np.zeros((len(SHAPES), band.size + 1 if keep_scores else 0), np.float32)
        for i, j, edges in band.blocks():
            scores = score(i, j)
            origins = band.index(i - SHAPES[:, :1], j - SHAPES[:, 1:])
            along = np.cumsum(scores[-1], dtype=float)
            block = slice(band.starts[i[0]], band.starts[i[-1] + 1])
            reached = odds[block]
            for start, end in pairwise(edges):
                ways = odds[origins[:-1, start:end]] + scores[:-1, start:end]
                best = ways.max(axis=0, initial=-1e30)
                row = best + np.log(np.exp(ways - best).sum(axis=0) + 1e-300)
                if block.start + start == 0:
                    row[0] = 0
                skips = along[start:end]
                reached[start:end] = np.logaddexp.accumulate(row - skips) + skips
            self._shapes[block] = (odds[origins] + scores).argmax(axis=0)
            if keep_scores:
                self._scores[:, block] = scores
        self.total = float(odds[-2])

    def path(self) -> Integers:
        """The points from (0, 0) to the end, each reached by its likeliest bead."""
        band, shapes = self._band, SHAPES.tolist()
        offsets = (band.starts[:-1] - band.low).tolist()
        i, j = len(offsets) - 1, int(band.high[-1])
        points = [(i, j)]
        while i or j:
            down, across = shapes[self._shapes[offsets[i] + j]]
            i, j = i - down, j - across
            points.append((i, j))
        return np.array(points[::-1])

    def probabilities(self, path: Integers) -> Floats:
        """For each bead, the share of all paths' odds that goes through it. Needs the scores."""
        band, (rows, columns) = self._band, path[-1]

        def backwards(i: Integers, j: Integers) -> Floats:
            ends = band.index(rows - i + SHAPES[:, :1], columns - j + SHAPES[:, 1:])
            return np.take_along_axis(self._scores, ends, axis=1)

        onwards = Lattice(band.reversed(), backwards)._odds[-2::-1]
        points = band.index(*path.T)
        beads = self._scores[self._shapes[points[1:]], points[1:]]
        through: Floats = self._odds[points[:-1]] + beads + onwards[points[1:]] - self.total
        return np.exp(through)
