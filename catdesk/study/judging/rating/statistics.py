"""Means, reliability, and whether a condition lost quality against the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from statistics import fmean

from catdesk.study.data import ENOUGH_TEXTS, grouped
from catdesk.study.judging.ranking import Ranking
from catdesk.study.judging.rating.panel import BlindRating, Rating
from catdesk.study.judging.rating.scales import Scale
from catdesk.study.judging.reliability import ordinal_alpha
from catdesk.study.statistics.estimate import Estimate
from catdesk.study.statistics.mixed import CannotFitError, MixedFit, fit_mixed

_RATERS_WEIGHT = 3
"""A few raters often agree by chance, and their part then looks small just when the interval is
too narrow. Unweighted, three raters of differing taste gave 92.5% coverage in simulation."""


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
    over_texts: bool = False
    """And enough texts."""
    these_texts: Estimate | None = None
    """Where the texts are few, the difference on these texts alone."""

    def on_these_texts(self) -> "ConditionScore":
        return replace(self, difference=self.these_texts or self.difference, over_texts=False)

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
    ranking: Ranking | None = None

    def as_json(self) -> dict[str, object]:
        conditions = {
            each.condition: {
                "mean": each.mean,
                "ratings": each.ratings,
                "difference": each.difference and each.difference.value,
                "difference_low": each.difference and each.difference.low,
                "difference_high": each.difference and each.difference.high,
                "holds_for_new_texts": each.over_texts,
                "these_texts_low": each.these_texts and each.these_texts.low,
                "these_texts_high": each.these_texts and each.these_texts.high,
            }
            for each in self.conditions
        }
        return {"alpha": self.alpha, "margin": self.scale.margin, "conditions": conditions}

    def of(self, condition: str) -> ConditionScore | None:
        return next((each for each in self.conditions if each.condition == condition), None)


@dataclass(frozen=True, slots=True)
class PanelResults:
    """A rating's results on each scale."""

    against_baseline: list[ScaleResult]
    of_systems: list[ScaleResult]
    """Of unedited output, where it was rated beside finished translations."""

    def systems(self, panel: BlindRating) -> dict[str, Ranking]:
        """By scale, the ranking of the systems' own output."""
        rankings = {
            each.scale.name: each.ranking.among(panel.plan.systems)
            for each in self.of_systems or self.against_baseline
            if each.ranking and panel.trusted
        }
        return {scale: found for scale, found in rankings.items() if len(found.scores) > 1}

    def as_json(self, panel: BlindRating) -> dict[str, object]:
        results = self.against_baseline
        return {
            "baseline": panel.plan.baseline,
            "raters": {each.rater.code: each.state for each in panel.raters},
            "attention": {
                each.rater.code: {"checks": each.checks, "passed": each.passed}
                | {"attentive": each.attentive}
                for each in panel.raters
            },
            "scales": {each.scale.name: each.as_json() for each in results},
            "verdicts": {
                name: overall_verdict(results, name) if panel.trusted else Verdict.UNDECIDED
                for name in compared(panel)
            },
            "ranking": {
                each.scale.name: each.ranking.as_json() for each in results if each.ranking
            },
            "systems": {scale: found.as_json() for scale, found in self.systems(panel).items()},
        }


def raw_apart(panel: BlindRating) -> tuple[str, ...]:
    """Unedited output varies far more than finished work, so each has a model if it can."""
    plan, rated = panel.plan, {item.condition for item in panel.items.values()}
    apart = plan.baseline not in plan.raw and plan.raw[1:] and len(rated - set(plan.raw)) > 1
    return plan.raw if apart else ()


def judges_quality(panel: BlindRating) -> bool:
    """Whether it sets finished work against the baseline, and does not only rank systems."""
    plan = panel.plan
    return not (plan.of_systems and {plan.baseline, *compared(panel)} <= set(plan.systems))


def compared(panel: BlindRating) -> list[str]:
    """The conditions that are set against the baseline."""
    rated = {item.condition for item in panel.items.values()}
    return sorted(rated - {panel.plan.baseline, *raw_apart(panel)})


