"""Cost per word, and the volume at which a system pays for itself."""

from dataclasses import dataclass

from catdesk.study.data import Costs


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


def system_per_year(costs: Costs) -> float:
    return (costs.purchase + costs.hardware + costs.training) / costs.years + costs.upkeep_per_year


def labour_per_word(costs: Costs, words_per_hour: float) -> float:
    return costs.hourly_rate / words_per_hour


def payoff(costs: Costs, baseline_words_per_hour: float, ratio: float) -> Payoff:
    before = labour_per_word(costs, baseline_words_per_hour)
    saving = before * (1 - ratio)
    system = system_per_year(costs)
    volume = costs.words_per_year
    return Payoff(
        labour_per_word=before * ratio,
        saving_per_word=saving,
        break_even_words=system / saving if saving > 0 else None,
        cost_per_word=before * ratio + system / volume if volume else None,
        net_per_year=saving * volume - system if volume else None,
    )
