"""Finding the header row, under any title, by the names of the columns that are wanted."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from catdesk.errors import CatdeskError
from catdesk.formats.tables.sheet import Row, Sheet

HEADER_WITHIN = 50
"""How many rows that hold something are searched for the header."""


@dataclass(frozen=True, slots=True)
class Columns:
    """The wanted columns of a table, found by their headings."""

    sheet: Sheet
    header: Row
    positions: Mapping[str, int]
    """Of each wanted column that is there, by the name under which it was asked for."""
    rows: list[Row]
    """Those below the header with something in a wanted column, but for repeats of the header."""

    def __contains__(self, name: str) -> bool:
        return name in self.positions

    def text(self, row: Row, name: str) -> str:
        """The cell without outer spaces; empty if an optional column is not there."""
        return row.cell(self.positions.get(name))


def header_key(name: str) -> str:
    """What is left of a column's name without case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def find_columns(
    sheets: Sequence[Sheet],
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Iterable[str]] | None = None,
) -> Columns:
    """The first table with all the required columns.

    `aliases` gives other names for a column; they are tried in order, before its own name.
    """
    names = {name: [*(aliases or {}).get(name, ()), name] for name in (*required, *optional)}
    nearest = (-1, 0), sheets[0], sheets[0].rows[0], list(required)
    for sheet in sheets:
        for index, row in enumerate(sheet.rows[:HEADER_WITHIN]):
            found = _matches(row, names)
            missing = [name for name in required if name not in found]
            if not missing:
                return _columns(sheet, index, found)
            if (nearness := (len(found), len(row.cells))) > nearest[0]:
                nearest = nearness, sheet, row, missing
    _, sheet, row, missing = nearest
    wanted = ", ".join(f"“{names[name][0]}”" for name in missing)
    present = ", ".join(cell.strip()[:30] for cell in row.cells[:30] if cell.strip())
    raise CatdeskError(
        f"{sheet.place(row)}: the header has no column named {wanted}; it has {present}. "
        "Name the columns in a row above the data."
    )


def _matches(row: Row, names: Mapping[str, list[str]]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(row.cells):
        columns.setdefault(header_key(cell), []).append(column)
    found = {}
    for name, spellings in names.items():
        if key := next((key for key in map(header_key, spellings) if key in columns), None):
            found[name] = columns[key]
    return found


def _columns(sheet: Sheet, index: int, found: Mapping[str, list[int]]) -> Columns:
    header = sheet.rows[index]
    for columns in found.values():
        if len(columns) > 1:
            raise CatdeskError(
                f"{sheet.place(header)}: two columns are named “{header.cell(columns[0])}”. "
                "Rename or delete one."
            )
    positions = {name: columns[0] for name, columns in found.items()}
    rows = [
        row
        for row in sheet.rows[index + 1 :]
        if row.cells != header.cells and any(map(row.cell, positions.values()))
    ]
    return Columns(sheet, header, positions, rows)
