"""A study from another tool's table of segment times."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import category, normalize

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import Columns, find_columns, header_key
from catdesk.formats.tables.numeric import read_numbers
from catdesk.formats.tables.reading import read_sheets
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

IDENTIFIERS = ("translator", "segment", "condition")
TIME_UNITS = {"seconds": 1.0, "milliseconds": 0.001, "minutes": 60.0}
OPTIONAL = ("keystrokes", "text", "text_type", "position", "left_out")
COLUMNS = (*IDENTIFIERS, "source_words", *TIME_UNITS, *OPTIONAL)

MAX_ROWS = 200_000
MAX_CONDITIONS = 20
MAX_TRANSLATORS = 500
MAX_NUMBER = 1e13

_UNAIDED = {"unaided", "baseline", "control", "ht", "human", "humantranslation", "manual",
            "scratch", "fromscratch", "none", "nomt"}  # fmt: skip


class MissingColumnsError(CatdeskError):
    """A table lacks a needed column. The window then asks which is which."""


@dataclass(frozen=True, slots=True)
class _TimedRow:
    """One usable row of a table of times."""

    row: Row
    translator: str
    condition: str
    text: str
    text_type: str
    segment: StudySegment


def load_table(path: Path, mapping: Mapping[str, str] | None = None) -> Study:
    """`mapping` gives the table's own name for any of COLUMNS, or "" to ignore an optional one."""
    columns, unit = _find(read_sheets(path), mapping or {})
    if len(columns.rows) > MAX_ROWS:
        raise CatdeskError(f"{path.name} has more than {MAX_ROWS:,} rows, the most for a report.")
    unread: dict[str, list[Row]] = {}
    records = list(_records(columns, unit, unread))
    if not records:
        raise CatdeskError(f"{path.name} has no row with both a time and a number of words.")
    _refuse_repeats(columns.sheet, records)
    conditions = dict.fromkeys(record.condition for record in records)
    translators = dict.fromkeys(record.translator for record in records)
    for what, found, limit in (
        ("conditions", conditions, MAX_CONDITIONS),
        ("translators", translators, MAX_TRANSLATORS),
    ):
        if len(found) > limit:
            raise CatdeskError(
                f"{path.name} names {len(found):,} {what}, and a report takes at most {limit}. "
                "Is that the right column?"
            )
    texts = {record.text: record.text_type for record in records if record.text}
    return Study(
        title=path.stem,
        origin=StudyKind.TABLE,
        path=path,
        conditions=tuple(
            StudyCondition(name, header_key(name) not in _UNAIDED) for name in conditions
        ),
        translators=tuple(map(Translator, translators)),
        tasks=_tasks(records),
        texts=tuple(SourceText(name, text_type) for name, text_type in texts.items()),
        unread=tuple(_note(reason, rows) for reason, rows in unread.items()),
    )


def column_names(path: Path) -> list[str]:
    """The likely header's names, to choose from: the first of the widest rows at the top."""
    top = read_sheets(path)[0].rows[:10]
    header = max(top, key=lambda row: sum(1 for cell in row.cells if cell.strip()))
    return [cell.strip() for cell in header.cells if cell.strip()]


def _find(sheets: Sequence[Sheet], mapping: Mapping[str, str]) -> tuple[Columns, str]:
    if unknown := [name for name in mapping if name not in COLUMNS]:
        raise CatdeskError(
            f"“{unknown[0]}” is not a column that the report uses. They are {', '.join(COLUMNS)}."
        )
    taken = {header_key(own) for own in mapping.values()}
    optional = [name for name in OPTIONAL if name not in mapping and header_key(name) not in taken]
    asked = [name for name in OPTIONAL if mapping.get(name)]
    faults = []
    for unit in [unit for unit in TIME_UNITS if mapping.get(unit)] or TIME_UNITS:
        required = (*IDENTIFIERS, "source_words", unit, *asked)
        # Only the table's own name is sought: a slip in it must not fall back on another column.
        own = {name: mapping.get(name) or name for name in (*required, *optional)}
        try:
            found = find_columns(sheets, [own[name] for name in required], optional)
        except CatdeskError as fault:
            faults.append(fault)
            continue
        positions = {name: found.positions[own[name]] for name in own if own[name] in found}
        return replace(found, positions=positions), unit
    raise MissingColumnsError(str(faults[0]))


