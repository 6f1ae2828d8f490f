"""The ratio of two conditions' total time per word, with an interval taken over translators."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from catdesk.study.statistics.estimate import Estimate


@dataclass(frozen=True, slots=True)
class Work:
    """Some of one translator's work under one condition."""

    translator: str
    condition: str
    words: float
    seconds: float


@dataclass(frozen=True, slots=True)
class Ratio:
    """A ratio of times, with its 95% interval."""

    value: float
    log: Estimate | None = None
    """Of the ratio's logarithm; None where the data allow no interval."""

    @property
    def low(self) -> float | None:
        return _exp(self.log.low) if self.log else None

    @property
    def high(self) -> float | None:
        return _exp(self.log.high) if self.log else None

    @property
    def excludes_one(self) -> bool:
        """Whether there is an interval, and it tells which is faster."""
        return self.log is not None and not self.log.low <= 0 <= self.log.high


def words_per_hour(work: Iterable[Work]) -> float | None:
    """Summed words over summed time."""
    words = seconds = 0.0
    for part in work:
        words += part.words
        seconds += part.seconds
    return 3600 * words / seconds if seconds else None


def total_time_ratio(work: Iterable[Work], condition: str, baseline: str) -> Ratio | None:
    """The standard error is the jackknife's: the ratio is worked out again without each
    translator in turn. That needs two translators under each of the conditions."""
    sums: dict[str, list[float]] = {}
    for part in work:
        if part.condition in (condition, baseline):
            own = sums.setdefault(part.translator, [0.0] * 4)
            first = 0 if part.condition == condition else 2
            own[first] += part.seconds
            own[first + 1] += part.words
    # Translators by (seconds, words) of the condition, then of the baseline.
    table = np.array(list(sums.values())).reshape(-1, 4)
    total = table.sum(axis=0)
    if (total <= 0).any():
        return None
    signs = np.array([1, -1, -1, 1])
    log_ratio = float(np.log(total) @ signs)
    if ((table > 0).sum(axis=0) < 2).any() or (total - table <= 0).any():
        return Ratio(_exp(log_ratio))
    freedom = len(table) - 1
    error = math.sqrt(freedom * np.var(np.log(total - table) @ signs))
    return Ratio(_exp(log_ratio), Estimate(log_ratio, error, freedom))


def _exp(power: float) -> float:
    # Two translators who disagree wildly give a limit that would overflow.
    return math.exp(max(-100, min(power, 100)))
