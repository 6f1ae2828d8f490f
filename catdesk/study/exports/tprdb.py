"""The segment table of CRITT's Translation Process Research Database, with version 2's names."""

from collections.abc import Iterator, Sequence

from catdesk.study.data import Task
from catdesk.study.measures.effort import Effort
from catdesk.study.measures.results import Results
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value
from catdesk.text.words import count_words

THRESHOLDS_MS = (300, 500, 1000, 2000, 5000)
_LONGEST_GAP_MS = 200_000

_COLUMNS = (
    Column("Id", Dtype.INTEGER, "The segment's number in its session, from 1."),
    Column("Study", Dtype.NAME, "The study's title."),
    Column("Session", Dtype.LABEL, "Translator and task; also the name of the Translog-II file."),
    Column("SL", Dtype.LABEL, "The source language."),
    Column("TL", Dtype.LABEL, "The target language."),
    Column("Task", Dtype.LABEL, "The condition."),
    Column("Text", Dtype.INTEGER, "The text's number in the study, from 1."),
    Column("Part", Dtype.LABEL, "The translator's code."),
    Column("STseg", Dtype.INTEGER, "The same as Id."),
    Column("TTseg", Dtype.INTEGER, "The same as Id, since a segment has one target."),
    Column("Nedit", Dtype.INTEGER, "Visits to the segment."),
    Column("Dur", Dtype.INTEGER, "Working time in ms. It includes PreGap, as in version 2."),
    Column("FDur", Dtype.INTEGER, "Dur without gaps of 200 seconds or more."),
    Column("PreGap", Dtype.INTEGER, "Working time before the first keystroke, in ms."),
    *(
        column
        for ms in THRESHOLDS_MS
        for column in (
            Column(
                f"TG{ms}", Dtype.INTEGER, f"Time in gaps of {ms} ms or more between keystrokes."
            ),
            Column(f"TD{ms}", Dtype.INTEGER, "Time in the bursts of typing between those gaps."),
            Column(f"TB{ms}", Dtype.INTEGER, "The number of those bursts: one more than the gaps."),
        )
    ),
    Column("Ins", Dtype.INTEGER, "Characters inserted by hand, accepted suggestions included."),
    Column("Del", Dtype.INTEGER, "Characters deleted by hand."),
    Column("TokS", Dtype.NUMBER, "Source words. Unlike in the TPR-DB, punctuation is not counted."),
    Column("LenS", Dtype.INTEGER, "Source characters."),
    Column("TokT", Dtype.INTEGER, "Target words, counted like the source's."),
    Column("LenT", Dtype.INTEGER, "Target characters."),
)


def session_name(task: Task) -> str:
    return f"{task.translator}_{task.id}"


def tprdb_table(results: Results) -> TidyTable:
    study = results.study
    numbers = {text.name: number for number, text in enumerate(study.texts, 1)}
    pair = study.languages
    languages = (pair.source, pair.target) if pair else (None, None)

    def rows() -> Iterator[Sequence[Value]]:
        for result in results.counted:
            task = result.task
            head = (study.title, session_name(task), *languages, task.condition)
            for number, each in enumerate(result.segments, 1):
                if each.effort and each.effort.typing_logged and not each.left_out:
                    source, target = each.segment.source.plain, each.segment.target.plain
                    yield (
                        *(number, *head, numbers.get(task.text), task.translator, number, number),
                        *_process(each.effort),
                        *(each.segment.words, len(source), count_words(target), len(target)),
                    )

    meaning = (
        "One segment that counts in the results and whose keystrokes were logged, under the names "
        "of the TPR-DB's segment table, version 2. tprdb_segments.sg has the same with tabs."
    )
    return TidyTable("tprdb_segments", meaning, _COLUMNS, rows)


def _process(effort: Effort) -> list[int]:
    typing, duration = effort.typing, effort.time.ms
    before = duration if typing.first_ms is None else typing.first_ms
    span = 0 if typing.first_ms is None else typing.last_ms - typing.first_ms
    gaps = (before, *typing.gaps_ms, duration - before - span)
    filtered = duration - sum(gap for gap in gaps if gap >= _LONGEST_GAP_MS)
    cells = [effort.visits, duration, filtered, before]
    for pauses in map(typing.pauses, THRESHOLDS_MS):
        cells += (sum(pauses), span - sum(pauses), len(pauses) + 1 if typing.keystrokes else 0)
    return [*cells, typing.inserted, typing.deleted]
