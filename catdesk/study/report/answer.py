"""The report's first page: the answer in plain words, how sure it is, and one chart."""

from collections.abc import Iterator, Sequence

from matplotlib.ticker import FuncFormatter

from catdesk.project.phases import Phase
from catdesk.study.analysis import LEAST_TRANSLATORS, Analysis
from catdesk.study.data import ENOUGH_TEXTS, StudyKind
from catdesk.study.forms.form import PHASE_NAMES, Total
from catdesk.study.presentation.blocks import (
    Block,
    Chart,
    KeyFigure,
    KeyFigures,
    Prose,
    Section,
    Span,
    TextBlock,
    Tone,
    caution,
    footnote,
)
from catdesk.study.presentation.charts import INK, Palette, chart
from catdesk.study.presentation.wording import (
    change,
    counted,
    listed,
    more_or_less,
    number,
    shortened,
    some,
    strong,
)
from catdesk.study.report.cost import cost_verdicts
from catdesk.study.report.integrity import implausible_times, integrity_cautions, unit_warning
from catdesk.study.report.rates import rate_verdicts
from catdesk.study.statistics.effects import ConditionContrast
from catdesk.study.statistics.estimate import ALPHA
from catdesk.study.statistics.totals import Ratio

NO_QUALITY = (
    "Quality was not measured, so nothing here says whether the translations were equally good."
)
_MACHINES = (Phase.PRE_EDITING, Phase.MACHINE_TRANSLATION)
"""Phases that unaided work does not have."""
_WIDEST = 1.0
"""The chart shows no more extra time than this share."""


def answer_section(analysis: Analysis, quality: Sequence[str], systems: Sequence[str]) -> Section:
    own = analysis.study.origin is StudyKind.PROJECT
    blocks: list[Block] = []
    if own or len(analysis.conditions) < 2:
        blocks.append(TextBlock(_description(analysis), Tone.LEAD))
    blocks += _implausible(analysis)
    if analysis.conditions[1:] and not own:
        blocks += _comparison(analysis)
    elif analysis.conditions:
        blocks.append(_key_figures(analysis))
    better = [*_between_systems(analysis), *systems]
    for label, said in (("Quality. ", quality), ("Which system? ", better)):
        blocks += [TextBlock((strong(label), " ".join(said)))] if said else []
    cautions = list(_cautions(analysis))
    if not quality and len(analysis.conditions) > 1:
        cautions.append(NO_QUALITY)
    blocks += map(caution, cautions)
    if not quality and len(analysis.conditions) == 1:
        blocks.append(footnote("Quality was not measured."))
    return Section("In short" if own else "The answer", blocks, page_of_its_own=not own)


def _description(analysis: Analysis) -> Prose:
    own = analysis.study.origin is StudyKind.PROJECT
    if not analysis.conditions:
        return (
            "There are no figures yet. They appear once you have confirmed a segment."
            if own
            else "There is no answer yet: no task that counts has been finished."
        )
    words = sum(result.words for result in analysis.results.counted)
    hours = sum(result.seconds for result in analysis.results.counted) / 3600
    minutes = counted(max(round(hours * 60), 1), "minute")
    time = f"{number(hours, 1)} hours" if hours >= 1.5 else minutes
    who = "You" if own else counted(len(analysis.translators), "translator")
    speed = strong(f"{number(words / hours)} words per hour")
    return f"{who} translated {counted(words, 'word')} in {time}: ", speed, "."


def _implausible(analysis: Analysis) -> Iterator[Block]:
    if analysis.plausibility.wrong_unit:
        yield caution(unit_warning(analysis))
    elif plausible := analysis.without_implausible():
        named = implausible_times(analysis.plausibility)
        it = "them" if named[1:] or not analysis.plausibility.doubts[0].segment else "it"
        speeds = listed(
            f"{number(plausible.words_per_hour(name))} with “{name}”"
            for name in plausible.conditions
        )
        left = f"words per hour are {speeds}" if speeds else "the baseline has no work left"
        yield caution(
            (
                strong(
                    "Some times cannot be right" if it == "them" else "One time cannot be right"
                ),
                f": {some(named)}. Without {it}, {left}. The verdicts below leave {it} out; "
                f"the other sections count {it}.",
            )
        )


