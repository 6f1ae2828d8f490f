"""Means, reliability, and whether a condition lost quality against the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

from catdesk.study.data import grouped
from catdesk.study.judging.rating.panel import Rating
from catdesk.study.judging.rating.scales import Scale
from catdesk.study.judging.reliability import ordinal_alpha
from catdesk.study.statistics.estimate import Estimate
from catdesk.study.statistics.mixed import CannotFitError, MixedFit, fit_mixed


class Verdict(StrEnum):
    """Whether a condition keeps the baseline's quality."""

    NO_LOSS = "no loss of quality"
    LOSS = "lower quality"
    UNDECIDED = "cannot tell"


@dataclass(frozen=True, slots=True)
class ConditionScore:
    """One condition's mean score on a scale, against the baseline's."""

    condition: str
    mean: float
    ratings: int
    difference: Estimate | None = None
    """From the baseline, in points."""
    obstacle: str = ""
    """Why there is no difference; completes “no interval, because ...”."""
    over_translators: bool = False
    """Whether there were enough translators for the interval to reach beyond these ones."""

    def verdict(self, margin: float) -> Verdict:
        if self.difference is None:
            return Verdict.UNDECIDED
        if self.difference.low > -margin:
            return Verdict.NO_LOSS
        return Verdict.LOSS if self.difference.high < 0 else Verdict.UNDECIDED


@dataclass(frozen=True, slots=True)
class ScaleResult:
    """Every condition's score on one scale, with the raters' agreement."""

    scale: Scale
    alpha: float | None
    conditions: tuple[ConditionScore, ...]
    """The baseline first."""

    def as_json(self) -> dict[str, object]:
        conditions = {
            each.condition: {
                "mean": each.mean,
                "ratings": each.ratings,
                "difference": each.difference and each.difference.value,
                "difference_low": each.difference and each.difference.low,
                "difference_high": each.difference and each.difference.high,
            }
            for each in self.conditions
        }
        return {"alpha": self.alpha, "margin": self.scale.margin, "conditions": conditions}

    def of(self, condition: str) -> ConditionScore | None:
        return next((each for each in self.conditions if each.condition == condition), None)


def analyse(ratings: Sequence[Rating], scales: Sequence[Scale], baseline: str) -> list[ScaleResult]:
    return [
        _analyse_scale([each for each in ratings if each.scale == scale.name], scale, baseline)
        for scale in scales
    ]


def overall_verdict(results: Sequence[ScaleResult], condition: str) -> Verdict:
    """No loss needs every scale to clear its margin, so the intervals need no adjustment."""
    verdicts = {
        score.verdict(result.scale.margin) if (score := result.of(condition)) else Verdict.UNDECIDED
        for result in results
    }
    if Verdict.LOSS in verdicts:
        return Verdict.LOSS
    return Verdict.NO_LOSS if verdicts == {Verdict.NO_LOSS} else Verdict.UNDECIDED


def _analyse_scale(ratings: list[Rating], scale: Scale, baseline: str) -> ScaleResult:
    by_item = grouped(ratings, lambda each: each.item).values()
    by_condition = grouped(ratings, lambda each: each.translation.condition)
    fit, obstacle = None, ""
    try:
        if baseline not in by_condition:
            raise CannotFitError(f"nothing from {baseline} has been rated")
        if len({each.rater for each in ratings}) < 2:
            raise CannotFitError("one rater's taste cannot be told from quality")
        fit = fit_mixed(
            [each.score for each in ratings],
            [each.translation.condition for each in ratings],
            _groupings(ratings),
        )
    except CannotFitError as error:
        obstacle = str(error)

    scores = []
    for condition in sorted(by_condition, key=lambda name: (name != baseline, name)):
        own = by_condition[condition]
        mean = fmean(each.score for each in own)
        if condition == baseline or fit is None:
            scores.append(ConditionScore(condition, mean, len(own), obstacle=obstacle))
            continue
        translators = _translator_freedom(own, by_condition[baseline])
        freedom = translators or min(_segments(own), _segments(by_condition[baseline])) - 1
        if freedom < 1:
            few = "only one segment has been rated"
            scores.append(ConditionScore(condition, mean, len(own), obstacle=few))
        else:
            difference = _over_raters(fit, fit.difference(condition, baseline, freedom), own)
            scores.append(
                ConditionScore(condition, mean, len(own), difference, "", translators > 0)
            )
    return ScaleResult(
        scale, ordinal_alpha([each.score for each in own] for own in by_item), tuple(scores)
    )


def _groupings(ratings: list[Rating]) -> dict[str, list[object]]:
    groupings: dict[str, list[object]] = {
        "rater": [each.rater for each in ratings],
        "segment": [each.translation.source for each in ratings],
        "translation": [each.item for each in ratings],
        "rater by condition": [(each.rater, each.translation.condition) for each in ratings],
    }
    cells = [(each.translation.translator, each.translation.condition) for each in ratings]
    # With one translator to a condition, the two cannot be told apart.
    if len(set(cells)) > len({condition for _, condition in cells}):
        groupings["translator"] = [translator for translator, _ in cells]
        groupings["translator by condition"] = list(cells)
    return groupings


def _over_raters(fit: MixedFit, difference: Estimate, own: list[Rating]) -> Estimate:
    """Fewer degrees of freedom, by Satterthwaite's rule, where a few raters' tastes carry much of
    the uncertainty."""
    raters = len({each.rater for each in own})
    if raters < 2 or not difference.error:
        return difference
    # As a mean square, the raters' part holds the noise in their scores too.
    square = fit.variances.get("rater by condition", 0) / raters + fit.residual_variance / len(own)
    part = min(1, 2 * square / difference.error**2)
    freedom = 1 / (part**2 / (raters - 1) + (1 - part) ** 2 / difference.freedom)
    return replace(difference, freedom=min(freedom, difference.freedom))


def _translator_freedom(own: list[Rating], baseline: list[Rating]) -> int:
    first = {each.translation.translator for each in own}
    second = {each.translation.translator for each in baseline}
    return len(first | second) - (1 if first & second else 2)


def _segments(ratings: list[Rating]) -> int:
    return len({each.translation.source for each in ratings})
