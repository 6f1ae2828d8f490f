"""Whether the study ran as designed: implausible times, pastes, interruptions and balance."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from catdesk.study.analysis import Analysis
from catdesk.study.data import DeviationKind, Role, StudyKind, TaskStatus, grouped
from catdesk.study.measures.effort import PASTED_SHARE
from catdesk.study.measures.plausibility import FASTEST, ImplausibleTime, Plausibility
from catdesk.study.presentation.blocks import (
    Block,
    Bullets,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.wording import (
    DASH,
    clock,
    counted,
    listed,
    number,
    percent,
    roughly,
    some,
)
from catdesk.study.report.omissions import task_cells

_MOST_DOUBTS = 50
_MILLISECONDS_FROM = 500
"""Seconds a word from which a factor of 1,000 explains a time better than one of 60."""


def implausible_times(plausibility: Plausibility) -> list[str]:
    """A phrase for each."""
    return [_named(each, plausibility.usual) for each in plausibility.doubts]


def unit_warning(analysis: Analysis) -> str:
    """For a table all of whose times are nobody's."""
    pace = analysis.plausibility.usual
    if pace >= _MILLISECONDS_FROM:
        factor, cause = 1000.0, "they are milliseconds"
        cure = "choose that unit, as with --column milliseconds=seconds"
    elif pace >= FASTEST:
        factor, cause = (
            60.0,
            "minutes and seconds were read as hours and minutes, or seconds as minutes",
        )
        cure = "correct them"
    elif pace * 60 >= FASTEST * 2.5:
        factor, cause = 1 / 60, "they are minutes"
        cure = "choose that unit, as with --column minutes=seconds"
    else:
        factor, cause = 1 / 1000, "they are seconds, and were read as milliseconds"
        cure = "choose their real unit"
    speeds = (
        f"{number((analysis.words_per_hour(name) or 0) * factor)} with “{name}”"
        for name in analysis.conditions
    )
    return (
        f"These times cannot be right: they come to {_pace(pace)}. If {cause}, {cure}. The words "
        f"per hour are then {listed(speeds)}; the ratios stay as they are."
    )


def _pace(seconds_per_word: float) -> str:
    speed = 3600 / seconds_per_word
    return f"{number(speed, 1) if speed < 100 else roughly(speed)} words per hour"


def _named(doubt: ImplausibleTime, usual: float) -> str:
    task = doubt.tasks[0].task
    if each := doubt.segment:
        name = each.segment.key.removeprefix(f"{task.text}:")
        where = ", ".join(filter(None, (task.translator, task.text, f"segment {name}")))
        took = f"{counted(round(each.seconds), 'second')} for {counted(each.segment.words, 'word')}"
        return (
            f"{each.segment.place} ({where}: {took})" if each.segment.place else f"{where} ({took})"
        )
    on = f" on {task.text}" if task.text else ""
    whose = (
        f"all times of {doubt.whose}"
        if doubt.whose
        else f"{task.translator}'s times{on} with “{task.condition}”"
    )
    units = {1000: "milliseconds", 1 / 60: "minutes"}
    like = [unit for factor, unit in units.items() if 1 / 4 < doubt.pace / usual / factor < 4]
    hint = f", as if in {like[0]}" if like and task.segments[0].place else ""
    return f"{whose} ({_pace(doubt.pace)}{hint})"


def integrity_cautions(analysis: Analysis) -> Iterator[str]:
    """For the opening answer."""
    study = analysis.study
    due = [task for task in study.tasks if task.role is Role.MEASURED]
    said = [f"{each.code} ({each.absence})" for each in study.translators if each.absence]
    sentences = [f"No work came from {some(said)}."] if said else []
    if missing := sum(task.completion is not TaskStatus.FINISHED for task in due):
        sentences.append(
            f"{number(missing)} of the {counted(len(due), 'task')} that count "
            f"{'is' if missing == 1 else 'are'} unfinished or not started, and left out."
        )
    if uneven := _uneven_texts(analysis):
        sentences.append(
            f"The design is unbalanced: {counted(uneven, 'text')} did not fall equally under the "
            "conditions, so hard or easy texts weigh more in one."
        )
    if sentences:
        yield " ".join(sentences)
    if pasted := [
        f"{each.task.translator}, {each.task.text}: {percent(each.pasted_share)}"
        for each in analysis.results.counted
        if any(deviation.kind is DeviationKind.LARGE_PASTE for deviation in each.deviations)
    ]:
        yield (
            f"Text was pasted from another program into {counted(len(pasted), 'task')} counted "
            f"here ({some(pasted)}), so the time may not be that of the condition."
        )


