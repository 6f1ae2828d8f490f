"""Words per hour and per minute: by condition, translator and text type, and over time."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import fill

from matplotlib.ticker import MaxNLocator

from catdesk.study.analysis import Analysis, work_in
from catdesk.study.data import Role, StudyKind, TaskStatus, grouped
from catdesk.study.measures.results import TaskResult
from catdesk.study.presentation.blocks import Block, Chart, Heading, Section, TableBlock, footnote
from catdesk.study.presentation.charts import INK, Palette, chart, from_zero, legend_above
from catdesk.study.presentation.wording import DASH, clock, number, shortened
from catdesk.study.statistics.totals import Work, words_per_hour

_STRETCHES = 8
_SEGMENTS_A_STRETCH = 5
_MOST_ROWS = 100

Curve = dict[str, dict[float, list[Work]]]
"""Work by condition and place in the sequence."""


def speed_section(analysis: Analysis) -> Section:
    study = analysis.study
    what = {
        StudyKind.TRIAL: "Time runs from a task's start to its finish, without pauses.",
        StudyKind.PROJECT: "Time is that in confirmed segments, without breaks of over 5 minutes.",
        StudyKind.TABLE: "Time is the sum of the table's segment times.",
    }[study.origin]
    blocks: list[Block] = [
        _by_condition(analysis),
        footnote(f"Speed is summed source words over summed time. {what}"),
    ]
    if len(analysis.translators) > 1:
        blocks.append(Heading("By translator"))
        if len(analysis.conditions) > 1:
            blocks.append(_translator_chart(analysis))
        blocks += _breakdown(analysis, "Translator", lambda result: result.task.translator)
    types = {text.name: text.text_type or "(none)" for text in study.texts}
    if any(text.text_type for text in study.texts):
        blocks.append(Heading("By text type"))
        blocks += _breakdown(analysis, "Text type", lambda r: types.get(r.task.text, "(none)"))
    if study.origin is StudyKind.PROJECT and len(study.texts) > 1:
        blocks.append(Heading("By document"))
        blocks += _breakdown(analysis, "Document", lambda result: result.task.text)
    blocks += _learning_curve(analysis)
    return Section("Speed", tuple(blocks))


def _by_condition(analysis: Analysis) -> TableBlock:
    rows = []
    for name in analysis.conditions:
        tasks = analysis.tasks(name)
        speed = analysis.words_per_hour(name) or 0
        people = len({result.task.translator for result in tasks})
        counts = (people, len(analysis.segments(name)), sum(result.words for result in tasks))
        time = clock(sum(result.seconds for result in tasks))
        rows.append((name, *map(number, counts), time, number(speed, 1), number(speed / 60, 2)))
    header = ("Condition", "Translators", "Segments", "Source words", "Time")
    return TableBlock((*header, "Words per hour", "Words per minute"), tuple(rows))


def _speeds(analysis: Analysis, key: Callable[[TaskResult], str]) -> dict[str, list[float | None]]:
    """For each value of the key, words per hour under each condition."""
    return {
        label: [
            words_per_hour(work for work in work_in(tasks) if work.condition == name)
            for name in analysis.conditions
        ]
        for label, tasks in grouped(analysis.results.counted, key).items()
    }


def _breakdown(analysis: Analysis, title: str, key: Callable[[TaskResult], str]) -> Iterator[Block]:
    rows = [
        (label, *(f"{number(s)} ({number(s / 60, 1)})" if s is not None else DASH for s in speeds))
        for label, speeds in _speeds(analysis, key).items()
    ]
    caption = "Words per hour (per minute)"
    yield TableBlock((title, *analysis.conditions), tuple(rows[:_MOST_ROWS]), caption)
    if rows[_MOST_ROWS:]:
        yield footnote(f"The first {_MOST_ROWS} of {len(rows):,}; the tables have all.")


def _translator_chart(analysis: Analysis) -> Chart:
    speeds = _speeds(analysis, lambda result: result.task.translator)
    names = analysis.conditions
    with chart(2.8) as (figure, axes):
        for own in speeds.values():
            points = [(index, speed) for index, speed in enumerate(own) if speed is not None]
            axes.plot(*zip(*points, strict=True), color="#c3cad2", linewidth=1, zorder=1)
        for index, name in enumerate(names):
            column = [speed for own in speeds.values() if (speed := own[index]) is not None]
            axes.scatter([index] * len(column), column, s=22, **Palette(analysis.study).style(name))
            axes.hlines(analysis.words_per_hour(name) or 0, index - 0.14, index + 0.14, color=INK)
        axes.set_xticks(
            range(len(names)), [fill(shortened(name), 80 // len(names)) for name in names]
        )
        from_zero(axes)
        axes.set(xlim=(-0.5, len(names) - 0.5), ylabel="Words per hour")
        axes.grid(axis="y")
    return Chart(figure, "Each grey line is one translator. The black bars are everyone together.")


def _learning_curve(analysis: Analysis) -> Iterator[Block]:
    trial = analysis.study.origin is StudyKind.TRIAL
    curve = _by_task(analysis) if trial else _by_stretch(analysis)
    if len({place for points in curve.values() for place in points}) < 2:
        return
    caption = "Speed as the work went on. A rise is practice, or easier text."
    with chart(2.8) as (figure, axes):
        for name in analysis.conditions:
            places = sorted(curve.get(name, ()))
            speeds = [words_per_hour(curve[name][place]) or 0 for place in places]
            style = Palette(analysis.study).style(name)
            axes.plot(places, speeds, label=shortened(name), markersize=4.5, **style)
        early = [t.position for t in analysis.study.tasks if t.role is not Role.MEASURED]
        if early:
            axes.axvspan(min(early) - 0.5, max(early) + 0.5, color="#eef1f4", zorder=0)
            caption += " Warm-up and learning period, shaded, are left out of all other results."
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel(f"{'Task' if trial else 'Segment'} in the translator's sequence")
        axes.set_ylabel("Words per hour")
        from_zero(axes)
        axes.grid(axis="y")
        legend_above(figure)
    yield Heading("Learning curve")
    yield Chart(figure, caption)


def _by_task(analysis: Analysis) -> Curve:
    curve: Curve = {}
    for result in analysis.results.tasks:
        task = result.task
        shown = not result.left_out or task.role is not Role.MEASURED
        if shown and task.completion is TaskStatus.FINISHED and result.seconds > 0:
            points = curve.setdefault(task.condition, {})
            points.setdefault(task.position, []).extend(work_in([result]))
    return curve


def _by_stretch(analysis: Analysis) -> Curve:
    """The sequence is cut into equal stretches, and each is plotted at its middle."""
    rows = [(result.task, each) for result in analysis.results.counted for each in result.counted]
    places: Sequence[float] = sorted({each.position for _, each in rows})
    count = max(1, min(_STRETCHES, len(places) // _SEGMENTS_A_STRETCH))
    middle = {
        place: places[int((rank * count // len(places) + 0.5) * len(places) / count)]
        for rank, place in enumerate(places)
    }
    curve: Curve = {}
    for task, each in rows:
        work = Work(task.translator, task.condition, each.segment.words, each.seconds)
        curve.setdefault(task.condition, {}).setdefault(middle[each.position], []).append(work)
    return curve
