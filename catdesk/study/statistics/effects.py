"""Both time ratios for every pair of conditions."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations

from catdesk.study.statistics.estimate import holm
from catdesk.study.statistics.mixed import CannotFitError, MixedFit, fit_mixed
from catdesk.study.statistics.totals import Ratio, TotalTimes


@dataclass(frozen=True, slots=True)
class Observation:
    """One translator's time on one segment."""

    translator: str
    condition: str
    segment: str
    text: str
    """Empty where texts are not known."""
    position: float
    words: float
    seconds: float


@dataclass(frozen=True, slots=True)
class ConditionContrast:
    """One condition's time ratios against another's."""

    condition: str
    against: str
    total: Ratio | None
    typical: Ratio | None
    total_p: float | None
    """This and the next are adjusted by Holm's method, over all pairs of conditions."""
    typical_p: float | None


@dataclass(frozen=True, slots=True)
class Effects:
    """The contrasts of all pairs of conditions, and the model behind them."""

    comparisons: tuple[ConditionContrast, ...]
    fit: MixedFit | None
    not_fitted: str = ""
    """Why there is no fit."""

    def between(self, condition: str, against: str) -> ConditionContrast | None:
        pair = (condition, against)
        return next((one for one in self.comparisons if (one.condition, one.against) == pair), None)


def estimate_effects(
    conditions: Sequence[str], times: TotalTimes, observations: Sequence[Observation]
) -> Effects:
    """Each condition is compared against every one before it, so the baseline goes first."""
    usable = [row for row in observations if row.words > 0 and row.seconds > 0]
    try:
        fit, not_fitted = fit_segment_times(usable), ""
    except CannotFitError as reason:
        fit, not_fitted = None, str(reason)
    translators = {
        name: {r.translator for r in usable if r.condition == name} for name in conditions
    }
    texts = {name: {row.text for row in usable if row.condition == name} for name in conditions}

    def typical(condition: str, against: str) -> Ratio | None:
        if fit is None or min(len(translators[condition]), len(translators[against])) < 2:
            return None
        counts = (len(each[condition] | each[against]) for each in (translators, texts))
        freedom = min(count for count in counts if count > 1) - 1
        difference = fit.difference(condition, against, freedom)
        return Ratio(math.exp(difference.value), difference)

    pairs = [(later, earlier) for earlier, later in combinations(conditions, 2)]
    totals = [times.ratio(*pair) for pair in pairs]
    typicals = [typical(*pair) for pair in pairs]
    comparisons = (
        ConditionContrast(condition, against, total, model, total_p, model_p)
        for (condition, against), total, model, total_p, model_p in zip(
            pairs, totals, typicals, _adjusted(totals), _adjusted(typicals), strict=True
        )
    )
    return Effects(tuple(comparisons), fit, not_fitted)


def fit_segment_times(rows: Sequence[Observation]) -> MixedFit:
    """The model behind the typical-segment ratio. resources/report/refit.R fits the same one."""
    if len({row.translator for row in rows}) < 2:
        raise CannotFitError("it needs at least two translators")
    groupings: dict[str, Sequence[Hashable]] = {
        "translator": [row.translator for row in rows],
        "segment": [row.segment for row in rows],
        "translator by condition": [(row.translator, row.condition) for row in rows],
    }
    if any(row.text for row in rows):
        groupings["text"] = [row.text for row in rows]
        groupings["translator by text"] = [(row.translator, row.text) for row in rows]
        groupings["text by condition"] = [(row.text, row.condition) for row in rows]
    return fit_mixed(
        [math.log(row.seconds) for row in rows],
        [row.condition for row in rows],
        groupings,
        {
            "log source words": [math.log(row.words) for row in rows],
            "position": [row.position for row in rows],
        },
    )


def _adjusted(ratios: Sequence[Ratio | None]) -> list[float | None]:
    tested = {index: ratio.log.p for index, ratio in enumerate(ratios) if ratio and ratio.log}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return [adjusted.get(index) for index in range(len(ratios))]