def _comparison(analysis: Analysis) -> Iterator[Block]:
    """Verdicts rest on the plausible times, and what all times come to is said after them."""
    plausible = analysis.without_implausible()
    judged = plausible or analysis
    without = "Without the implausible times: " if plausible else ""
    for each in judged.against_baseline:
        yield TextBlock((without, *_verdict(judged, each)), Tone.LEAD)
    if plausible:
        totals = (
            f"“{each.condition}” took {_took(each.total)}"
            for each in analysis.against_baseline
            if each.total
        )
        yield TextBlock(f"With every time counted, {listed(totals)} than “{analysis.baseline}”.")
    if judged.conditions[1:]:
        yield _chart(judged, without)
    money = () if analysis.plausibility.wrong_unit else cost_verdicts(judged)
    yield from map(TextBlock, () if plausible else _whole_chain(analysis))
    for label, verdicts in (("Money. ", money), ("Fair rate. ", rate_verdicts(judged))):
        yield from (TextBlock((strong(label), verdict)) for verdict in verdicts)


def _between_systems(analysis: Analysis) -> Iterator[str]:
    """The fastest of a trial's machine-aided conditions against the next, unless that is above."""
    judged = analysis.without_implausible() or analysis
    aided = [c.name for c in analysis.study.conditions if c.aided and c.name in judged.conditions]
    pair = sorted(aided, key=lambda name: -(judged.words_per_hour(name) or 0))[:2]
    if analysis.study.origin is not StudyKind.TRIAL or len({*pair} - {judged.baseline}) < 2:
        return
    each = judged.effects.between(*pair) or judged.effects.between(*reversed(pair))
    if each and each.total and not any(map(judged.too_small, pair)):
        parts = _verdict(judged, each)
        yield "".join(part if isinstance(part, str) else part.text for part in parts)


def _took(ratio: Ratio) -> str:
    return f"{more_or_less(ratio.value)} time per word"


def _verdict(analysis: Analysis, contrast: ConditionContrast) -> tuple[str | Span, ...]:
    name, ratio = contrast.condition, contrast.total
    assert ratio is not None  # Both conditions have words and time.
    took = f"took {_took(ratio)} than with “{contrast.against}”"
    if analysis.too_small(name) or ratio.low is None or ratio.high is None:
        return (
            f"The study is too small to tell whether “{name}” is faster. This work {took}, but "
            f"that describes this work only. A verdict needs {LEAST_TRANSLATORS} translators and "
            "some 20 segments under each condition, and 10 different ones.",
        )
    these = ratio.these_texts
    reach = "on texts like these" if these else "on these texts"
    if not ratio.excludes_one:
        text = f" Translators {took}, but {_range(ratio)} fits the results (95% interval)."
        if these and (these.excludes_one or (ratio.log and ratio.log.freedom == 1)):
            text += f" For these texts only, it is {_range(these)}."
        return strong(f"The data cannot tell whether “{name}” is faster {reach}."), text
    direction, kind = ("faster", "saving") if ratio.value < 1 else ("slower", "extra time")
    least, most = sorted((abs(ratio.low - 1), abs(ratio.high - 1)))
    sure = contrast.total_p is not None and contrast.total_p < ALPHA
    where, scope = ("", f"{reach}, ") if these else (f" {reach}", "")
    return (
        strong(f"Translators were {'' if sure else 'probably '}{direction} with “{name}”{where}."),
        f" They {took}; {scope}the true {kind} is likely between {change(least)} and "
        f"{change(most)} (95% interval)."
        + ("" if sure else " With several comparisons made, chance cannot be ruled out."),
    )


def _range(ratio: Ratio) -> str:
    return f"anything from {more_or_less(ratio.low or 0)} to {more_or_less(ratio.high or 0)}"


def _key_figures(analysis: Analysis) -> KeyFigures:
    speeds = {name: number(analysis.words_per_hour(name)) for name in analysis.conditions}
    return KeyFigures([KeyFigure(name, speed, "words per hour") for name, speed in speeds.items()])


