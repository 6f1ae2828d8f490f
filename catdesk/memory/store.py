"""A memory file. Any number of threads and programs may use the same one at once."""

import sqlite3
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from catdesk.database import WAIT_SECONDS, creating, damaged, opened, transaction
from catdesk.errors import CatdeskError
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory import rows
from catdesk.memory.entry import MAX_CHARACTERS, Confirmations, Entry, fits
from catdesk.memory.index import BLOCK_SIZE, SketchIndex
from catdesk.memory.phrase import Phrase
from catdesk.memory.schema import MEMORY
from catdesk.memory.similarity import Wording
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

# Seconds to wait for another writer. A look-up that would wait longer is of no more use.
_READ_WAIT = 2.0
_PAGE = 2000
_FIRST_BATCH = 16
_MAX_EXACT = 2000
_MAX_TRIGRAMS = 40


class Memory:
    """A translation memory. It keeps no connection open, so a moved file is noticed."""

    def __init__(self, path: Path) -> None:
        """Open an existing memory. Its index is loaded by the first look-up."""
        self.path = path.absolute()
        self.uuid = ""
        self.languages: LanguagePair
        with self._reading():
            pass
        self._indexing = threading.Lock()
        self._index = SketchIndex()
        self._indexed_to = 0

    @staticmethod
    def create(path: Path, languages: LanguagePair) -> "Memory":
        """A new, empty memory; or the memory that is already there."""
        if not path.exists():
            with creating(path, MEMORY) as connection:
                connection.execute(
                    "INSERT INTO memory (uuid, source_language, target_language) VALUES (?, ?, ?)",
                    (uuid.uuid4().hex, languages.source, languages.target),
                )
        return Memory(path)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def target_language(self) -> str:
        return self.languages.target

    def count(self) -> int:
        with self._reading() as connection:
            return int(connection.execute("SELECT count(*) FROM entries").fetchone()[0])

    def entries(self) -> Iterator[Entry]:
        """Oldest first. Others can write between pages."""
        last = 0
        while page := self._select("id > ? ORDER BY id LIMIT ?", last, _PAGE):
            yield from page
            last = page[-1].id

    def exact(self, wording: Wording) -> list[Entry]:
        return self._select(
            "source_hash = ? ORDER BY id DESC LIMIT ?", rows.text_hash(wording.exact), _MAX_EXACT
        )

    def alike(self, wording: Wording, minimum: int, effort: int) -> Iterator[tuple[int, Entry]]:
        candidates = self.load_index().candidates(wording.sketch, minimum, effort)
        start, size = 0, _FIRST_BATCH
        while batch := candidates[start : start + size]:
            # Deleted entries stay in the index, and drop out here.
            found = {entry.id: entry for entry in self._by_id([key for _, key in batch])}
            yield from ((percent, found[key]) for percent, key in batch if key in found)
            start, size = start + size, min(2 * size, _PAGE)

    def containing(self, phrase: Phrase) -> Iterator[Entry]:
        trigrams = " ".join(f'"{trigram}"' for trigram in phrase.trigrams[:_MAX_TRIGRAMS])
        indexed = """SELECT id, source, target FROM entries WHERE id IN (SELECT rowid
            FROM concordance(:trigrams) WHERE rowid < :below ORDER BY rowid DESC LIMIT :page)
            ORDER BY id DESC"""
        scan = (
            "SELECT id, source, target FROM entries WHERE id < :below ORDER BY id DESC LIMIT :page"
        )
        values = {"trigrams": trigrams, "below": 1 << 62, "page": _PAGE}
        while True:
            with self._reading() as connection:
                page = connection.execute(indexed if trigrams else scan, values).fetchall()
            if not page:
                return
            values["below"] = page[-1][0]
            found = [key for key, *texts in page if phrase.occurs_in(rows.searched_text(*texts))]
            yield from self._by_id(found) if found else ()

    def add(self, units: Iterable[TranslationUnit]) -> tuple[int, int]:
        """Add all or none. Returns how many were added, and how many were known or too long."""
        added = given = 0
        imported = (("", unit) for unit in units)
        with self._writing() as connection:
            while page := list(islice(imported, _PAGE)):
                added += rows.insert(connection, page)
                given += len(page)
        return added, given - added

    def record(self, confirmations: Confirmations) -> None:
        """Replace the entries of these segments. A busy memory is not waited for long."""
        with self._writing(_READ_WAIT) as connection:
            for segment in confirmations:
                rows.delete(connection, "segment = ?", segment)
            rows.insert(connection, ((key, unit) for key, unit in confirmations.items() if unit))

    def withdraw(self, project_uuid: str) -> None:
        """Delete the entries that a project's segments made."""
        with self._writing() as connection:
            rows.delete(connection, "segment GLOB ?", f"{project_uuid}:*")

    def correct(self, entry: Entry, source: Text, target: Text) -> None:
        """Replace the entry by one with these texts, and a new id."""
        unit = replace(entry.unit, source=source, target=target, changed=now())
        if not fits(unit):
            raise CatdeskError(
                f"An entry needs a source and a target, each of at most {MAX_CHARACTERS:,} "
                "characters. To remove the entry, delete it."
            )
        with self._writing() as connection:
            if not rows.delete(connection, "id = ?", entry.id):
                raise CatdeskError(
                    f"This entry of {self.path.name} was changed or deleted meanwhile. "
                    "Look it up again."
                )
            rows.insert(connection, [(entry.segment, unit)])

    def delete(self, entry: Entry) -> None:
        with self._writing() as connection:
            rows.delete(connection, "id = ?", entry.id)

    def entry(self, entry_id: int) -> Entry:
        found = self._by_id([entry_id])
        if not found:
            raise CatdeskError(
                f"{self.path.name} has no entry {entry_id}. Search for it to see its present id."
            )
        return found[0]

    def _by_id(self, ids: list[int]) -> list[Entry]:
        return self._select(f"id IN ({', '.join('?' * len(ids))}) ORDER BY id DESC", *ids)

    def _select(self, condition: str, *values: object) -> list[Entry]:
        with self._reading() as connection:
            found = connection.execute(f"{rows.SELECT} WHERE {condition}", values).fetchall()
        try:
            return [rows.to_entry(self, row) for row in found]
        except (ValueError, TypeError) as error:
            raise damaged(self.path) from error

    def load_index(self) -> SketchIndex:
        """With the entries that anybody has added since the last look-up."""
        newer = "SELECT id, sketch FROM entries WHERE id > ? ORDER BY id LIMIT ?"
        with self._indexing, self._reading() as connection:
            issued = connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence")
            if issued.fetchone()[0] < self._indexed_to:
                # An older copy has been put in the file's place.
                self._index, self._indexed_to = SketchIndex(), 0
            while page := connection.execute(newer, (self._indexed_to, BLOCK_SIZE)).fetchall():
                try:
                    sketches = [sketch.decode(rows.SKETCH_ENCODING) for _, sketch in page]
                    self._index.add([key for key, _ in page], sketches)
                except (ValueError, AttributeError) as error:
                    raise damaged(self.path) from error
                self._indexed_to = page[-1][0]
            return self._index

    @contextmanager
    def _reading(
        self, wait: float = _READ_WAIT, *, writable: bool = False
    ) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            raise CatdeskError(
                f"The memory {self.path} cannot be found. Put it back, or choose another."
            )
        try:
            with opened(self.path, MEMORY, writable=writable, wait=wait) as connection:
                query = "SELECT uuid, source_language, target_language FROM memory"
                if (row := connection.execute(query).fetchone()) is None:
                    raise damaged(self.path)
                if self.uuid not in ("", row[0]):
                    raise CatdeskError(
                        f"{self.path.name} has been replaced by another memory. Attach it again."
                    )
                self.uuid, self.languages = row[0], LanguagePair(row[1], row[2])
                yield connection
        except sqlite3.DatabaseError as error:
            raise damaged(self.path) from error

    @contextmanager
    def _writing(self, wait: float = WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
        with self._reading(wait, writable=True) as connection:
            # Others can read until the changes outgrow this cache (in KiB), or are committed.
            connection.execute("PRAGMA cache_size = -32000")
            with transaction(connection):
                yield connection


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
