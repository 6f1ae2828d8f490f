"""Keystrokes, pauses, and what became of the suggestions."""

from collections.abc import Iterator, Sequence

from catdesk.predict.confidence.levels import Level
from catdesk.study.analysis import Analysis
from catdesk.study.measures.acceptance import Acceptance, Outcomes
from catdesk.study.measures.keystrokes import PAUSE_THRESHOLDS_MS, Pauses
from catdesk.study.measures.results import SegmentResult
from catdesk.study.measures.suggestions import WordOutcome
from catdesk.study.presentation.blocks import (
    Block,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.wording import counted, number, percent, quotient


def effort_section(analysis: Analysis) -> Section:
    everything = {name: analysis.segments(name) for name in analysis.conditions}
    typed = {
        name: logged
        for name, segments in everything.items()
        if (logged := [each for each in segments if each.keystrokes is not None])
    }
    if not typed:
        return Section(
            "Effort", (TextBlock("Keystrokes, pauses and suggestions were not recorded."),)
        )
    has_log = any(each.effort for segments in typed.values() for each in segments)
    blocks = list(_keystrokes(typed, has_log=has_log))
    if unlogged := sum(map(len, everything.values())) - sum(map(len, typed.values())):
        note = f"This leaves out {counted(unlogged, 'segment')} without a record of keystrokes."
        blocks.append(footnote(note))
    if has_log:
        blocks += (*_pauses(typed), *_suggestions(typed))
    else:
        blocks.append(footnote("A table says nothing of pauses and suggestions."))
    return Section("Effort", tuple(blocks))


def keystrokes_per_word(segments: Sequence[SegmentResult]) -> float | None:
    logged = [each for each in segments if each.keystrokes is not None]
    return quotient(sum(each.keystrokes or 0 for each in logged), _words(logged))


def acceptance_over(segments: Sequence[SegmentResult]) -> Acceptance:
    total = Acceptance()
    for each in segments:
        if each.effort:
            total.absorb(each.effort.acceptance)
    return total


def _words(segments: Sequence[SegmentResult]) -> float:
    return sum(each.segment.words for each in segments)


def _keystrokes(typed: dict[str, list[SegmentResult]], *, has_log: bool) -> Iterator[Block]:
    header = ["Condition", "Keystrokes", "Per source word"]
    if has_log:
        header += [
            "Per target character",
            "Characters inserted",
            "Characters deleted",
            "Cursor moves",
        ]
    rows = []
    for name, segments in typed.items():
        keys = sum(each.keystrokes or 0 for each in segments)
        row = [name, number(keys), number(keystrokes_per_word(segments), 2)]
        if has_log:
            typing = [each.effort.typing for each in segments if each.effort]
            row += [
                number(quotient(keys, sum(len(each.segment.target) for each in segments)), 2),
                number(sum(each.inserted for each in typing)),
                number(sum(each.deleted for each in typing)),
                number(sum(each.cursor_moves for each in typing)),
            ]
        rows.append(tuple(row))
    yield TableBlock(tuple(header), tuple(rows))
    if has_log:
        note = (
            "A keystroke is one change to the target by hand, be it a letter, an accept or a paste."
        )
        yield footnote(note)


def _pauses(typed: dict[str, list[SegmentResult]]) -> Iterator[Block]:
    rows = []
    for threshold in PAUSE_THRESHOLDS_MS:
        for index, (name, segments) in enumerate(typed.items()):
            gaps = [
                g for each in segments if each.effort for g in each.effort.typing.pauses(threshold)
            ]
            seconds = sum(each.seconds for each in segments)
            pauses = Pauses(len(gaps), sum(gaps) / 1000, seconds, _words(segments))
            ratios = (pauses.pause_ratio, pauses.average_pause_ratio, pauses.pause_to_word_ratio)
            row = ["" if index else f"{threshold:,} ms", name, number(pauses.count)]
            rows.append(row + [number(ratio, 2) for ratio in ratios])
    yield Heading("Pauses")
    header = ("At least", "Condition", "Pauses", "Pause ratio", "Average pause ratio")
    yield TableBlock((*header, "Pause-to-word ratio"), tuple(rows), text_columns=2)
    yield footnote(
        "A pause is a gap between two keystrokes. The pause ratio is pause time over total time; "
        "the average pause ratio, mean pause length over mean time per word; the pause-to-word "
        "ratio, pauses over source words."
    )


def _suggestions(typed: dict[str, list[SegmentResult]]) -> Iterator[Block]:
    totals = {name: acceptance_over(segments) for name, segments in typed.items()}
    totals = {name: own for name, own in totals.items() if own.words.counts or own.mid_word.counts}
    if not totals:
        return
    rows = tuple(
        row
        for name, own in totals.items()
        for row in (
            (name, "Next word", *_outcome_cells(own.words)),
            ("", "Inside a word", *_outcome_cells(own.mid_word)),
        )
    )
    yield Heading("Suggestions")
    outcomes = (outcome.capitalize() for outcome in WordOutcome)
    yield TableBlock(
        ("Condition", "Shown as", *outcomes, "Acceptance", "Survived"), rows, text_columns=2
    )
    yield footnote(
        "Acceptance is the words accepted by key or typed through, over those and the rejected. "
        "Survived is the share of words accepted by key that stand in the confirmed text."
    )
    levels = []
    for name, own in totals.items():
        for index, level in enumerate(level for level in Level if level in own.by_level):
            words = own.by_level[level]
            shares = (percent(words.mean_confidence), percent(words.acceptance))
            levels.append(("" if index else name, str(level), number(words.decided), *shares))
    if levels:
        header = ("Condition", "Level", "Words", "Mean confidence", "Acceptance")
        yield TableBlock(header, levels, "Acceptance by confidence level", 2)


def _outcome_cells(outcomes: Outcomes) -> tuple[str, ...]:
    counts = (number(outcomes.counts[outcome]) for outcome in WordOutcome)
    return (*counts, percent(outcomes.acceptance), percent(outcomes.survival))