def analyse_panel(panel: BlindRating) -> PanelResults:
    plan, raw = panel.plan, raw_apart(panel)
    groups = grouped(panel.counted, lambda each: each.translation.condition in raw)
    return PanelResults(
        analyse(groups.get(False, []), plan.scales, plan.baseline),
        analyse(groups[True], plan.scales, raw[0]) if True in groups else [],
    )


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
    names = sorted(by_condition, key=lambda name: (name != baseline, name))
    means = {name: fmean(each.score for each in by_condition[name]) for name in names}
    texts = _texts(ratings)
    # Where no text was rated under two conditions, nothing shows how a difference varies by text.
    over_texts = (
        1 < texts < len({(r.translation.document, r.translation.condition) for r in ratings})
    )
    found: dict[tuple[str, str], Estimate] = {}
    these: dict[tuple[str, str], Estimate] = {}
    obstacle = "only one segment has been rated"
    try:
        if baseline not in by_condition:
            raise CannotFitError(f"nothing from {baseline} has been rated")
        if len({each.rater for each in ratings}) < 2:
            raise CannotFitError("one rater's taste cannot be told from quality")
        found = _differences(ratings, names, over_texts=over_texts)
        if over_texts and texts < ENOUGH_TEXTS:
            these = _differences(ratings, names, over_texts=False)
    except CannotFitError as error:
        obstacle = str(error)
    scores = tuple(
        ConditionScore(
            name,
            means[name],
            len(by_condition[name]),
            found.get((name, baseline)),
            "" if (name, baseline) in found else obstacle,
            _translator_freedom(by_condition[name], by_condition.get(baseline, [])) > 0,
            over_texts,
            these.get((name, baseline)),
        )
        for name in names
    )
    alpha = ordinal_alpha([each.score for each in own] for own in by_item)
    ranking = Ranking(means, found, over_texts) if names[1:] else None
    return ScaleResult(scale, alpha, scores, ranking)


def _differences(
    ratings: list[Rating], names: list[str], *, over_texts: bool
) -> dict[tuple[str, str], Estimate]:
    """Of each condition from each earlier one."""
    fit = fit_mixed(
        [each.score for each in ratings],
        [each.translation.condition for each in ratings],
        _groupings(ratings, over_texts=over_texts),
    )
    by_condition = grouped(ratings, lambda each: each.translation.condition)
    found = {}
    for other, name in combinations(names, 2):
        own, others = by_condition[name], by_condition[other]
        freedom = _translator_freedom(own, others) or min(_segments(own), _segments(others)) - 1
        if over_texts:
            freedom = min(freedom, max(_texts(own + others) - 1, 1))
        if freedom >= 1:
            found[name, other] = _over_raters(fit, fit.difference(name, other, freedom), own)
    return found


def _groupings(ratings: list[Rating], *, over_texts: bool) -> dict[str, list[object]]:
    rated = [each.translation for each in ratings]
    groupings: dict[str, list[object]] = {
        "rater": [each.rater for each in ratings],
        "segment": [each.source for each in rated],
        "translation": [each.item for each in ratings],
        "rater by condition": [(each.rater, each.translation.condition) for each in ratings],
    }
    if over_texts:
        groupings["text"] = [each.document for each in rated]
        groupings["text by condition"] = [(each.document, each.condition) for each in rated]
    cells = [(each.translator, each.condition) for each in rated]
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
    part = _RATERS_WEIGHT * part / (_RATERS_WEIGHT * part + 1 - part)
    freedom = 1 / (part**2 / (raters - 1) + (1 - part) ** 2 / difference.freedom)
    return replace(difference, freedom=min(freedom, difference.freedom))


def _translator_freedom(own: list[Rating], baseline: list[Rating]) -> int:
    first = {each.translation.translator for each in own}
    second = {each.translation.translator for each in baseline}
    return len(first | second) - (1 if first & second else 2)


def _segments(ratings: list[Rating]) -> int:
    return len({each.translation.source for each in ratings})


def _texts(ratings: list[Rating]) -> int:
    return len({each.translation.document for each in ratings})
