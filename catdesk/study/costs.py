"""Cost per word, the volume at which a system pays for itself, and the rate that is fair."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean

from catdesk.errors import CatdeskError
from catdesk.study.analysis import Analysis
from catdesk.study.data import MAX_AMOUNT, Costs, Price, PriceUnit, StudyKind, grouped
from catdesk.study.statistics.totals import Ratio, Work, words_per_hour

_SWEEPS = 25


@dataclass(frozen=True, slots=True)
class Payoff:
    """The money gained by working at some ratio of the baseline's time."""

    labour_per_word: float
    saving_per_word: float
    """In labour, against the baseline; negative for a loss."""
    break_even_words: float | None
    """A year; None if no volume is enough."""
    cost_per_word: float | None
    """This and the next have the system's cost in them, and need the yearly volume."""
    net_per_year: float | None
    earnings_per_hour: float
    """The translator's."""


@dataclass(frozen=True, slots=True)
class PayoffRange:
    """A payoff at the estimated ratio and, if it has an interval, at both ends of that."""

    likely: Payoff
    ends: tuple[Payoff, ...]

    def limits(self, figure: Callable[[Payoff], float | None]) -> tuple[float, float] | None:
        """A figure's lowest and highest value. A volume that is never reached is infinite."""
        values = [math.inf if (value := figure(end)) is None else value for end in self.ends]
        return (min(values), max(values)) if values else None


class Pricing:
    """What each of a study's conditions is paid, as an amount for each source word."""

    def __init__(self, analysis: Analysis, costs: Costs) -> None:
        self.costs, self._analysis = costs, analysis
        if analysis.study.origin is not StudyKind.PROJECT:  # Its conditions come and go.
            for name in filter(None, (each.condition for each in costs.prices)):
                analysis.study.condition_named(name)

    def price(self, condition: str) -> Price:
        """One that has none is paid as the baseline is."""
        if price := self.costs.price(condition) or self.costs.price(self._analysis.baseline):
            return price
        raise CatdeskError(f"Give a price for “{condition}” too, or an hourly rate.")

    def per_word(self, condition: str, speed: float) -> float:
        """`speed` is in words an hour."""
        price = self.price(condition)
        if price.unit is PriceUnit.HOUR:
            return price.amount / speed
        return price.amount * (1 if price.unit is PriceUnit.WORD else self.characters_per_word())

    def characters_per_word(self) -> float:
        """Over all conditions, so that the texts that fell to one do not change its price."""
        segments = [
            each.segment for task in self._analysis.results.counted for each in task.counted
        ]
        if any(each.characters is None for each in segments):
            raise CatdeskError(
                "A price by the character needs the column source_characters, on every row. Add "
                "it, or give a price by the word."
            )
        return sum(each.characters or 0 for each in segments) / sum(each.words for each in segments)

    def payoffs(self, condition: str, baseline_speed: float, ratio: Ratio) -> PayoffRange:
        aided = next(
            each.aided for each in self._analysis.study.conditions if each.name == condition
        )
        # A condition that uses no machine is not charged for one.
        system = system_per_year(self.costs) if aided else 0
        baseline, volume = self._analysis.baseline, self.costs.words_per_year

        def at(value: float, speed: float = baseline_speed) -> Payoff:
            after = self.per_word(condition, speed / value)
            saving = self.per_word(baseline, speed) - after
            return Payoff(
                labour_per_word=after,
                saving_per_word=saving,
                break_even_words=system / saving if saving > 0 else None,
                cost_per_word=after + system / volume if volume else None,
                net_per_year=saving * volume - system if volume else None,
                earnings_per_hour=after * speed / value,
            )

        ends = [at(end) for end in (ratio.low, ratio.high) if end]
        hourly = [name for name in (baseline, condition) if self.price(name).unit is PriceUnit.HOUR]
        if len(hourly) == 1 and ends:
            # Against a fixed price for a word, all rests on the speed of those paid by the hour.
            pace = self._analysis.times.pace(hourly[0])
            ends = [
                replace(
                    at(ratio.value, baseline_speed / off), earnings_per_hour=end.earnings_per_hour
                )
                for end, off in zip(ends, (pace.low or 1, pace.high or 1), strict=True)
            ]
        return PayoffRange(at(ratio.value), tuple(ends))

    def fair_price(self, baseline_speed: float, ratio: float) -> Price:
        """At which an hour earns what it does under the baseline; by the word, unless the
        baseline is paid by the character."""
        baseline = self._analysis.baseline
        if (price := self.price(baseline)).unit is PriceUnit.CHARACTER:
            return Price(min(price.amount * ratio, MAX_AMOUNT), price.unit)
        return Price(
            min(self.per_word(baseline, baseline_speed) * ratio, MAX_AMOUNT), PriceUnit.WORD
        )


def system_per_year(costs: Costs) -> float:
    return (costs.purchase + costs.hardware + costs.training) / costs.years + costs.upkeep_per_year


def own_discounts(analysis: Analysis, condition: str) -> dict[str, float]:
    """Each translator's share of time saved, for those who worked under the baseline too.

    Nobody meets a text twice, so where the design tells how hard each text was, a word of a hard
    one counts for more.
    """
    work = [task for task in analysis.times.work if task.words > 0 and task.seconds > 0]
    ratio = analysis.times.ratio(condition, analysis.baseline)
    hardness = _hardness(work) if ratio and ratio.these_texts else {}
    discounts = {}
    for translator, own in grouped(work, lambda task: task.translator).items():
        before, after = (
            words_per_hour(
                replace(task, words=task.words * hardness.get(task.text, 1))
                for task in own
                if task.condition == name
            )
            for name in (analysis.baseline, condition)
        )
        if before and after:
            discounts[translator] = 1 - before / after
    return discounts


def _hardness(work: list[Work]) -> dict[str, float]:
    """Each text's factor in a least-squares fit of log pace to translator, condition and text."""
    rest = [math.log(task.seconds / task.words) for task in work]
    terms = [
        grouped(range(len(work)), levels.__getitem__)
        for levels in zip(
            *((task.translator, task.condition, task.text) for task in work), strict=True
        )
    ]
    effects = dict.fromkeys(terms[-1], 0.0)
    for term in terms * _SWEEPS:
        for level, rows in term.items():
            mean = fmean(rest[row] for row in rows)
            for row in rows:
                rest[row] -= mean
            if term is terms[-1]:
                effects[level] += mean
    return {text: math.exp(effect) for text, effect in effects.items()}
