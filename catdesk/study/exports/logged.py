"""The tables that stream from the log: every event, and every suggested word."""

from collections.abc import Iterator, Sequence

from catdesk.project import events
from catdesk.study.data import Study
from catdesk.study.exports import columns
from catdesk.study.measures.suggestions import WordOutcome, shown_words
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value, instant
from catdesk.text.tagged import Text

_PLACE = (columns.TRANSLATOR, columns.TASK, columns.CONDITION, columns.SEGMENT)

_EVENTS = (
    *_PLACE,
    Column("event", Dtype.INTEGER, "The event's number in the translator's log, from 1."),
    Column("sitting", Dtype.INTEGER, "How often the translator had opened the file, from 1."),
    Column("time_ms", Dtype.INTEGER, "Milliseconds since the translator's first event."),
    Column("time", Dtype.DATE, "The time on the translator's computer (UTC)."),
    Column("kind", Dtype.LABEL, f"One of: {', '.join(events.Kind)}."),
    Column("cause", Dtype.LABEL, f"Of an edit. One of: {', '.join(events.Cause)}."),
    Column("position", Dtype.INTEGER, "In the target, from 0, in characters; a tag counts as one."),
    Column("anchor", Dtype.INTEGER, "Where a cursor move's selection starts."),
    Column("removed", Dtype.INTEGER, "The characters that an edit removed."),
    Column("inserted", Dtype.INTEGER, "The characters that an edit inserted."),
    Column("outside", Dtype.BOOLEAN, "Whether a paste came from another program."),
    Column("delay_ms", Dtype.NUMBER, "How long a new suggestion took to appear."),
    Column("removed_text", Dtype.TEXT, "What an edit removed."),
    Column("content", Dtype.TEXT, "What was inserted or suggested; on entering, the target."),
)
_SUGGESTIONS = (
    *_PLACE,
    Column("time_ms", Dtype.INTEGER, "As in events: when it was settled or, if never, shown."),
    Column("outcome", Dtype.LABEL, f"One of: {', '.join(WordOutcome)}."),
    Column("mid_word", Dtype.BOOLEAN, "Whether the suggestion completed a word begun."),
    Column("score", Dtype.NUMBER, "The translation model's probability for the word."),
    Column("confidence", Dtype.NUMBER, "The estimated chance that the word is taken."),
    Column("level", Dtype.LABEL, "The level of confidence: likely, uncertain or doubtful."),
    Column("survived", Dtype.BOOLEAN, "Whether a word accepted by key stood when confirmed."),
    Column("characters", Dtype.INTEGER, "The word's length, with any space before it."),
    Column("word", Dtype.TEXT, "The word."),
)


def events_table(study: Study) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for translator in study.translators:
            place = _Places(study, translator.code)
            sittings: dict[str, int] = {}
            for number, event in enumerate(study.events(translator.code), 1):
                edit = event.kind is events.Kind.EDIT
                pasted = event.cause is events.Cause.PASTED
                yield (
                    *place.of(event),
                    number,
                    sittings.setdefault(event.sitting, len(sittings) + 1),
                    event.time_ms - place.first_ms,
                    instant(event.time_ms),
                    event.kind.value,
                    event.cause.value if event.cause else None,
                    event.position,
                    event.data.get("anchor"),
                    event.removed if edit else None,
                    event.inserted if edit else None,
                    bool(event.data.get("outside")) if pasted else None,
                    event.data.get("delay_ms"),
                    str(event.removed_text or ""),
                    str(event.text or ""),
                )

    return TidyTable("events", "One event of the log, in order for each translator.", _EVENTS, rows)


def suggestions_table(study: Study) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for translator in study.translators:
            place = _Places(study, translator.code)
            for word in shown_words(study.events(translator.code)):
                yield (
                    *place.of(word.event),
                    word.event.time_ms - place.first_ms,
                    word.outcome.value,
                    word.mid_word,
                    word.score,
                    word.confidence,
                    word.level,
                    word.survived,
                    len(word.text),
                    str(Text(word.text)),
                )

    meaning = "One word that was shown as a suggestion. Sort by time_ms for their order."
    return TidyTable("suggestions", meaning, _SUGGESTIONS, rows)


class _Places:
    """Where and when one translator's events happened."""

    def __init__(self, study: Study, translator: str) -> None:
        self._translator = translator
        self._segments = columns.segments_by_id(study, translator)
        self._tasks: dict[int | None, str] = {
            task.id: task.condition for task in study.tasks if task.translator == translator
        }
        self.first_ms = next((event.time_ms for event in study.events(translator)), 0)

    def of(self, event: events.Event) -> tuple[Value, ...]:
        if found := self._segments.get(event.segment):
            task, segment = found
            return self._translator, task.id, task.condition, segment.key
        return self._translator, event.task, self._tasks.get(event.task), None