def _chart(analysis: Analysis, without: str) -> Chart:
    palette, ends = Palette(analysis.study), [-0.05, 0.05]
    ratios = {each.condition: each.total for each in analysis.against_baseline if each.total}
    ratios = {analysis.baseline: Ratio(1), **ratios}
    with chart(0.75 + 0.42 * len(ratios)) as (figure, axes):
        axes.axvline(0, color=INK, linewidth=0.8)
        for row, (name, ratio) in enumerate(ratios.items()):
            saving = max(1 - ratio.value, -_WIDEST)
            ends.append(saving)
            if ratio.low and ratio.high and not analysis.too_small(name):
                own = [max(1 - end, -_WIDEST) for end in (ratio.high, ratio.low)]
                axes.plot(
                    own,
                    [row] * 2,
                    color=palette.colour(name),
                    linewidth=5,
                    alpha=0.35,
                    solid_capstyle="butt",
                )
                ends += own
            axes.plot(saving, row, markersize=8, zorder=3, **palette.style(name))
            if row:
                at = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
                axes.annotate(change(1 - ratio.value), (saving, row), **at)  # type: ignore[arg-type]
        labels = [
            f"{shortened(name)}\n{number(analysis.words_per_hour(name))} words per hour"
            for name in ratios
        ]
        axes.set_yticks(range(len(ratios)), labels)
        margin = 0.04 * (max(ends) - min(ends))
        # An interval that is cut off runs into the edge.
        left = -_WIDEST if min(ends) <= -_WIDEST else min(ends) - margin
        axes.set(xlim=(left, max(ends) + margin), ylim=(len(ratios) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda value, _: f"{100 * value:z.3g}%".replace("-", "−"))
        )
        axes.set_xlabel(f"Time saved against “{shortened(analysis.baseline)}”")
        axes.grid(axis="x")
    bars = any(ratio.log and not analysis.too_small(name) for name, ratio in ratios.items())
    about = " A bar is the 95% interval; one that crosses zero cannot tell." if bars else ""
    return Chart(figure, f"{without}{'t' if without else 'T'}ime saved per word.{about}")


def _whole_chain(analysis: Analysis) -> Iterator[str]:
    """Said only where preparation changes a figure above."""
    if analysis.study.origin is not StudyKind.TRIAL or not analysis.has_other_phases:
        return
    changes, differs = [], False
    for contrast in analysis.against_baseline:
        whole = analysis.chain_ratio(contrast.condition, Total.ALL)
        if whole and contrast.total:
            changes.append(f"“{contrast.condition}” took {more_or_less(whole.value)} time")
            differs |= abs(whole.value - contrast.total.value) >= 0.01
    if not differs:
        return
    aided = {each.name for each in analysis.study.conditions if each.aided}
    unmeasured = [
        PHASE_NAMES[phase].lower()
        for phase in Phase
        if any(
            form.phases[phase].seconds is None
            and (form.condition in aided or phase not in _MACHINES)
            for form in analysis.counted_forms
        )
    ]
    counted_now = "the other phases that were measured" if unmeasured else "every phase counted"
    lacking = f" Not measured for every text: {listed(unmeasured)}." if unmeasured else ""
    yield (
        f"That is the time in the tasks. With {counted_now}, {listed(changes)} than "
        f"“{analysis.baseline}”.{lacking}"
    )


def _cautions(analysis: Analysis) -> Iterator[str]:
    if analysis.study.origin is StudyKind.PROJECT:
        if analysis.conditions[1:]:
            yield (
                "These figures describe your work; they do not show what caused a difference, "
                "since each way of working met different segments. A timed trial does."
            )
        return
    if len(analysis.conditions) == 1:
        yield f"Only “{analysis.baseline}” has results, so there is nothing to compare it with."
    yield from integrity_cautions(analysis)
    if reach := " ".join(dict.fromkeys(_reach(analysis))):
        yield reach


def _reach(analysis: Analysis) -> Iterator[str]:
    """What else than the condition may explain a difference, and whom it holds for."""

    def met(condition: str) -> tuple[set[str], set[str], set[str]]:
        tasks = [result.task for result in analysis.tasks(condition)]
        segments = {each.segment.key for each in analysis.segments(condition)}
        return {task.translator for task in tasks}, {task.text for task in tasks}, segments

    people, texts, segments = met(analysis.baseline)
    for name in analysis.conditions[1:]:
        own_people, own_texts, own_segments = met(name)
        pair, count = f"“{name}” and “{analysis.baseline}”", len(texts | own_texts)
        if own_segments.isdisjoint(segments):
            yield (
                f"No {'text' if own_texts.isdisjoint(texts) else 'segment'} was done under both "
                f"{pair}, so the texts may explain a difference, by being harder or easier."
            )
        if own_people.isdisjoint(people):
            yield f"Nobody worked under both {pair}, so faster people may explain a difference."
        elif own_people != people:
            yield f"Not everyone worked under both {pair}, so who did also affects the totals."
        if count == 1:
            why = "There is only one text" if texts != {""} else "The table names no texts"
            yield f"{why}, so nothing shows how the gain differs from text to text."
        elif count < ENOUGH_TEXTS:
            yield (
                f"The gain differs from text to text, and {count} texts say little of new ones: "
                "use six or more."
            )
