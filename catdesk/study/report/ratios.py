"""Both time ratios of each condition, every pair of conditions, and the effect of long gaps."""

from collections.abc import Iterator

from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from catdesk.study.analysis import Analysis, work_in
from catdesk.study.data import StudyKind
from catdesk.study.presentation.blocks import (
    Block,
    Bullets,
    Chart,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.charts import INK, Palette, chart, legend_above
from catdesk.study.presentation.wording import (
    clock,
    number,
    p_value,
    percent,
    quotient,
    shortened,
    strong,
    with_interval,
)
from catdesk.study.statistics.totals import TotalTimes, words_per_hour

_WIDEST = 8.0
"""An interval that goes past this ratio, or its inverse, runs off the chart."""

_TWO_RATIOS = Bullets(
    (
        (
            strong("Total-time ratio"),
            ": all the time spent, per word. This is what costs money, so the answer and the "
            "costs use it. Long, hard segments and slow translators weigh most in it.",
        ),
        (
            strong("Typical-segment ratio"),
            ": the time for a typical segment, from a model that allows for its length, its "
            "translator and practice. Every segment weighs the same in it.",
        ),
    )
)


def ratios_section(analysis: Analysis) -> Section:
    rows = tuple(
        (
            each.condition,
            each.against,
            with_interval(each.total),
            p_value(each.total_p),
            with_interval(each.typical),
            p_value(each.typical_p),
        )
        for each in analysis.effects.comparisons
    )
    blocks: list[Block] = [
        TextBlock("A ratio of 0.80 means 20% less time; 1.20 means 20% more. There are two kinds:"),
        _TWO_RATIOS,
        TextBlock(
            "They differ when a condition saves more on quick segments than on slow ones, or the "
            "other way round, and when time is spent outside the segments."
        ),
    ]
    if any(each.total and each.total.log for each in analysis.against_baseline):
        blocks.append(_chart(analysis))
    header = ("Condition", "Against", "Total-time ratio", "p", "Typical-segment ratio", "p")
    blocks.append(TableBlock(header, rows, "Every pair of conditions, with 95% intervals", 2))
    note = (
        "Where an interval includes 1, the data cannot tell which is faster. The p-values are "
        "adjusted for the number of pairs by Holm's method; the intervals are not."
    )
    if analysis.effects.not_fitted:
        note += (
            f" The typical segment's model was not fitted, because {analysis.effects.not_fitted}."
        )
    blocks.append(footnote(note))
    blocks += _these_texts(analysis)
    if analysis.study.origin is StudyKind.TRIAL:
        blocks += _long_gaps(analysis)
    return Section("Time ratios", tuple(blocks))


def _these_texts(analysis: Analysis) -> Iterator[Block]:
    totals = [(each, each.total) for each in analysis.effects.comparisons if each.total]
    if rows := [
        (each.condition, each.against, with_interval(total), with_interval(total.these_texts))
        for each, total in totals
        if total.these_texts
    ]:
        header = ("Condition", "Against", "For new texts", "For these texts only")
        yield TableBlock(header, rows, "The total-time ratio, for other translators", 2)
        yield footnote(
            "The gain differs from text to text. The answer allows for that, since the work to "
            "come will be on new texts. The two intervals are estimated in different ways, so "
            "where the gain hardly differs, either can be the narrower."
        )
    if any(total.log and not total.these_texts for _, total in totals):
        yield caution(
            "Where there is one text, texts are not named, or none was done under both "
            "conditions, the interval is for these texts only."
        )


def _chart(analysis: Analysis) -> Chart:
    comparisons = analysis.against_baseline
    limits = [0.8, 1.25]
    with chart(1.2 + 0.55 * len(comparisons)) as (figure, axes):
        for row, each in enumerate(comparisons):
            own = Palette(analysis.study).colour(each.condition)
            for ratio, shift, face in ((each.total, -0.15, own), (each.typical, 0.15, "white")):
                if ratio:
                    ends = [ratio.low or ratio.value, ratio.high or ratio.value]
                    limits += ends
                    axes.plot(ends, [row + shift] * 2, color=own, linewidth=2)
                    axes.plot(ratio.value, row + shift, "o", color=own, markerfacecolor=face)
        axes.plot([], [], "o", color=INK, label="Total-time ratio")
        axes.plot([], [], "o", color=INK, markerfacecolor="white", label="Typical-segment ratio")
        axes.axvline(1, color=INK, linewidth=0.8)
        low, high = max(min(limits), 1 / _WIDEST) / 1.06, min(max(limits), _WIDEST) * 1.06
        fine = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3)
        axes.set(xscale="log", xlim=(low, high), ylim=(len(comparisons) - 0.5, -0.5))
        ticks = fine if high / low < 7 else [2.0**power for power in range(-3, 4)]
        axes.xaxis.set_major_locator(FixedLocator(ticks))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.set_yticks(range(len(comparisons)), [shortened(c.condition) for c in comparisons])
        axes.set_xlabel(f"Time relative to “{shortened(analysis.baseline)}” (below 1 is faster)")
        axes.grid(axis="x")
        legend_above(figure)
    return Chart(figure, "Both ratios of each condition, with their 95% intervals.")


def _long_gaps(analysis: Analysis) -> Iterator[Block]:
    work = work_in(analysis.results.counted, long_gaps=False)
    times = analysis.times if work == work_in(analysis.results.counted) else TotalTimes(work)
    rows = []
    for name in analysis.conditions:
        tasks = analysis.tasks(name)
        gaps = sum(result.long_gap_seconds for result in tasks)
        ratio = times.ratio(name, analysis.baseline)
        rows.append(
            (
                name,
                clock(sum(result.time.unfocused_ms for result in tasks) / 1000),
                clock(gaps),
                percent(quotient(gaps, sum(result.seconds for result in tasks)), 1),
                number(words_per_hour(part for part in work if part.condition == name), 1),
                "baseline" if name == analysis.baseline else with_interval(ratio),
            )
        )
    yield Heading("Without long gaps")
    yield TextBlock(
        "All time that was not paused counts, because translators look things up, and dropping "
        "that would flatter the machine. This is the result without the gaps of over five minutes "
        "in which nothing happened in the window."
    )
    header = ("Condition", "In other windows", "In long gaps", "Share of time")
    yield TableBlock(
        (*header, "Words per hour without gaps", "Total-time ratio without gaps"), tuple(rows)
    )
