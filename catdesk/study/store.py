"""The tables of trial, judgements and rating files: sqlite-utils on the store's connections."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from catdesk.database import FileKind, changing, opened
from catdesk.stored import from_plain, to_json, to_plain

T = TypeVar("T")

_JSON_COLUMNS = {"value", "paragraphs", "targets", "spell", "record", "history", "spells"}
_JSON_COLUMNS |= {"circumstances", "operations"}


class Tables:
    """The tables of an open file. A row is a dictionary, or a dataclass with stored names."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        # It loads pandas, which the editor must start without.
        from sqlite_utils import Database

        self.connection = connection
        db = Database(connection, execute_plugins=False, recursive_triggers=False)
        self.table, self.query, self.execute = db.table, db.query, db.execute

    def rows(self, name: str, /, **equal: object) -> list[dict[str, Any]]:
        """Those with these values, in the order in which they were added."""
        columns = ", ".join(f'"{column}"' for column in self.table(name).columns_dict)
        rows = list(self.table(name).rows_where(_where(equal), equal, "rowid", columns))
        for row in rows:
            row |= {key: json.loads(row[key]) for key in _JSON_COLUMNS & row.keys() if row[key]}
        return rows

    def load(self, name: str, kind: type[T], /, **equal: object) -> list[T]:
        return [from_plain(row, kind) for row in self.rows(name, **equal)]

    def add(self, name: str, values: Iterable[object] = ({},), /, **shared: object) -> None:
        """A row for each value, with the `shared` columns. It replaces one of the same key."""
        self.table(name).insert_all((to_plain(v) | to_plain(shared) for v in values), replace=True)

    def delete(self, name: str, /, **equal: object) -> None:
        self.table(name).delete_where(_where(equal), equal)

    @property
    def settings(self) -> dict[str, Any]:
        (key,) = self.table("settings").pks
        return {row[key]: row["value"] for row in self.rows("settings")}

    def set(self, **settings: object) -> None:
        (key,) = self.table("settings").pks
        self.add("settings", ({key: name, "value": to_json(v)} for name, v in settings.items()))


@dataclass(eq=False)
class StudyFile:
    """A trial, judgements or rating file. It holds no connection, so any thread may use it."""

    KIND: ClassVar[FileKind]
    path: Path

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        with opened(self.path, self.KIND) as db:
            yield Tables(db)

    @contextmanager
    def writing(self) -> Iterator[Tables]:
        """One transaction, on disk when the block ends."""
        with changing(self.path, self.KIND) as db:
            yield Tables(db)

    @property
    def settings(self) -> dict[str, Any]:
        with self.reading() as db:
            return db.settings

    def compact(self) -> None:
        """Leave no trace of what was deleted."""
        with opened(self.path, self.KIND, writable=True) as db:
            db.execute("VACUUM")


def _where(equal: dict[str, object]) -> str | None:
    return " AND ".join(f'"{column}" = :{column}' for column in equal) or None
