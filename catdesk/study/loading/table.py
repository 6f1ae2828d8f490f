"""A study from other tools' tables of segment times."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import category, normalize

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import Columns, header_key
from catdesk.formats.tables.numeric import read_numbers
from catdesk.formats.tables.sheet import Row, Sheet
from catdesk.study.data import (
    SourceText,
    Study,
    StudyCondition,
    StudyKind,
    StudySegment,
    Task,
    Translator,
)
from catdesk.study.loading.columns import IDENTIFIERS, TIME_UNITS, find_time_columns
from catdesk.study.presentation.wording import counted
from catdesk.text.tagged import Text

MAX_ROWS = 200_000
MAX_CONDITIONS = 20
MAX_TRANSLATORS = 500
MAX_NUMBER = 1e13
_NAMED_AFTER_FILES = (
    "A table without a column of translators is one person's, named after its file."
)

# m:ss and h:mm:ss. A workbook's time cell of a day or more comes with its days, or as a date.
_CLOCK = re.compile(
    r"(?:(?P<days>\d{1,4}) days?, |1900-01-(?P<date>\d\d) )?(?:(?P<hours>\d{1,6}):(?=[0-5]?\d:))?"
    r"(?P<minutes>\d{1,6}):(?P<seconds>[0-5]\d(?:[.,]\d{1,9})?)",
    re.ASCII,
)
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "mean", "average"}
_UNAIDED = {"unaided", "baseline", "control", "ht", "human", "humantranslation", "manual",
            "scratch", "fromscratch", "none", "nomt"}  # fmt: skip


@dataclass(frozen=True, slots=True)
class _TimedRow:
    """One usable row of a table of times."""

    row: Row
    sheet: Sheet
    translator: str
    condition: str
    text: str
    text_type: str
    segment: StudySegment


def load_tables(paths: Sequence[Path], mapping: Mapping[str, str] | None = None) -> Study:
    """`mapping` gives the tables' own name for any of COLUMNS, or "" to ignore an optional one."""
    tables, rows = [], 0
    for path, translator in zip(paths, _file_names(paths), strict=True):
        columns, unit = find_time_columns(path, mapping or {})
        if (rows := rows + len(columns.rows)) > MAX_ROWS:
            raise CatdeskError(f"{path.name} makes over {MAX_ROWS:,} rows, the most for a report.")
        tables.append(_TimesTable(columns, unit, translator, path.name if paths[1:] else ""))
    labels = {
        name: _labels(Counter(t.text(row, name) for t in tables for row in t.columns.rows), name)
        for name in (*IDENTIFIERS, "text", "text_type")
    }
    records: list[_TimedRow] = []
    for table in tables:
        if not (own := list(table.records(labels, records[-1].segment.id + 1 if records else 1))):
            name = table.columns.sheet.file_name
            raise CatdeskError(f"{name} has no row with both a time and a number of words.")
        records += own
    _refuse_repeats(records)
    path = paths[0]
    named = "The tables name" if paths[1:] else f"{path.name} names"
    conditions = dict.fromkeys(record.condition for record in records)
    translators = dict.fromkeys(record.translator for record in records)
    for what, found, limit in (
        ("conditions", conditions, MAX_CONDITIONS),
        ("translators", translators, MAX_TRANSLATORS),
    ):
        if len(found) > limit:
            raise CatdeskError(
                f"{named} {len(found):,} {what}, and a report takes at most {limit}. "
                "Is that the right column?"
            )
    texts = {record.text: record.text_type for record in records if record.text}
    return Study(
        title=f"{path.stem} and {counted(len(paths) - 1, 'other table')}"
        if paths[1:]
        else path.stem,
        origin=StudyKind.TABLE,
        path=path,
        conditions=tuple(
            StudyCondition(name, header_key(name) not in _UNAIDED) for name in conditions
        ),
        translators=tuple(map(Translator, translators)),
        tasks=_tasks(records),
        texts=tuple(SourceText(name, text_type) for name, text_type in texts.items()),
        method=(_NAMED_AFTER_FILES,) * any("translator" not in each.columns for each in tables),
        unread=tuple(note for table in tables for note in table.notes()),
    )


