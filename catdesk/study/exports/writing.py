"""Writing tidy tables with their data dictionary, as CSV files and as one workbook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from catdesk.formats.tables.writing import Table, write_csv, write_xlsx
from catdesk.progress import Progress, unwatched
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value

WORKBOOK = "tables.xlsx"
LONGEST_SHEET = 100_000
"""Rows. Beside CSV files, a longer table is left out of the workbook, which is slow to write."""
_ROWS_A_STEP = 5000
_ABOUT = (
    "In every table an empty cell is a missing value. In the CSV files, text that starts with =, "
    "+, - or @ has an apostrophe before it, so that no spreadsheet runs it."
)


def write_tables(
    tables: Sequence[TidyTable],
    folder: Path,
    *,
    csv: bool = True,
    xlsx: bool = True,
    progress: Progress = unwatched,
) -> None:
    """Returns the files written. Progress counts rows, and has no total."""
    counts: Counter[str] = Counter()

    def watched(table: TidyTable) -> Iterator[Sequence[Value]]:
        for row in table.rows():
            counts[table.name] += 1
            if counts[table.name] % _ROWS_A_STEP == 0:
                progress(counts.total(), 0)
            yield row

    tables = [data_dictionary(tables), *tables]
    if csv:
        for table in tables:
            write_csv(folder / f"{table.name}.csv", _header(table), watched(table), for_excel=False)
    if xlsx:
        sheets = [
            Table(table.name, _header(table), watched(table))
            if counts[table.name] <= LONGEST_SHEET
            else Table(table.name, ["note"], [[f"Too long for a sheet: see {table.name}.csv."]])
            for table in tables
        ]
        write_xlsx(folder / WORKBOOK, sheets)


def data_dictionary(tables: Sequence[TidyTable]) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        yield None, None, None, _ABOUT
        for table in tables:
            yield table.name, None, "table", table.meaning
            for column in table.columns:
                yield table.name, column.name, str(column.kind), column.meaning

    columns = (Column(name, Dtype.LABEL, name) for name in ("table", "column", "type", "meaning"))
    return TidyTable("dictionary", "A table or a column.", tuple(columns), rows)


def for_publication(tables: Sequence[TidyTable]) -> list[TidyTable]:
    """Without text and dates, and with each name replaced by the same number in every table."""
    numbers: dict[str, dict[Value, str]] = {}

    def numbered(column: Column, value: Value) -> Value:
        if column.kind is not Dtype.NAME or value in (None, ""):
            return value
        known = numbers.setdefault(column.name, {})
        return known.setdefault(value, f"{column.name}-{len(known) + 1}")

    def published(table: TidyTable) -> TidyTable:
        kept = {
            index: column
            for index, column in enumerate(table.columns)
            if column.kind not in (Dtype.TEXT, Dtype.DATE)
        }

        def rows() -> Iterator[Sequence[Value]]:
            for row in table.rows():
                yield [numbered(column, row[index]) for index, column in kept.items()]

        return replace(table, columns=tuple(kept.values()), rows=rows)

    return [published(table) for table in tables]


def _header(table: TidyTable) -> list[str]:
    return [column.name for column in table.columns]
