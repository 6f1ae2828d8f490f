"""The ratio of two conditions' total time per word, with an interval over translators and texts."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from catdesk.study.data import grouped
from catdesk.study.statistics.estimate import Estimate
from catdesk.study.statistics.mixed import CannotFitError, MixedFit, fit_mixed


@dataclass(frozen=True, slots=True)
class Work:
    """One translator's words and time on one text under one condition."""

    translator: str
    condition: str
    words: float
    seconds: float
    text: str = ""
    """Empty where texts are not known."""


@dataclass(frozen=True, slots=True)
class Ratio:
    """A ratio of times, with its 95% interval."""

    value: float
    log: Estimate | None = None
    """Of the ratio's logarithm; None where the data allow no interval."""
    these_texts: "Ratio | None" = None
    """Where the interval holds for new texts, the one that holds for these texts only."""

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


_TERMS: Mapping[str, Callable[[Work], Hashable]] = {
    "translator": lambda task: task.translator,
    "text": lambda task: task.text,
    "translator by condition": lambda task: (task.translator, task.condition),
    "text by condition": lambda task: (task.text, task.condition),
}


def words_per_hour(work: Iterable[Work]) -> float | None:
    """Summed words over summed time."""
    words = seconds = 0.0
    for part in work:
        words += part.words
        seconds += part.seconds
    return 3600 * words / seconds if seconds else None


class TotalTimes:
    """The total-time ratios of some tasks. resources/report/refit.R works out the same."""

    def __init__(self, work: Iterable[Work]) -> None:
        self.work = list(work)

    @cached_property
    def fit(self) -> MixedFit | None:
        """How much the tasks' log seconds per word vary by translator and by text."""
        tasks = [task for task in self.work if task.words > 0 and task.seconds > 0]
        paces = [math.log(task.seconds / task.words) for task in tasks]
        groupings = {name: list(map(level, tasks)) for name, level in _TERMS.items()}
        with suppress(CannotFitError):
            return fit_mixed(paces, [task.condition for task in tasks], groupings)
        return None

    def ratio(self, condition: str, baseline: str) -> Ratio | None:
        """An interval needs two translators under each condition. It holds for new texts if there
        are two or more, and one of them was done under both conditions."""
        pair = [task for task in self.work if task.condition in (condition, baseline)]
        total = _sums(pair, condition)
        if (total <= 0).any():
            return None
        log = float(np.log(total) @ _SIGNS)
        translators, texts = (len(set(map(_TERMS[name], pair))) for name in ("translator", "text"))
        variance = _jackknife(pair, condition, _TERMS["translator"])
        if variance is None:
            return Ratio(_exp(log))
        these = Ratio(_exp(log), Estimate(log, math.sqrt(variance), translators - 1))
        if texts < 2 or len(set(map(_TERMS["text by condition"], pair))) == texts:
            return these
        if self.fit:
            variance = _model_variance(self.fit, pair, condition)
        elif (over_texts := _jackknife(pair, condition, _TERMS["text"])) is not None:
            variance += over_texts
        else:
            return these
        freedom = min(translators, texts) - 1
        return Ratio(these.value, Estimate(log, math.sqrt(variance), freedom), these)

    def pace(self, condition: str) -> Ratio:
        """1, with the interval by which the condition's own time per word may be off."""
        own = [task for task in self.work if task.condition == condition]
        # Against an exact pace that has as many tasks, the ratio varies as this one does.
        pair = own + [replace(task, condition="", seconds=task.words) for task in own]
        found = [
            (variance, len(set(map(_TERMS[name], own))))
            for name in ("translator", "text")
            if (variance := _jackknife(pair, condition, _TERMS[name])) is not None
        ]
        if not found:
            return Ratio(1)
        variances, counts = zip(*found, strict=True)
        return Ratio(1, Estimate(0, math.sqrt(sum(variances)), min(counts) - 1))


_SIGNS = np.array([1, -1, -1, 1])


def _sums(tasks: Iterable[Work], condition: str) -> np.ndarray:
    """Seconds and words of the condition, then of the other."""
    sums = [0.0] * 4
    for task in tasks:
        first = 0 if task.condition == condition else 2
        sums[first] += task.seconds
        sums[first + 1] += task.words
    return np.array(sums)


def _jackknife(
    pair: Sequence[Work], condition: str, level: Callable[[Work], Hashable]
) -> float | None:
    """The log ratio's variance, from working it out again without each level in turn."""
    table = np.array([_sums(own, condition) for own in grouped(pair, level).values()])
    rest = table.sum(axis=0) - table
    if ((table > 0).sum(axis=0) < 2).any() or (rest <= 0).any():
        return None
    return float((len(table) - 1) * np.var(np.log(rest) @ _SIGNS))


def _model_variance(fit: MixedFit, pair: Sequence[Work], condition: str) -> float:
    """The log ratio moves with each task's log time by that task's share of its condition's."""
    own, _, other, _ = _sums(pair, condition)
    shares = [task.seconds / (own if task.condition == condition else -other) for task in pair]
    variance = fit.residual_variance * sum(share**2 for share in shares)
    for name, spread in fit.variances.items():
        levels: dict[Hashable, float] = defaultdict(float)
        for task, share in zip(pair, shares, strict=True):
            levels[_TERMS[name](task)] += share
        variance += spread * sum(share**2 for share in levels.values())
    return float(variance)


def _exp(power: float) -> float:
    # Two translators who disagree wildly give a limit that would overflow.
    return math.exp(max(-100, min(power, 100)))
