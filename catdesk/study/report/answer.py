"""The report's opening: the answer in plain words, and how sure it is."""

from collections.abc import Iterator, Sequence

from catdesk.study.analysis import Analysis
from catdesk.study.data import Role, StudyKind, TaskStatus
from catdesk.study.forms.form import Total
from catdesk.study.presentation.blocks import (
    Block,
    KeyFigure,
    KeyFigures,
    Prose,
    Section,
    TextBlock,
    Tone,
    caution,
    footnote,
)
from catdesk.study.presentation.wording import (
    counted,
    listed,
    more_or_less,
    number,
    percent,
    strong,
)
from catdesk.study.report.cost import cost_verdicts
from catdesk.study.statistics.effects import Contrast
from catdesk.study.statistics.estimate import ALPHA

NO_QUALITY = (
    "Quality was not measured, so nothing here says whether the translations were equally good."
)


def answer_section(analysis: Analysis, quality: Sequence[str]) -> Section:
    blocks: list[Block] = [TextBlock(verdict, Tone.LEAD) for verdict in _speed_verdicts(analysis)]
    if analysis.conditions:
        blocks.append(_key_figures(analysis))
    blocks += map(TextBlock, (*_whole_chain(analysis), *cost_verdicts(analysis), *quality))
    blocks += map(caution, _cautions(analysis))
    if not quality and len(analysis.conditions) > 1:
        blocks.append(caution(NO_QUALITY))
    elif not quality and analysis.conditions:
        blocks.append(footnote("Quality was not measured."))
    title = "In short" if analysis.study.origin is StudyKind.PROJECT else "The answer"
    return Section(title, tuple(blocks))


def _speed_verdicts(analysis: Analysis) -> Iterator[Prose]:
    own = analysis.study.origin is StudyKind.PROJECT
    if not analysis.conditions:
        yield (
            "There are no figures yet. They appear once you have confirmed a segment."
            if own
            else "There is no answer yet: no task that counts has been finished."
        )
    elif own or len(analysis.conditions) == 1:
        words = sum(result.words for result in analysis.results.counted)
        hours = sum(result.seconds for result in analysis.results.counted) / 3600
        time = (
            f"{number(hours, 1)} hours"
            if hours >= 1.5
            else counted(max(round(hours * 60), 1), "minute")
        )
        who = "You" if own else counted(len(analysis.translators), "translator")
        yield (
            f"{who} translated {counted(words, 'word')} in {time}: ",
            strong(f"{number(words / hours)} words per hour"),
            ".",
        )
    else:
        yield from map(_verdict, analysis.against_baseline)


def _verdict(comparison: Contrast) -> Prose:
    name, baseline, ratio = comparison.condition, comparison.against, comparison.total
    assert ratio is not None  # Both conditions have words and time.
    took = f"took {more_or_less(ratio.value)} time per word than with “{baseline}”"
    if ratio.low is None or ratio.high is None:
        return (
            strong(f"The data cannot tell whether “{name}” is faster."),
            f" The work {took}, but that describes this work only: an interval needs at least "
            "two translators under each condition.",
        )
    if not ratio.excludes_one:
        return (
            strong(f"The data cannot tell whether “{name}” is faster."),
            f" Translators {took}, but anything from {more_or_less(ratio.low)} to "
            f"{more_or_less(ratio.high)} fits the results (95% interval).",
        )
    direction, change = ("faster", "saving") if ratio.value < 1 else ("slower", "extra time")
    least, most = sorted((abs(ratio.low - 1), abs(ratio.high - 1)))
    sure = comparison.total_p is not None and comparison.total_p < ALPHA
    return (
        strong(f"Translators were {'' if sure else 'probably '}{direction} with “{name}”."),
        f" They {took}; the true {change} is likely between "
        f"{percent(least, 1 if least < 0.0095 else 0)} and {percent(most)} (95% interval)."
        + ("" if sure else " With several comparisons made, chance cannot be ruled out."),
    )


def _key_figures(analysis: Analysis) -> KeyFigures:
    return KeyFigures(
        tuple(
            KeyFigure(
                name,
                number(analysis.words_per_hour(name)),
                "words per hour"
                + (", baseline" if name == analysis.baseline and analysis.conditions[1:] else ""),
            )
            for name in analysis.conditions
        )
    )


def _whole_chain(analysis: Analysis) -> Iterator[str]:
    """Said only where preparation changes a figure above."""
    if analysis.study.origin is not StudyKind.TRIAL:
        return
    changes = []
    differs = False
    for comparison in analysis.against_baseline:
        whole = analysis.chain_ratio(comparison.condition, Total.ALL)
        if whole and comparison.total:
            changes.append(f"“{comparison.condition}” took {more_or_less(whole.value)} time")
            differs |= abs(whole.value - comparison.total.value) >= 0.01
    if differs and analysis.has_other_phases:
        yield (
            "Those figures are for translating alone. With every phase of the log form counted, "
            f"from text entry to dictionary updates, {listed(changes)} than “{analysis.baseline}”."
        )


def _cautions(analysis: Analysis) -> Iterator[str]:
    study = analysis.study
    if study.origin is StudyKind.PROJECT:
        if analysis.conditions[1:]:
            yield (
                "These figures describe your work; they do not show what caused a difference, "
                "since each way of working met different segments. A timed trial does."
            )
        return
    if len(analysis.conditions) == 1:
        yield f"Only “{analysis.baseline}” has results, so there is nothing to compare it with."
    due = [task for task in study.tasks if task.role is Role.MEASURED]
    if missing := sum(task.completion is not TaskStatus.FINISHED for task in due):
        yield (
            f"{number(missing)} of the {counted(len(due), 'task')} that count "
            f"{'is' if missing == 1 else 'are'} unfinished or not started, and left out."
        )
    if not analysis.conditions:
        return

    def met(condition: str) -> tuple[set[str], set[str]]:
        people = {result.task.translator for result in analysis.tasks(condition)}
        return people, {each.segment.key for each in analysis.segments(condition)}

    people, segments = met(analysis.baseline)
    for name in analysis.conditions[1:]:
        own_people, own_segments = met(name)
        pair = f"“{name}” and “{analysis.baseline}”"
        if own_segments.isdisjoint(segments):
            yield f"No segment was done under both {pair}, so the texts may explain a difference."
        if own_people.isdisjoint(people):
            yield f"Nobody worked under both {pair}, so faster people may explain a difference."
        elif own_people != people:
            yield f"Not everyone worked under both {pair}, so who did also affects the totals."
