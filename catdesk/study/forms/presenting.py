"""Log forms for print, and as a tidy table."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from catdesk.formats.tables.writing import Table, write_table
from catdesk.project.phases import Phase
from catdesk.study.forms.form import (
    DEFERRABLE,
    DICTIONARY_UPDATES,
    PHASE_NAMES,
    TIMING_NAMES,
    LogForm,
    PhaseEntry,
    Total,
)
from catdesk.study.presentation.blocks import Printout, Section, TableBlock, footnote
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value, instant
from catdesk.study.presentation.wording import clock, number

NOT_MEASURED = "not measured"
PHASE_HEADER = ("Phase", "Begun", "Finished", "By", "Details", "Timing", "Time")


def forms_document(title: str, forms: Sequence[LogForm]) -> Printout:
    subtitle = "Log forms after Macklovitch (1991), Appendix A"
    return Printout(title, subtitle, tuple(map(_section, forms)), page_for_each_section=True)


def phase_row(form: LogForm, entry: PhaseEntry) -> tuple[str, ...]:
    """The cells under PHASE_HEADER. A time has its date unless that is the form's."""
    day = local_time(form.date_ms, "%Y-%m-%d ")
    return (
        f"{list(Phase).index(entry.phase) + 1}. {PHASE_NAMES[entry.phase]}",
        local_time(entry.begun_ms).removeprefix(day),
        local_time(entry.finished_ms).removeprefix(day),
        ", ".join(entry.done_by) or "–",
        _details(entry),
        _timings(entry) or "–",
        NOT_MEASURED if entry.seconds is None else clock(entry.seconds),
    )


def total_row(form: LogForm, way: Total) -> tuple[str, str, str]:
    """The way of totalling, its time, and words per minute."""
    seconds = form.total(way)
    if not seconds:
        return way, NOT_MEASURED, "–"
    return way, clock(seconds), number(60 * form.words / seconds, 1)


def form_json(form: LogForm) -> dict[str, Any]:
    head = ("number", "translator", "text", "condition", "words", "left_out")
    return {name: getattr(form, name) for name in head} | {
        "phases": {phase: asdict(entry) for phase, entry in form.phases.items()},
        "total_seconds": {way.key: form.total(way) for way in Total},
    }


def local_time(ms: int | None, pattern: str = "%Y-%m-%d %H:%M:%S") -> str:
    return "–" if ms is None else instant(ms).astimezone().strftime(pattern)


def _section(form: LogForm) -> Section:
    facts = (local_time(form.date_ms, "%Y-%m-%d"), str(form.number), form.translator)
    header = ("Date", "Translation no.", "Translator", "Condition", "No. of words")
    head = TableBlock(header, [(*facts, form.condition, number(form.words))], text_columns=4)
    rows = [phase_row(form, entry) for entry in form.phases.values()]
    phases = TableBlock(PHASE_HEADER, rows, text_columns=6)
    totals = TableBlock(
        ("Total", "Time", "Words per minute"), tuple(total_row(form, way) for way in Total)
    )
    note = (
        "Times are hours:minutes:seconds. A phase's time leaves out pauses, so it can be less than "
        "the time from begun to finished. Totals add up the phases that were measured."
    )
    if form.left_out:
        note += f" This text is left out of the report's totals: {form.left_out}."
    return Section(f"Log form {form.number}: {form.text}", (head, phases, totals, footnote(note)))


def _details(entry: PhaseEntry) -> str:
    if entry.phase is Phase.TEXT_ENTRY:
        return f"mode: {entry.mode or '–'}, date: {local_time(entry.begun_ms, '%Y-%m-%d')}"
    if entry.phase in DICTIONARY_UPDATES:
        return f"entries: {number(entry.entries)}"
    if entry.phase in DEFERRABLE:
        return "deferred: " + {None: "–", True: "yes", False: "no"}[entry.deferred]
    return ""


def _timings(entry: PhaseEntry) -> str:
    return ", ".join(TIMING_NAMES[timing] for timing in entry.timings)


_COLUMNS = (
    Column("form", Dtype.INTEGER, "The form's translation number."),
    Column("date", Dtype.DATE, "When translating began (UTC)."),
    Column("translator", Dtype.LABEL, "The translator's code."),
    Column("task", Dtype.INTEGER, "As in the texts table."),
    Column("text", Dtype.NAME, "The text's name."),
    Column("condition", Dtype.LABEL, "The condition."),
    Column("source_words", Dtype.NUMBER, "The words of the whole text."),
    Column("phase_number", Dtype.INTEGER, "From 1 to 7, as in Macklovitch (1991), Appendix A."),
    Column("phase", Dtype.LABEL, "The phase's name."),
    Column("seconds", Dtype.NUMBER, "The phase's time; missing if it was not measured."),
    Column("timing", Dtype.LABEL, "timed by catdesk, stopwatch, typed in, or not measured."),
    Column("begun", Dtype.DATE, "When the phase first began (UTC)."),
    Column("finished", Dtype.DATE, "When it last ended (UTC)."),
    Column("done_by", Dtype.LABEL, "Who entered, submitted or did it: a code, or evaluator."),
    Column("mode", Dtype.LABEL, "For text entry: file or manual."),
    Column("entries", Dtype.INTEGER, "For a dictionary update: entries added or changed."),
    Column("deferred", Dtype.BOOLEAN, "Whether a search or machine translation ran unattended."),
    Column(
        "total_all_seconds", Dtype.NUMBER, "The form's measured phases; the same on its 7 rows."
    ),
    Column("total_attended_seconds", Dtype.NUMBER, "Without phases 5 and 7."),
    Column("total_without_entry_seconds", Dtype.NUMBER, "Without phases 1, 5 and 7."),
    Column(
        "left_out", Dtype.LABEL, "Why the form is not in the report's totals; missing if it is."
    ),
)


def forms_table(forms: Sequence[LogForm]) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for form in forms:
            for phase_number, entry in enumerate(form.phases.values(), 1):
                yield (
                    form.number,
                    form.date_ms and instant(form.date_ms),
                    form.translator,
                    form.task,
                    form.text,
                    form.condition,
                    form.words,
                    phase_number,
                    PHASE_NAMES[entry.phase].lower(),
                    entry.seconds,
                    _timings(entry) or NOT_MEASURED,
                    entry.begun_ms and instant(entry.begun_ms),
                    entry.finished_ms and instant(entry.finished_ms),
                    ", ".join(entry.done_by),
                    entry.mode,
                    entry.entries,
                    entry.deferred,
                    *(form.total(way) for way in Total),
                    form.left_out,
                )

    return TidyTable("log_forms", "One phase of one log form.", _COLUMNS, rows)


def write_forms_table(forms: Sequence[LogForm], path: Path) -> None:
    """As XLSX or CSV, by the path's suffix."""
    table = forms_table(forms)
    write_table(path, Table(table.name, [column.name for column in table.columns], table.rows()))
