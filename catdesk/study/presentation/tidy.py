"""A tidy table: one row an observation, one column a variable, each column explained."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

Value = str | int | float | bool | datetime | None
"""None is a missing value, and is written as an empty cell."""


class Dtype(StrEnum):
    """The type of a column's values."""

    LABEL = "label"
    """A code or category that the evaluator or catdesk chose."""
    NAME = "name"
    """A label that may give away a client or a person, such as a text's. For publication it is
    replaced by a number, the same in all columns of the same name."""
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    TEXT = "text"
    """Anything quoted from a document or typed by a person. Not exported for publication."""
    DATE = "date and time"
    """Not exported for publication."""


@dataclass(frozen=True, slots=True)
class Column:
    """A variable of a tidy table, as the data dictionary explains it."""

    name: str
    """In snake_case, with the unit where there is one."""
    kind: Dtype
    meaning: str


@dataclass(frozen=True, slots=True)
class TidyTable:
    """A table for analysts, whose rows are made on demand."""

    name: str
    """Of the file and the sheet: snake_case, at most 25 characters."""
    meaning: str
    """What one row is."""
    columns: tuple[Column, ...]
    rows: Callable[[], Iterable[Sequence[Value]]]
    """Called once for each file written, so that millions of rows need never be in memory."""


def instant(time_ms: int) -> datetime:
    """The value of a date column, from the log's milliseconds since 1970."""
    return datetime.fromtimestamp(time_ms / 1000, UTC)
