"""Whether a file's lines translate the lines that they stand against, or others near or far.

A line is weighed against a source by its length and by what they share: numbers, marks, names and
the beginnings of words. All weights are natural logarithms of how much likelier that is for a
translation than for any line. A file is refused only where another order fits it clearly better,
so output that is merely bad passes. The thresholds were set on the first 1,000 lines of WMT22's
English-German test set.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median, pstdev

from catdesk.errors import CatdeskError

_FEATURE = re.compile(r"\d+|[^\W\d_]{3,}|[?!:;(%$€£@/]")
_SHIFTS = (0, -1, 1, -2, 2, -3, 3)
_CHANGE = 9.0
"""What it costs to assume that the order changes at a line."""
_MOVE = 2.0
"""What it costs, beyond choosing its place, to assume that one line has moved."""
_CONVINCING = 8.0
_PLAUSIBLE = 0.5
_STRETCH = 120
_WORST = 60


class LineOrderError(CatdeskError):
    """A line-aligned file seems shifted or shuffled."""


def require_order(
    path: Path, sources: Sequence[str], lines: Sequence[str], known: Sequence[str] = ()
) -> None:
    """`known` are other translations of the sources, empty where there is none."""
    if (index := first_suspect(sources, lines, known)) is not None:
        raise LineOrderError(
            f"{path.name} seems shifted or shuffled. The first suspect is line {index + 1:,}: "
            f"“{_short(lines[index])}” stands against “{_short(sources[index])}”."
        )


def first_suspect(
    sources: Sequence[str], lines: Sequence[str], known: Sequence[str] = ()
) -> int | None:
    """The index of the first line that seems out of place."""
    if len(lines) < 2:
        return None
    fit = _Fit(sources, lines, known)
    worst = sorted(range(len(lines)), key=lambda index: fit(index, index))[:_WORST]
    found = [_rearranged(fit, sorted(worst), _MOVE + math.log(len(lines)) / 2)]
    for stretch in _displaced(fit, len(lines)):
        if (suspect := _rearranged(fit, stretch[:_STRETCH], 0)) is not None:
            found.append(suspect)
            break
    return min((each for each in found if each is not None), default=None)


class _Fit:
    """The weight of the evidence that a line translates a source."""

    def __init__(self, sources: Sequence[str], lines: Sequence[str], known: Sequence[str]) -> None:
        others = known or [""] * len(sources)
        self._sources = [_features(f"{a} {b}") for a, b in zip(sources, others, strict=True)]
        self._lines = [_features(line) for line in lines]
        here = Counter(feature for each in self._sources for feature in each)
        there = Counter(feature for each in self._lines for feature in each)
        self._shared: dict[str, float] = {}
        lacking: dict[str, float] = {}
        for feature in here.keys() & there.keys():
            anywhere = there[feature] / (len(lines) + 20)
            kept = 0.7 * min(1, there[feature] / here[feature])
            if kept > anywhere:
                lacking[feature] = math.log((1 - kept) / (1 - anywhere))
                self._shared[feature] = math.log(kept / anywhere) - lacking[feature]
        self._all_lacking = [sum(lacking.get(f, 0) for f in each) for each in self._sources]
        self._from, self._to = (
            [math.log(len(text) + 8) for text in side] for side in (sources, lines)
        )
        self._middle = median(self._to)
        self._growth = (sum(self._to) - sum(self._from)) / len(lines)
        self._spread = max(pstdev(self._to), 0.3)

    def __call__(self, source: int, line: int) -> float:
        shared = self._sources[source] & self._lines[line]
        words = self._all_lacking[source] + sum(self._shared.get(f, 0) for f in shared)
        length = self._to[line]
        expected = _density(length - self._from[source] - self._growth, 0.15)
        anyhow = _density(length - self._middle, self._spread)
        # One line in fifty is of any length. A name and its surname are no independent evidence.
        return math.log(0.02 + 0.98 * expected / max(anyhow, 0.02)) + 0.6 * words


def _displaced(fit: _Fit, count: int) -> list[list[int]]:
    """The stretches that fit best shifted or unrelated, by Viterbi's algorithm."""
    states = range(len(_SHIFTS) + 1)
    totals = [-_CHANGE * bool(state) for state in states]
    came_from = []
    for index in range(count):
        best = max(states, key=totals.__getitem__)
        before = [best if totals[best] - _CHANGE > totals[state] else state for state in states]
        own = [fit(index, index + by) if 0 <= index + by < count else -1 for by in _SHIFTS] + [0]
        totals = [totals[b] - _CHANGE * (b != s) + own[s] for s, b in enumerate(before)]
        came_from.append(before)
    state, stretches = max(states, key=totals.__getitem__), [list[int]()]
    for index in reversed(range(count)):
        if state:
            stretches[-1].append(index)
        elif stretches[-1]:
            stretches.append([])
        state = came_from[index][state]
    # The line after a stretch may be the one that it lacks.
    return [list(range(s[-1], min(s[0] + 2, count))) for s in reversed(stretches) if s]


def _rearranged(fit: _Fit, indices: list[int], cost: float) -> int | None:
    """The first of these lines that fits ill, and that a convincingly better order moves."""
    from scipy.optimize import linear_sum_assignment  # It takes a second to load.

    gains = [[fit(i, j) - fit(i, i) - cost * (i != j) for j in indices] for i in indices]
    _, places = linear_sum_assignment(gains, maximize=True)
    seen: set[int] = set()
    moved: list[int] = []
    for start in range(len(indices)):
        cycle, row = [], start
        while row not in seen:
            seen.add(row)
            cycle.append(row)
            row = int(places[row])
        if sum(gains[row][places[row]] for row in cycle) > _CONVINCING:
            moved += (indices[row] for row in cycle)
    return min(moved, key=lambda index: (fit(index, index) > _PLAUSIBLE, index), default=None)


def _features(text: str) -> set[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return {found if found.isdigit() else found[:5] for found in _FEATURE.findall(bare)}


def _density(value: float, spread: float) -> float:
    return math.exp(-((value / spread) ** 2) / 2) / spread


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"
