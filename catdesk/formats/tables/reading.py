"""Reading the sheets of a CSV, TSV or XLSX file."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from functools import partial
from pathlib import Path

from catdesk.errors import about
from catdesk.files import MEGABYTE, read_file
from catdesk.formats.tables.delimited import records, separator_of
from catdesk.formats.tables.sheet import Row, Sheet, StoredNumber
from catdesk.formats.units import FormatError
from catdesk.text.encoding import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
MAX_BYTES = 200 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def read_sheets(path: Path, languages: Sequence[str] = ()) -> list[Sheet]:
    """The sheets that hold something, hidden ones last. A text file has one, in those languages."""
    data = read_file(path, MAX_BYTES)
    with about(path.name):
        read = _workbook if data.startswith(_WORKBOOK_STARTS) else partial(_text, languages)
        sheets = [sheet for sheet in read(path.name, data) if sheet.rows] if data else []
        if not sheets:
            raise FormatError("The table is empty. Is it the right file?")
    return sheets


def _text(languages: Sequence[str], name: str, data: bytes) -> list[Sheet]:
    text = decode(data, languages)
    separator = separator_of(text)
    return [Sheet(name, "", _rows(records(text, separator)), separator)]


def _workbook(name: str, data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    from catdesk.formats.office.package import Package

    Package(data)  # Refuses an archive that is damaged, or unpacks past the limits.
    try:
        # openpyxl warns of each feature that it would not write back; nothing is written here.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                # Some programs state a wrong size, and openpyxl would stop there.
                sheet.reset_dimensions()  # type: ignore[union-attr,attr-defined,unused-ignore]
                values = sheet.iter_rows(values_only=True)
                sheets.append(Sheet(name, sheet.title, _rows(_as_text(values))))
            return sheets
    except FormatError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook
        raise FormatError(
            "It is not an Excel workbook, or it is damaged. Save it again as .xlsx or .csv."
        ) from error


def _as_text(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    for line, values in enumerate(rows, 1):
        yield line, ["" if value is None else _cell(value) for value in values]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return StoredNumber(repr(value).removesuffix(".0"))
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))


def _rows(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    seen = 0
    for line, cells in numbered:
        seen += len(cells)
        if line > MAX_ROWS or seen > MAX_CELLS:
            raise FormatError(
                f"It has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells, the most that "
                "catdesk reads. Split it into smaller files."
            )
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip() for cell in cells):
            rows.append(Row(line, tuple(cells)))
    return rows
