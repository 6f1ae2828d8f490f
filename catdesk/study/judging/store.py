"""The judgements file. It lies beside a project or trial, or stands alone with its own texts."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catdesk.database import FileKind, changing, copy_database, creating, empty_database, opened

SUFFIX = ".judgements"

# Whatever quotes a translator's text has a translator column, by which withdrawal erases it.
_FIRST = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE translations (
    segment TEXT NOT NULL, source TEXT NOT NULL, text TEXT NOT NULL, machine TEXT,
    translator TEXT NOT NULL, condition TEXT NOT NULL, seconds REAL
);
CREATE TABLE terms (source TEXT NOT NULL, target TEXT NOT NULL, PRIMARY KEY (source, target));
CREATE TABLE categories (
    taxonomy TEXT NOT NULL, id TEXT NOT NULL, code TEXT NOT NULL, name TEXT NOT NULL,
    "group" TEXT NOT NULL, explanation TEXT NOT NULL, example TEXT NOT NULL, rules TEXT NOT NULL,
    PRIMARY KEY (taxonomy, id)
);
CREATE TABLE labels (
    analyst INTEGER NOT NULL, taxonomy TEXT NOT NULL, pair TEXT NOT NULL, operations TEXT NOT NULL,
    translator TEXT NOT NULL, category TEXT, impact TEXT, dictionary_fix INTEGER,
    note TEXT NOT NULL, proposed TEXT,
    PRIMARY KEY (analyst, taxonomy, pair, operations)
);
CREATE TABLE versions (name TEXT PRIMARY KEY, origin TEXT NOT NULL);
CREATE TABLE outputs (
    version TEXT NOT NULL REFERENCES versions ON DELETE CASCADE, pair TEXT NOT NULL,
    translator TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (version, pair)
);
CREATE TABLE verdicts (
    version TEXT NOT NULL, pair TEXT NOT NULL, earlier INTEGER NOT NULL, operation TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (version, pair, earlier, operation),
    FOREIGN KEY (version, pair) REFERENCES outputs ON DELETE CASCADE
);
CREATE TABLE new_errors (
    version TEXT NOT NULL, pair TEXT NOT NULL, operation TEXT NOT NULL, taxonomy TEXT NOT NULL,
    category TEXT, impact TEXT,
    PRIMARY KEY (version, pair, operation, taxonomy),
    FOREIGN KEY (version, pair) REFERENCES outputs ON DELETE CASCADE
);
CREATE TABLE items (
    id INTEGER PRIMARY KEY, segment TEXT NOT NULL, source TEXT NOT NULL, text TEXT NOT NULL,
    translator TEXT NOT NULL, condition TEXT NOT NULL
);
CREATE TABLE raters (code TEXT PRIMARY KEY, translator TEXT NOT NULL, changed INTEGER);
CREATE TABLE assignments (
    rater TEXT NOT NULL REFERENCES raters ON DELETE CASCADE, position INTEGER NOT NULL,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (rater, position)
);
CREATE TABLE scores (
    rater TEXT NOT NULL, position INTEGER NOT NULL, scale TEXT NOT NULL, score INTEGER NOT NULL,
    PRIMARY KEY (rater, position, scale),
    FOREIGN KEY (rater, position) REFERENCES assignments ON DELETE CASCADE
);
CREATE TABLE copies (path TEXT PRIMARY KEY);
"""
KIND = FileKind("judgements file", b"cdJG", ((_FIRST,),))


@dataclass(frozen=True, slots=True)
class Judgements:
    """The file is made by the first change, so that looking and reporting leave none behind."""

    path: Path

    @staticmethod
    def beside(study: Path) -> "Judgements":
        return Judgements(study.with_name(study.name + SUFFIX))

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        if self.path.exists():
            with opened(self.path, KIND) as db:
                yield db
        else:
            with closing(empty_database(KIND)) as db:
                yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the block ends."""
        if self.path.exists():
            with changing(self.path, KIND) as db:
                yield db
        else:
            with creating(self.path, KIND) as db:
                yield db

    def follow(self, study: Path) -> None:
        """Give a copy of the project these judgements, unless that name has some already."""
        copy = Judgements.beside(study).path
        if self.path.exists() and not copy.exists():
            with self.reading() as db:
                copy_database(db, copy)

    def setting(self, name: str, default: Any = None) -> Any:
        with self.reading() as db:
            return read_setting(db, name, default)


def read_setting(db: sqlite3.Connection, name: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return json.loads(row[0]) if row else default


def write_settings(db: sqlite3.Connection, **values: object) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO settings VALUES (?, ?)",
        [(name, json.dumps(value, ensure_ascii=False)) for name, value in values.items()],
    )


def remember_copy(db: sqlite3.Connection, path: Path) -> None:
    """Note a file that went out or came back, so that a withdrawal can reach into it."""
    db.execute("INSERT OR IGNORE INTO copies VALUES (?)", [str(path.resolve())])
