"""Writing tables, row by row, so that text stays text and numbers stay numbers."""

import errno
import math
import numbers
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TextIO

from catdesk.errors import CatdeskError
from catdesk.files import replacing
from catdesk.formats.tables.delimited import guarded

Value = str | int | float | bool | date | None
"""None and numbers that are not finite give an empty cell."""

SHEET_ROWS = 1_048_576
CELL_UNITS = 32_767  # of UTF-16
TITLE_CHARACTERS = 31

_CUT = " […cut at Excel's limit; the CSV has it all]"
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
# Office Open XML writes these as _xHHHH_, and so too an underscore that would look like that.
_TO_ESCAPE = re.compile("[\x01-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_TITLES = re.compile(r"[\x00-\x1f\\/?*\[\]:]")


@dataclass(frozen=True, slots=True)
class Table:
    """A table to write."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]
    """Read once, so it may be a generator; one that raises leaves no file."""


def write_table(path: Path, table: Table) -> None:
    """In the format that the file's name asks for."""
    match path.suffix.lower():
        case ".xlsx":
            write_xlsx(path, [table])
        case ".csv":
            write_csv(path, table.header, table.rows)
        case _:
            raise CatdeskError(f"{path.name}: end the name with .xlsx or .csv.")


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Value]], *, for_excel: bool = True
) -> None:
    """UTF-8. Excel needs a byte order mark, which R takes for part of the first column's name."""
    encoding = "utf-8-sig" if for_excel else "utf-8"
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as stream:
        stream_csv(stream, header, rows)


def stream_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    """Text that would start a formula gets an apostrophe, which `read_sheets` takes off again."""
    stream.write(",".join(name if name.isidentifier() else _field(name) for name in header) + "\n")
    for row in rows:
        stream.write((",".join(map(_field, row)) or '""') + "\n")


def write_xlsx(path: Path, tables: Iterable[Table]) -> None:
    """A sheet for each table; one that is too long for Excel goes on in “title (2)”."""
    from openpyxl import Workbook

    with replacing(path) as draft, _as_os_errors():
        book = Workbook(write_only=True)
        try:
            for table in tables:
                rows = iter(table.rows)
                first = list(islice(rows, 1))
                while True:
                    _add_sheet(book, table, chain(first, islice(rows, SHEET_ROWS - 2)))
                    if not (first := list(islice(rows, 1))):
                        break
        finally:
            # Also after a failure: only saving makes openpyxl delete its temporary copies.
            book.save(draft)


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """openpyxl first writes each sheet to a temporary file, through lxml with its own errors."""
    from lxml import etree

    try:
        yield
    except etree.LxmlError as error:
        raise OSError(errno.ENOSPC, "the disk with temporary files is full") from error


def _field(value: Value) -> str:
    if isinstance(value, str):
        text = guarded(_UNWRITABLE.sub("\ufffd", value))
        return '"' + text.replace('"', '""') + '"' if text else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date):
        return value.isoformat()
    return "" if _is_missing(value) else str(value)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, numbers.Real) and not math.isfinite(value))


def _add_sheet(book: Any, table: Table, rows: Iterable[Sequence[Value]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(free_title(table.title, book.sheetnames))

    def text_cell(text: str) -> Any:
        made = WriteOnlyCell(sheet, text)
        made.data_type = "s"
        made.quotePrefix = True  # It stays text when someone edits it.
        return made

    def cell(value: Value) -> Any:
        if isinstance(value, str):
            text = _cell_text(value)
            return text_cell(text) if text.startswith(("=", "+", "-", "@", "#")) else text or None
        if isinstance(value, datetime) and value.tzinfo:
            return value.isoformat()  # Excel has no time zones.
        return None if _is_missing(value) else value

    rows = iter(rows)
    sample = list(islice(rows, 100))
    for column, name in enumerate(table.header):
        texts = (str(row[column])[:60] for row in sample if len(row) > column)
        width = max(8, len(name), *map(len, texts)) + 2
        sheet.column_dimensions[get_column_letter(column + 1)].width = width
    sheet.freeze_panes = "A2"
    header = [text_cell(_cell_text(name)) for name in table.header]
    for name_cell in header:
        name_cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    for row in chain(sample, rows):
        sheet.append([cell(value) for value in row])


def _cell_text(text: str) -> str:
    text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", _UNWRITABLE.sub("\ufffd", text))
    if len(text) * 2 > CELL_UNITS and len(units := text.encode("utf-16-le")) > 2 * CELL_UNITS:
        return units[: 2 * (CELL_UNITS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    return text


def free_title(wanted: str, taken: Iterable[str]) -> str:
    """A name that Excel allows for a sheet."""
    wanted = _NOT_IN_TITLES.sub(" ", wanted).strip(" '") or "Table"
    used = {title.lower() for title in taken}
    endings = chain([""], (f" ({number})" for number in count(2)))
    titles = (wanted[: TITLE_CHARACTERS - len(ending)].rstrip(" '") + ending for ending in endings)
    return next(title for title in titles if title.lower() not in used)
