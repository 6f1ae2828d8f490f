"""How the figures came about: conditions, people, and exactly what was fitted."""

from collections.abc import Iterator
from importlib.metadata import version

from catdesk.study.analysis import Analysis
from catdesk.study.data import Study, StudyKind
from catdesk.study.presentation.blocks import (
    Block,
    Bullets,
    Heading,
    Section,
    TableBlock,
    TextBlock,
)
from catdesk.study.presentation.wording import DASH, counted, listed, number
from catdesk.text.words import counts_characters


def method_section(analysis: Analysis) -> Section:
    study = analysis.study
    blocks = [
        Bullets(tuple(_facts(analysis))),
        *_conditions(study),
        *_translators(study),
        *_statistics(analysis),
    ]
    return Section("Method", tuple(blocks))


def _facts(analysis: Analysis) -> Iterator[str]:
    study = analysis.study
    if study.origin is StudyKind.TRIAL:
        yield (
            "A timed trial after Macklovitch (1991), “Evaluating Commercial MT Systems”: the same "
            "translators work under each condition, in the same editor."
        )
    if study.frozen:
        yield f"The design and the rules for leaving out were frozen on {study.frozen:%Y-%m-%d}."
    yield from study.method
    if study.origin is StudyKind.TABLE:
        yield "Words, times and keystrokes are as the table gives them."
    else:
        sources = (segment.source.coded for task in study.tasks for segment in task.segments)
        yield "A word is a run between spaces that holds a letter or digit, in the source." + (
            " This source has a script without spaces, in which each character counts as a word."
            if any(map(counts_characters, sources))
            else ""
        )
        yield (
            "A segment's time is all its visits, reading included. Time while paused, asleep or "
            "closed never counts."
        )
    if analysis.conditions[1:]:
        yield f"The baseline is “{analysis.baseline}”."
    yield f"Computed by catdesk {version('catdesk')}."


def _conditions(study: Study) -> Iterator[Block]:
    settings = [dict(condition.settings) for condition in study.conditions]
    labels = dict.fromkeys(label for own in settings for label in own)
    briefs = tuple((each.name, each.brief) for each in study.conditions if each.brief)
    if labels or briefs:
        yield Heading("Conditions")
    rows = [(label, *(own.get(label, DASH) for own in settings)) for label in labels]
    if different := tuple(row for row in rows if len(set(row[1:])) > 1):
        header = ("Setting", *(condition.name for condition in study.conditions))
        yield TableBlock(header, different, "Every difference between the conditions", len(header))
    if same := [f"{row[0]}: {row[1]}" for row in rows if len(set(row[1:])) == 1]:
        yield TextBlock(f"The same in all of them. {'; '.join(same)}.")
    if briefs:
        title = "Brief" if study.origin is StudyKind.TRIAL else "Meaning"
        yield TableBlock(("Condition", title), briefs, text_columns=2)


def _translators(study: Study) -> Iterator[Block]:
    facts = {each.code: dict(each.facts) for each in study.translators if each.facts}
    labels = dict.fromkeys(label for own in facts.values() for label in own)
    if facts:
        yield Heading("Translators and their computers")
        rows = ((code, *(own.get(label, DASH) for label in labels)) for code, own in facts.items())
        yield TableBlock(("Translator", *labels), tuple(rows), text_columns=len(labels) + 1)


def _statistics(analysis: Analysis) -> Iterator[Block]:
    if len(analysis.conditions) < 2 or len(analysis.translators) < 2:
        yield TextBlock(
            "With one translator or one condition the figures are descriptive: no model was "
            "fitted, and there are no intervals."
        )
        return
    yield Heading("Statistics")
    yield from map(TextBlock, _total_method(analysis))
    fit = analysis.effects.fit
    if fit is None:
        yield TextBlock(f"The mixed model was not fitted, because {analysis.effects.not_fitted}.")
        return
    text = (
        "The typical-segment ratio is from a linear mixed model of log seconds, fitted by REML to "
        f"{counted(fit.rows, 'segment time')}. Fixed effects: "
        f"{listed(('condition', *fit.covariates))}. Random intercepts: {listed(fit.variances)}."
    )
    if zero := [f"“{name}”" for name, variance in fit.variances.items() if not variance]:
        text += (
            f" The variance for {listed(zero)} was estimated at zero, so the fit is that of the "
            f"model without {'them' if zero[1:] else 'it'}. This is common with few translators, "
            "and does not show that they are alike."
        )
    text += "".join(f" Not fitted: “{name}”, since {why}." for name, why in fit.omitted.items())
    yield TextBlock(text)
    variances = {**fit.variances, "residual": fit.residual_variance}
    rows = tuple(
        (name.capitalize(), number(variance, 4), number(variance**0.5, 3))
        for name, variance in variances.items()
    )
    yield TableBlock(("Source of variation in log seconds", "Variance", "Standard deviation"), rows)


def _total_method(analysis: Analysis) -> Iterator[str]:
    totals = [each.total for each in analysis.effects.comparisons if each.total and each.total.log]
    general = any(total.these_texts for total in totals)
    if general and (fit := analysis.times.fit):
        spreads = {**fit.variances, "residual": fit.residual_variance}
        yield (
            "The total-time ratio's interval is taken over translators and texts. A linear mixed "
            f"model of each task's log seconds per word, fitted by REML to "
            f"{counted(fit.rows, 'task')}, gives these standard deviations: "
            f"{listed(f'{name} {number(value**0.5, 3)}' for name, value in spreads.items())}. "
            "Each task weighs in by its share of its condition's time."
        )
    elif general:
        yield (
            "The total-time ratio's interval is taken over translators and texts. No model of the "
            "tasks could be fitted, so its variance is the sum of two jackknives, one for each."
        )
    if totals:
        yield (
            "An interval for these texts only is the jackknife's: the logarithm of the ratio is "
            "worked out again without each translator in turn. Intervals use Student's t, with "
            "one degree of freedom fewer than the translators or, where they hold for new texts "
            "and those are fewer, the texts."
        )
