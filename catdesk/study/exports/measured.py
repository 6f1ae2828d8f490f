"""The tables of measures: one row for each segment, and one for each text, of each translator."""

from collections.abc import Iterator, Sequence

from catdesk.study.data import StudyKind
from catdesk.study.exports import columns
from catdesk.study.measures.effort import Effort
from catdesk.study.measures.keystrokes import PAUSE_THRESHOLDS_MS
from catdesk.study.measures.results import Results
from catdesk.study.measures.suggestions import WordOutcome
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value, instant

_TASK = (columns.TRANSLATOR, columns.TASK, columns.TEXT, columns.TEXT_TYPE, columns.CONDITION)
_WORDS = "Source words; characters, in a script without spaces."
_LONG_GAPS = Column(
    "long_gap_seconds",
    Dtype.NUMBER,
    "Gaps of over five minutes without an event. Part of seconds in a trial, not in a project.",
)
_UNFOCUSED = Column("unfocused_seconds", Dtype.NUMBER, "Time with another window in front.")

_SEGMENT = (
    *_TASK,
    columns.SEGMENT,
    Column("position", Dtype.NUMBER, "The segment's place in the translator's sequence, from 1."),
    Column("source_words", Dtype.NUMBER, _WORDS),
    Column("seconds", Dtype.NUMBER, "Working time: all visits, reading included, without pauses."),
    Column("keystrokes", Dtype.NUMBER, "Changes to the target by hand; missing if not logged."),
    columns.LEFT_OUT,
)
_TYPING = (
    Column("characters_inserted", Dtype.INTEGER, "By those keystrokes."),
    Column("characters_deleted", Dtype.INTEGER, "By those keystrokes."),
    Column("cursor_moves", Dtype.INTEGER, "Moves of the cursor that no edit caused."),
    *(
        column
        for ms in PAUSE_THRESHOLDS_MS
        for column in (
            Column(f"pauses_{ms}", Dtype.INTEGER, f"Gaps of at least {ms} ms between keystrokes."),
            Column(f"pause_seconds_{ms}", Dtype.NUMBER, "Their total length."),
        )
    ),
    *(
        Column(f"words_{outcome.name.lower()}", Dtype.INTEGER, f"Suggested next words: {outcome}.")
        for outcome in WordOutcome
    ),
    Column("words_survived", Dtype.INTEGER, "Accepted by key, and still there when confirmed."),
)
_FROM_THE_LOG = (
    Column("confirmed", Dtype.BOOLEAN, "Whether the segment stands confirmed."),
    Column("visits", Dtype.INTEGER, "How often the segment was entered."),
    _LONG_GAPS,
    _UNFOCUSED,
    *_TYPING,
    Column("source_characters", Dtype.INTEGER, "Without tags."),
    Column("target_characters", Dtype.INTEGER, "Without tags."),
    Column("source", Dtype.TEXT, "The source; tags appear as <1>, </1> and <2/>."),
    Column("machine_translation", Dtype.TEXT, "The raw machine translation, if there was one."),
    Column("target", Dtype.TEXT, "The final translation."),
)

_TEXT = (
    *_TASK,
    Column("position", Dtype.INTEGER, "The task's place in the translator's sequence, from 1."),
    Column("role", Dtype.LABEL, "measured, warm-up or learning period."),
    Column("completion", Dtype.LABEL, "finished, unfinished or not started."),
    Column("segments", Dtype.INTEGER, "This and the next three are without segments left out."),
    Column("source_words", Dtype.NUMBER, _WORDS),
    Column("seconds", Dtype.NUMBER, "In a trial, from start to finish; else the segments' sum."),
    Column("words_per_hour", Dtype.NUMBER, "To combine rows, sum the words and the seconds."),
    columns.LEFT_OUT,
)
_TEXT_FROM_THE_LOG = (
    _LONG_GAPS,
    _UNFOCUSED,
    Column("pasted_share", Dtype.NUMBER, "Of the translation, from other programs; 0 to 1."),
    Column("pauses", Dtype.INTEGER, "How often a trial's clock was paused."),
    Column("paused_seconds", Dtype.NUMBER, "The length of those pauses, which is not in seconds."),
    Column("crashes", Dtype.INTEGER, "How often the program ended unexpectedly in a trial's task."),
    Column("deviations", Dtype.LABEL, "The kinds of deviation from the design, if any."),
    Column("begun", Dtype.DATE, "When work in the editor began (UTC)."),
    Column("finished", Dtype.DATE, "When it ended (UTC)."),
)


def segments_table(results: Results) -> TidyTable:
    types = {text.name: text.text_type for text in results.study.texts}

    def rows() -> Iterator[Sequence[Value]]:
        for result in results.tasks:
            task = result.task
            head = (task.translator, task.id, task.text, types.get(task.text), task.condition)
            for each in result.segments:
                segment, effort = each.segment, each.effort
                row: list[Value] = [*head, segment.key, each.position, segment.words]
                row += (each.seconds, each.keystrokes, result.left_out or each.left_out)
                if effort:
                    row += (segment.confirmed, effort.visits, each.long_gap_seconds)
                    row += (effort.time.unfocused_ms / 1000, *_typing(effort))
                    row += (len(segment.source.plain), len(segment.target.plain))
                    row += (str(segment.source), str(segment.machine or ""), str(segment.target))
                yield row

    logged = () if results.study.origin is StudyKind.TABLE else _FROM_THE_LOG
    return TidyTable("segments", "One translator's work on one segment.", _SEGMENT + logged, rows)


def texts_table(results: Results) -> TidyTable:
    types = {text.name: text.text_type for text in results.study.texts}
    logged = () if results.study.origin is StudyKind.TABLE else _TEXT_FROM_THE_LOG

    def rows() -> Iterator[Sequence[Value]]:
        for result in results.tasks:
            task, spans = result.task, sorted(result.time.spans)
            timed = result.seconds > 0 and not result.left_out
            row: list[Value] = [task.translator, task.id, task.text, types.get(task.text)]
            row += (task.condition, task.position, str(task.role), str(task.completion))
            row += (len(result.counted), result.words, result.seconds)
            row += (round(3600 * result.words / result.seconds, 2) if timed else None,)
            row += (result.left_out,)
            if logged:
                row += (round(result.long_gap_seconds, 3), result.time.unfocused_ms / 1000)
                stops = result.interruptions
                row += (result.pasted_share, stops.pauses, stops.paused_ms / 1000, stops.crashes)
                row += (", ".join(dict.fromkeys(each.kind for each in result.deviations)),)
                row += (instant(spans[0][0]), instant(spans[-1][1])) if spans else (None, None)
            yield row

    meaning = "One task: one translator's work on one text under one condition."
    return TidyTable("texts", meaning, _TEXT + logged, rows)


def _typing(effort: Effort) -> list[Value]:
    if not effort.typing_logged:
        return [None] * len(_TYPING)
    typing, words = effort.typing, effort.acceptance.words
    cells: list[Value] = [typing.inserted, typing.deleted, typing.cursor_moves]
    for gaps in map(typing.pauses, PAUSE_THRESHOLDS_MS):
        cells += (len(gaps), sum(gaps) / 1000)
    return [*cells, *(words.counts[outcome] for outcome in WordOutcome), words.survived]