def _file_names(paths: Sequence[Path]) -> list[str]:
    """With the folder's, if two files have the same."""
    names = [Text.of(path.stem).plain for path in paths]  # A name need not be valid Unicode.
    if len({name.casefold() for name in names}) == len(names):
        return names
    folders = (Text.of(path.resolve().parent.name).plain for path in paths)
    return [f"{folder}/{name}" for folder, name in zip(folders, names, strict=True)]


class _TimesTable:
    """One table of times, and the rows of it that cannot be used."""

    def __init__(self, columns: Columns, unit: str, translator: str, name: str) -> None:
        """`translator` stands in for a missing column; `name` is empty for the only table."""
        self.columns, self._unit, self._translator, self._name = columns, unit, translator, name
        self._unread: dict[str, list[Row]] = defaultdict(list)

    def text(self, row: Row, name: str) -> str:
        own = name == "translator" and name not in self.columns
        return self._translator if own else self.columns.text(row, name)

    def records(self, labels: Mapping[str, dict[str, str]], before: int) -> Iterator[_TimedRow]:
        _refuse_swallowed_rows(self.columns)
        columns = replace(self.columns, rows=list(filter(self._is_work, self.columns.rows)))
        names = ("source_words", "keystrokes", "position", "source_characters")
        numbers = (_seconds(columns, self._unit), *(_numbers(columns, name) for name in names))
        for number, (row, *values) in enumerate(zip(columns.rows, *numbers, strict=True), before):
            time, words, keystrokes, position, characters = values
            if not time or words is None:
                self._unread["no number of words" if time else "no time"].append(row)
                continue
            if "position" in columns and position is None:
                raise CatdeskError(
                    f"{columns.sheet.place(row)} has no position. Give one on all rows, or none."
                )
            who, name, how, text, kind = (own[self.text(row, key)] for key, own in labels.items())
            line = f"{'row' if columns.sheet.title else 'line'} {row.line}"
            segment = StudySegment(
                id=number,
                key=f"{text}:{name}" if text else name,
                words=words,
                seconds=time,
                keystrokes=keystrokes,
                position=position,
                place=f"{self._name}, {line}" if self._name else line,
                stated_characters=characters,
            )
            yield _TimedRow(row, columns.sheet, who, how, text, kind, segment)

    def notes(self) -> Iterator[str]:
        table = self._name or "the table"
        for reason, rows in self._unread.items():
            lines = ", ".join(str(row.line) for row in rows[:10]) + " and more" * bool(rows[10:])
            if len(rows) == 1:
                yield f"Line {lines} of {table} has {reason}."
            else:
                yield f"{len(rows):,} rows of {table} have {reason}: lines {lines}."

    def _is_work(self, row: Row) -> bool:
        missing = [name for name in IDENTIFIERS if not self.text(row, name)]
        total = missing and not _TOTALS.isdisjoint(map(header_key, row.cells))
        if total or ("segment" in missing and len(missing) > 1):
            self._unread["no segment, like a total or a note"].append(row)
        elif missing:
            place = self.columns.sheet.place(row)
            raise CatdeskError(f"{place} names no {missing[0]}. Fill it in on every row.")
        elif reason := self.text(row, "left_out"):
            self._unread[f"a reason to be left out, “{reason[:60]}”"].append(row)
        else:
            return True
        return False


def _labels(counts: Counter[str], name: str) -> dict[str, str]:
    """For each spelling in a column, the plainest, then the commonest, that reads the same."""
    labels: dict[str, str] = {}
    usual: dict[str, str] = {}
    for typed in sorted(counts, key=lambda typed: (_plainly(typed) != typed, -counts[typed])):
        key = _plainly(typed) if name == "segment" else _plainly(typed).casefold()
        labels[typed] = usual.setdefault(key, normalize("NFC", " ".join(typed.split())))
    return labels


