"""A glossary file. Any number of projects and programs may use the same one at once."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from catdesk.database import FileKind, changing, creating, damaged, opened
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair

SUFFIX = ".catterms"

_VERSION_1 = """
CREATE TABLE glossary (
    uuid TEXT NOT NULL, source_language TEXT NOT NULL, target_language TEXT NOT NULL
);
CREATE TABLE terms (
    id INTEGER PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, kind TEXT NOT NULL,
    note TEXT NOT NULL, project TEXT, UNIQUE (source, target)
);
"""
GLOSSARY = FileKind("glossary", b"CDgl", ((_VERSION_1,),))

# These serve a project's own table of terms too.
PUT_TERM = """INSERT INTO terms (source, target, kind, note) VALUES (?, ?, ?, ?)
    ON CONFLICT (source, target) DO UPDATE SET kind = excluded.kind, note = excluded.note"""
CORRECT_TERM = """UPDATE OR REPLACE terms SET source = ?, target = ?, kind = ?, note = ?
    WHERE source = ? AND target = ?"""
DELETE_TERM = "DELETE FROM terms WHERE source = ? AND target = ?"


class GlossaryFile:
    """A shared glossary. `terms` are those of the last reading or change."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        if not self.path.exists():
            raise CatdeskError(
                f"The glossary {self.path} cannot be found. Put it back, or choose another."
            )
        self._stamp = self._state()
        with opened(self.path, GLOSSARY) as db:
            self.uuid, self.languages = self._identity(db)
            self.terms = read_term_rows(db)

    @staticmethod
    def create(path: Path, languages: LanguagePair) -> "GlossaryFile":
        with creating(path, GLOSSARY) as db:
            db.execute(
                "INSERT INTO glossary (uuid, source_language, target_language) VALUES (?, ?, ?)",
                (uuid.uuid4().hex, languages.source, languages.target),
            )
        return GlossaryFile(path)

    @property
    def is_outdated(self) -> bool:
        """Whether another project has changed the file since `terms` were read."""
        return self._state() != self._stamp

    def add(self, terms: Iterable[Term], project: str | None = None) -> int:
        """How many were new or different. `project` is the UUID of the job that they come from."""
        with self._changing() as db:
            (last,) = db.execute("SELECT ifnull(max(id), 0) FROM terms").fetchone()
            changed = changes_to(read_term_rows(db), terms)
            db.executemany(PUT_TERM, map(term_row, changed))
            db.execute("UPDATE terms SET project = ? WHERE id > ?", (project, last))
        return len(changed)

    def remove(self, terms: Iterable[Term]) -> None:
        self.execute(DELETE_TERM, *(term.pair for term in terms))

    def added_in(self, project: str) -> list[Term]:
        with opened(self.path, GLOSSARY) as db:
            return read_term_rows(db, "project = ?", project)

    def execute(self, sql: str, *rows: Sequence[Any]) -> None:
        """Run one of this module's statements, once for each row of values."""
        with self._changing() as db:
            db.executemany(sql, rows)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with changing(self.path, GLOSSARY) as db:
            if self._identity(db)[0] != self.uuid:
                raise CatdeskError(
                    f"{self.path.name} has been replaced by another glossary. Attach it again."
                )
            yield db
            terms = read_term_rows(db)
        self.terms, self._stamp = terms, self._state()

    def _identity(self, db: sqlite3.Connection) -> tuple[str, LanguagePair]:
        row = db.execute("SELECT uuid, source_language, target_language FROM glossary").fetchone()
        if row is None:
            raise damaged(self.path)
        return row[0], LanguagePair(row[1], row[2])

    def _state(self) -> object:
        try:
            state = self.path.stat()
        except OSError:
            return None
        return state.st_ino, state.st_size, state.st_mtime_ns


def read_term_rows(db: sqlite3.Connection, condition: str = "1", *values: object) -> list[Term]:
    query = f"SELECT source, target, kind, note FROM terms WHERE {condition} ORDER BY id"
    rows = db.execute(query, values)
    return [Term(source, target, TermKind(kind), note) for source, target, kind, note in rows]


def term_row(term: Term) -> tuple[str, str, str, str]:
    return term.source, term.target, term.kind.value, term.note


def changes_to(present: Iterable[Term], added: Iterable[Term]) -> list[Term]:
    """The added terms that are new or different. A pair keeps its note unless given one."""
    entries = {term.pair: term for term in present}
    changed = {}
    for term in added:
        old = entries.get(term.pair)
        new = replace(term, note=old.note) if old and not term.note else term
        if new != old:
            entries[term.pair] = changed[term.pair] = new
    return list(changed.values())