def _uneven_texts(analysis: Analysis) -> int:
    counts = Counter((each.task.text, each.task.condition) for each in analysis.results.counted)
    texts = {text for text, _ in counts if text}
    uneven = sum(len({counts[text, name] for name in analysis.conditions}) > 1 for text in texts)
    return uneven if len(texts) > 1 else 0


def integrity_section(analysis: Analysis) -> Section:
    blocks: list[Block] = []
    if doubts := implausible_times(analysis.plausibility):
        usual = _pace(analysis.plausibility.usual)
        text = f"The usual pace is {usual}. These are at least twenty times slower or faster:"
        blocks += (Heading("Implausible times"), TextBlock(text), Bullets(doubts[:_MOST_DOUBTS]))
        if doubts[_MOST_DOUBTS:]:
            blocks.append(footnote(f"The first {_MOST_DOUBTS} of {len(doubts):,}."))
    if analysis.study.origin is StudyKind.TRIAL:
        blocks += (*_tasks(analysis), *_deviations(analysis))
    return Section("Integrity", blocks)


def task_integrity(analysis: Analysis) -> Iterator[dict[str, Any]]:
    """Every measured task of a trial, those of absent translators included."""
    keys = ("translator", "text", "condition", "status", "pasted_share", "pauses")
    keys_too = ("paused_seconds", "crashes", "unfocused_seconds")
    results = grouped(analysis.results.tasks, lambda each: each.task.translator)
    for translator in analysis.study.translators:
        rows: list[tuple[object, ...]] = [
            (translator.code, *pair, translator.absence) for pair in translator.missed
        ]
        for each in results.get(translator.code, ()):
            if each.task.role is Role.MEASURED:
                stops = each.interruptions
                rows.append(
                    (
                        *(*task_cells(each), each.left_out or "counted", each.pasted_share),
                        *(stops.pauses, stops.paused_ms / 1000, stops.crashes),
                        each.time.unfocused_ms / 1000,
                    )
                )
        yield from (dict(zip_longest((*keys, *keys_too), row)) for row in rows)


def _tasks(analysis: Analysis) -> Iterator[Block]:
    rows = []
    for task in task_integrity(analysis):
        row = [task[key] for key in ("translator", "text", "condition", "status")]
        if task["pauses"] is None or task["status"] == TaskStatus.NOT_STARTED:
            rows.append(row + [DASH] * 4)
            continue
        pauses = f"{task['pauses']} ({clock(task['paused_seconds'])})" if task["pauses"] else "0"
        row += [percent(task["pasted_share"]), pauses, number(task["crashes"])]
        rows.append([*row, clock(task["unfocused_seconds"])])
    header = ("Translator", "Text", "Condition", "Task", "Pasted", "Pauses", "Crashes", "Unfocused")
    yield TableBlock(header, rows, "Every measured task", 4)
    yield footnote(
        "Pasted is the share of the translation that came from other programs. Pauses are those "
        "of the clock, which also stops for the model in a whole chain; their time does not "
        "count. Unfocused is time with another window in front, and counts."
    )


def _deviations(analysis: Analysis) -> Iterator[Block]:
    rows = [
        (*task_cells(result), deviation.detail, "left out" if result.left_out else "counted")
        for result in analysis.results.tasks
        for deviation in result.deviations
    ]
    yield Heading("Deviations")
    if rows:
        yield TableBlock(("Translator", "Text", "Condition", "What happened", "Task"), rows, "", 5)
    else:
        rules = analysis.study.rules
        yield TextBlock(
            "There were none. No task had over one suggestion in twenty slower than "
            f"{rules.slow_suggestion_ms:,} ms, or {rules.large_paste_characters:,} characters "
            "pasted from other programs, at once or in pieces that make up "
            f"{percent(PASTED_SHARE)} of its translation."
        )