def _plainly(label: str) -> str:
    """Whatever its Unicode form, width, invisible characters, spacing and final full stop."""
    visible = "".join(
        c for c in normalize("NFKC", label) if c.isspace() or category(c) not in ("Cc", "Cf")
    )
    return " ".join(visible.split()).rstrip(".。 ") or visible


def _numbers(columns: Columns, name: str) -> list[float | None]:
    if name not in columns:
        return [None] * len(columns.rows)
    values = read_numbers(columns, name)
    for row, value in zip(columns.rows, values, strict=True):
        if value and not 1 / MAX_NUMBER < value < MAX_NUMBER:
            raise CatdeskError(
                f"{columns.sheet.place(row)}: {name.replace('_', ' ')} cannot be "
                f"{columns.text(row, name)[:40]}. Correct it, or leave it empty."
            )
    return values


def _seconds(columns: Columns, unit: str) -> list[float | None]:
    """A time with colons says its own unit."""
    clocks = {row.line: _CLOCK.fullmatch(columns.text(row, unit)) for row in columns.rows}
    plain = replace(columns, rows=[row for row in columns.rows if not clocks[row.line]])
    numbers = iter(_numbers(plain, unit))
    return [
        _clock_seconds(found) if found else (value := next(numbers)) and value * TIME_UNITS[unit]
        for found in clocks.values()
    ]


def _clock_seconds(found: re.Match[str]) -> float:
    days, hours = int(found["days"] or found["date"] or 0), int(found["hours"] or 0)
    minutes = (24 * days + hours) * 60 + int(found["minutes"])
    return 60 * minutes + float(found["seconds"].replace(",", "."))


def _refuse_swallowed_rows(columns: Columns) -> None:
    """With commas or semicolons, two stray quotation marks are a valid cell of several lines."""
    if not (separator := columns.sheet.separator):
        return
    conditions = {columns.text(row, "condition") for row in columns.rows} - {""}
    for row in columns.rows:
        for line in (line for cell in row.cells if "\n" in cell for line in cell.split("\n")[1:]):
            parts = [part.strip() for part in line.split(separator)]
            if len(parts) >= len(columns.positions) and not conditions.isdisjoint(parts):
                raise CatdeskError(
                    f"{columns.sheet.place(row)}: a quotation mark takes the next rows into its "
                    "cell. Remove it, or save the table with tabs or as .xlsx."
                )


def _refuse_repeats(records: Sequence[_TimedRow]) -> None:
    """Counting a segment's words once for each visit would make everyone look faster."""
    first: dict[tuple[str, str, str], _TimedRow] = {}
    for record in records:
        key = (record.translator, record.condition, record.segment.key)
        if (earlier := first.setdefault(key, record)) is not record:
            raise CatdeskError(
                f"{record.sheet.place(record.row)} repeats the translator, segment and condition "
                f"of {earlier.segment.place}. Add up a segment's visits in one row; or, if the "
                "segments are of different texts, name those in a column “text”."
            )


def _tasks(records: Sequence[_TimedRow]) -> tuple[Task, ...]:
    """One for each translator, text and condition."""
    met: dict[str, int] = {}
    grouped: dict[str, dict[tuple[str, str], list[StudySegment]]] = {}
    for record in sorted(records, key=lambda record: record.segment.position or 0):
        met[record.translator] = met.get(record.translator, 0) + 1
        segment = record.segment
        if segment.position is None:
            segment = replace(segment, position=met[record.translator])
        own = grouped.setdefault(record.translator, {})
        own.setdefault((record.text, record.condition), []).append(segment)
    return tuple(
        Task(number, translator, text, condition, number, tuple(segments))
        for translator, own in grouped.items()
        for number, ((text, condition), segments) in enumerate(own.items(), 1)
    )
