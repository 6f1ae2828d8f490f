"""Everything that was left out, with why."""

from collections.abc import Iterator

from catdesk.study.analysis import Analysis
from catdesk.study.data import Rules, StudyKind
from catdesk.study.measures.results import SegmentResult, TaskResult
from catdesk.study.presentation.blocks import (
    Block,
    Bullets,
    Section,
    TableBlock,
    TextBlock,
)
from catdesk.study.presentation.wording import DASH, clock, counted, listed, number


def omissions_section(analysis: Analysis) -> Section:
    trial = analysis.study.origin is StudyKind.TRIAL
    notes = tuple(omission_notes(analysis))
    omitted = [*([Bullets(notes)] if notes else []), *_tasks(analysis), *_segments(analysis)]
    blocks: list[Block] = omitted or [TextBlock("Nothing was left out.")]
    if trial:
        blocks = [TextBlock(_rules(analysis.study.rules)), *blocks]
    return Section("What was left out", tuple(blocks))


def omission_notes(analysis: Analysis) -> Iterator[str]:
    """What is neither a task nor a segment left out by a rule."""
    study = analysis.study
    yield from study.unread
    yield from (f"{each.code}: {each.absence}." for each in study.translators if each.absence)
    segments = [each for result in analysis.results.counted for each in result.counted]
    untimed = sum(not (each.seconds > 0 and each.segment.words > 0) for each in segments)
    if untimed and analysis.effects.fit:
        yield (
            f"From the mixed model only: {counted(untimed, 'segment')} without words or without "
            "time, since zero has no logarithm."
        )
    breaks = sum(result.time.long_gap_ms for result in analysis.results.tasks) / 1000
    if breaks and study.origin is StudyKind.PROJECT:
        yield f"Breaks of over five minutes: {clock(breaks)} in all."


def _rules(rules: Rules) -> str:
    kinds = ["warm-up, learning-period and unfinished tasks"]
    kinds += (f"tasks with the deviation “{kind}”" for kind in sorted(rules.leave_out))
    if rules.max_seconds_per_word is not None:
        kinds.append(f"segments that took over {rules.max_seconds_per_word:g} seconds a word")
    return f"The rules, set before any data were seen, leave out {listed(kinds)}."


def task_cells(result: TaskResult) -> tuple[str, str, str]:
    return result.task.translator, result.task.text, result.task.condition


def _tasks(analysis: Analysis) -> Iterator[Block]:
    rows = [
        (*task_cells(each), each.left_out, number(each.task.words), time)
        for each in analysis.results.tasks
        if each.left_out and (time := clock(each.time.ms / 1000) if each.time.ms else DASH)
    ]
    if rows:
        header = ("Translator", "Text", "Condition", "Why", "Words", "Time")
        yield TableBlock(header, rows, "Tasks", 4)


def _segments(analysis: Analysis) -> Iterator[Block]:
    groups: dict[tuple[str, str], list[SegmentResult]] = {}
    for result in analysis.results.tasks:
        for each in result.segments:
            if each.left_out and not result.left_out:
                groups.setdefault((each.left_out, result.task.condition), []).append(each)
    rows = []
    for key, own in sorted(groups.items()):
        words, seconds = sum(each.segment.words for each in own), sum(each.seconds for each in own)
        rows.append((*key, number(len(own)), number(words), clock(seconds)))
    if rows:
        yield TableBlock(("Why", "Condition", "Segments", "Words", "Time"), rows, "Segments", 2)