def _records(columns: Columns, unit: str, unread: dict[str, list[Row]]) -> Iterator[_TimedRow]:
    rows = []
    for row in columns.rows:
        missing = [name for name in IDENTIFIERS if not columns.text(row, name)]
        if "segment" in missing and len(missing) > 1:
            unread.setdefault("no segment, like a total or a note", []).append(row)
        elif missing:
            raise CatdeskError(
                f"{columns.sheet.place(row)} names no {missing[0]}. Fill it in on every row."
            )
        elif reason := columns.text(row, "left_out"):
            unread.setdefault(f"a reason to be left out, “{reason[:60]}”", []).append(row)
        else:
            rows.append(row)
    columns = replace(columns, rows=rows)
    numbers = [_numbers(columns, name) for name in (unit, "source_words", "keystrokes", "position")]
    labels = {name: _labels(columns, name) for name in (*IDENTIFIERS, "text", "text_type")}

    def label(row: Row, name: str) -> str:
        return labels[name][columns.text(row, name)]

    for row, time, words, keystrokes, position in zip(rows, *numbers, strict=True):
        if not time or words is None:
            unread.setdefault("no number of words" if time else "no time", []).append(row)
            continue
        if "position" in columns and position is None:
            raise CatdeskError(
                f"{columns.sheet.place(row)} has no position. Give one on every row, or on none."
            )
        text, name = label(row, "text"), label(row, "segment")
        segment = StudySegment(
            id=row.line,
            key=f"{text}:{name}" if text else name,
            words=words,
            seconds=time * TIME_UNITS[unit],
            keystrokes=keystrokes,
            position=position,
        )
        who, how = label(row, "translator"), label(row, "condition")
        yield _TimedRow(row, who, how, text, label(row, "text_type"), segment)


def _labels(columns: Columns, name: str) -> dict[str, str]:
    """For each spelling in a column, the plainest, then the commonest, that reads the same."""
    counts = Counter(columns.text(row, name) for row in columns.rows)
    labels: dict[str, str] = {}
    usual: dict[str, str] = {}
    for typed in sorted(counts, key=lambda typed: (_plainly(typed) != typed, -counts[typed])):
        key = _plainly(typed) if name == "segment" else _plainly(typed).casefold()
        labels[typed] = usual.setdefault(key, normalize("NFC", " ".join(typed.split())))
    return labels


def _plainly(label: str) -> str:
    """Whatever its Unicode form, width, invisible characters, spacing and final full stop."""
    visible = "".join(c for c in normalize("NFKC", label) if category(c) != "Cf")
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


def _refuse_repeats(sheet: Sheet, records: Sequence[_TimedRow]) -> None:
    """Counting a segment's words once for each visit would make everyone look faster."""
    first: dict[tuple[str, str, str], Row] = {}
    for record in records:
        key = (record.translator, record.condition, record.segment.key)
        if (earlier := first.setdefault(key, record.row)) is not record.row:
            raise CatdeskError(
                f"{sheet.place(record.row)} repeats the translator, segment and condition of line "
                f"{earlier.line}. Add up a segment's visits in one row; or, if the segments are of "
                "different texts, name those in a column “text”."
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


def _note(reason: str, rows: Sequence[Row]) -> str:
    lines = ", ".join(str(row.line) for row in rows[:10]) + (" and more" if rows[10:] else "")
    if len(rows) == 1:
        return f"Line {lines} of the table has {reason}."
    return f"{len(rows):,} rows of the table have {reason}: lines {lines}."
