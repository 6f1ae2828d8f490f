"""The report for a program, as JSON, and for a terminal."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from catdesk.study.analysis import Analysis
from catdesk.study.costs import Pricing, own_discounts
from catdesk.study.data import StudyKind
from catdesk.study.forms.chain import chain_work
from catdesk.study.forms.form import Total
from catdesk.study.presentation.blocks import Prose, Section, TextBlock
from catdesk.study.presentation.wording import number, with_interval
from catdesk.study.report.effort import acceptance_over, keystrokes_per_word
from catdesk.study.report.integrity import implausible_times, task_integrity
from catdesk.study.report.omissions import omission_notes
from catdesk.study.statistics.totals import Ratio, words_per_hour


def as_json(analysis: Analysis, answer: Section) -> dict[str, Any]:
    names = dict.fromkeys((*analysis.conditions, *(c.name for c in analysis.study.conditions)))
    fit, plausible = analysis.effects.fit, analysis.without_implausible()
    trial = analysis.study.origin is StudyKind.TRIAL
    return {
        "answer": sentences(answer),
        "baseline": analysis.baseline or None,
        "translators": len(analysis.translators),
        "conditions": {name: _condition(analysis, name) for name in names},
        "comparisons": [
            {
                "condition": each.condition,
                "against": each.against,
                **_ratio("time_ratio", each.typical),
                "time_ratio_p": each.typical_p,
                **_ratio("total_time_ratio", each.total),
                "total_time_ratio_p": each.total_p,
                "holds_for_new_texts": bool(each.total and each.total.these_texts),
                **_ratio(
                    "these_texts_ratio", each.total and (each.total.these_texts or each.total)
                ),
            }
            for each in analysis.effects.comparisons
        ],
        "model": fit
        and {
            "rows": fit.rows,
            "fixed": ["condition", *fit.covariates],
            "variances": {**fit.variances, "residual": fit.residual_variance},
            "omitted": fit.omitted,
        },
        "implausible": implausible_times(analysis.plausibility),
        "without_implausible": plausible
        and {name: _condition(plausible, name) for name in plausible.conditions},
        "integrity": list(task_integrity(analysis)) if trial else None,
        "left_out": [
            *omission_notes(analysis),
            *(
                f"{result.task.translator}, {result.task.text}: {result.left_out}."
                for result in analysis.results.tasks
                if result.left_out
            ),
        ],
    }


def sentences(section: Section) -> list[str]:
    return [_plain(block.text) for block in section.blocks if isinstance(block, TextBlock)]


def as_lines(analysis: Analysis) -> Iterator[str]:
    """A table of the conditions, in a fixed-width font."""
    rows = [("Condition", "Words per hour", "Total-time ratio", "Typical-segment ratio")]
    for name in analysis.conditions:
        speed = number(analysis.words_per_hour(name), 1)
        each = analysis.effects.between(name, analysis.baseline)
        ratios = (
            (with_interval(each.total), with_interval(each.typical)) if each else ("baseline", "")
        )
        rows.append((name, speed, *ratios))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if analysis.conditions else ():
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _plain(prose: Prose) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in prose)


def _ratio(key: str, ratio: Ratio | None) -> dict[str, float | None]:
    value, low, high = (ratio.value, ratio.low, ratio.high) if ratio else (None, None, None)
    return {key: value, f"{key}_low": low, f"{key}_high": high}


def _ratios(analysis: Analysis, name: str) -> dict[str, float | None]:
    """The baseline's own are 1, with an interval of 1 to 1 wherever others have one."""
    if each := analysis.effects.between(name, analysis.baseline):
        return _ratio("time_ratio", each.typical) | _ratio("total_time_ratio", each.total)
    values = _ratio("time_ratio", None) | _ratio("total_time_ratio", None)
    if name == analysis.baseline:
        others = [_ratios(analysis, other) for other in analysis.conditions[1:]]
        return {key: 1.0 if any(own[key] for own in others) else None for key in values}
    return values


def _condition(analysis: Analysis, name: str) -> dict[str, Any]:
    tasks, segments = analysis.tasks(name), analysis.segments(name)
    speed = analysis.words_per_hour(name)
    values: dict[str, Any] = {
        "words_per_hour": speed,
        "words_per_minute": speed and speed / 60,
        **_ratios(analysis, name),
        "translators": len({result.task.translator for result in tasks}),
        "segments": len(segments),
        "source_words": sum(result.words for result in tasks),
        "seconds": sum(result.seconds for result in tasks),
        "keystrokes_per_word": keystrokes_per_word(segments),
        "acceptance": acceptance_over(segments).words.acceptance,
    }
    if forms := [form for form in analysis.counted_forms if form.condition == name]:
        values["chain_words_per_hour"] = {
            way.key: words_per_hour(chain_work(forms, way)) for way in Total
        }
    each = analysis.effects.between(name, analysis.baseline)
    if each and each.total and analysis.study.origin is not StudyKind.PROJECT:
        ratio = each.total
        values |= {
            "too_small": analysis.too_small(name),
            "fair_discount": 1 - ratio.value,
            "fair_discount_low": ratio.high and 1 - ratio.high,
            "fair_discount_high": ratio.low and 1 - ratio.low,
            "fair_discount_by_translator": own_discounts(analysis, name),
        }
    if analysis.costs and speed and (each or name == analysis.baseline):
        total = each.total if each else None
        values["cost"] = _cost(Pricing(analysis, analysis.costs), name, speed, total)
    return values


def _cost(pricing: Pricing, name: str, speed: float, ratio: Ratio | None) -> dict[str, Any]:
    price = pricing.price(name)
    cost: dict[str, Any] = {"price": price.amount, "price_unit": price.unit}
    if ratio is None:
        labour = pricing.per_word(name, speed)
        return cost | {"labour_per_word": labour, "earnings_per_hour": labour * speed}
    payoffs = pricing.payoffs(name, speed * ratio.value, ratio)
    for key, value in asdict(payoffs.likely).items():
        low, high = payoffs.limits(attrgetter(key)) or (math.inf, math.inf)
        ends = {f"{key}_low": low, f"{key}_high": high}
        cost |= {key: value} | {end: None if x == math.inf else x for end, x in ends.items()}
    fair = pricing.fair_price(speed * ratio.value, ratio.value)
    return cost | {"fair_price": fair.amount, "fair_price_unit": fair.unit}
