"""A table as it was read: rows of text that know where they came from."""

from dataclasses import dataclass


class StoredNumber(str):
    """A cell that a workbook stores as a number, so that its point is surely a decimal point."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a table."""

    line: int
    """The line of the file, or the row of the worksheet, from 1."""
    cells: tuple[str, ...]
    """Without the empty cells at the end. A cell's outer spaces are kept here."""

    def cell(self, column: int | None) -> str:
        """The text without outer spaces; empty for no column, or for one past the row's end."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()


@dataclass(frozen=True, slots=True)
class Sheet:
    """A worksheet, or a whole text table."""

    file_name: str
    title: str
    """The worksheet's name; empty for a text file."""
    rows: list[Row]
    """Only those that hold something."""
    separator: str = ""
    """Of a text file."""

    def place(self, row: Row) -> str:
        """How a message names the row: “times.csv, line 4”."""
        if self.title:
            return f"{self.file_name}, sheet “{self.title}”, row {row.line}"
        return f"{self.file_name}, line {row.line}"
