"""Entries as rows of the memory file."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any

import regex

from catdesk.formats.tmx.unit import Context, NativeCode, TranslationUnit
from catdesk.memory.entry import Entry, EntryStore, fits
from catdesk.memory.similarity import SIGN, Wording, numbers_in_order
from catdesk.text.languages import is_other_region
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.words import BREAK_HINTS, without_hints

SELECT = """SELECT id, source, target, previous_source, next_source, origin, author, changed, note,
    codes, segment, target_language FROM entries"""
SKETCH_ENCODING = "utf-16-le"

_INDEX = "INSERT INTO concordance (rowid, text) VALUES (?, ?)"
# An index without content of its own must be told the very text that it was given.
_UNINDEX = "INSERT INTO concordance (concordance, rowid, text) VALUES ('delete', ?, ?)"
_INDEXED_OTHERWISE = regex.compile(rf"{SIGN}|[{{{BREAK_HINTS}]|[-–]\d")


def text_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big", signed=True)


def to_entry(memory: EntryStore, row: tuple[Any, ...]) -> Entry:
    entry_id, source, target, previous, following, origin, author, changed, note = row[:9]
    codes, segment, language = row[9:]
    ours, theirs = map(_codes, json.loads(codes)) if codes else ({}, {})
    texts = (Text(source), Text(target), Context(previous, following))
    unit = TranslationUnit(*texts, origin, author, changed, note, ours, theirs, language)
    return Entry(memory, entry_id, unit, segment or "")


def insert(connection: sqlite3.Connection, units: Iterable[tuple[str, TranslationUnit]]) -> int:
    """Add (segment, unit) pairs, and return how many. An imported unit has no segment, and is
    left out if the memory already has it."""
    texts = [
        (entry_id, searched_text(unit.source.coded, unit.target.coded))
        for segment, unit in units
        if fits(unit) and (entry_id := _insert_entry(connection, unit, segment))
    ]
    # FTS5 writes out its buffer whenever another statement comes between two of its own.
    connection.executemany(_INDEX, texts)
    return len(texts)


def delete(connection: sqlite3.Connection, condition: str, *values: object) -> int:
    """Delete the entries that meet an SQL condition, and return their number."""
    query = f"SELECT id, source, target FROM entries WHERE {condition}"
    rows = connection.execute(query, values).fetchall()
    for entry_id, source, target in rows:
        connection.execute(_UNINDEX, (entry_id, searched_text(source, target)))
        connection.execute("DELETE FROM entries WHERE id = ?", (entry_id,))
    return len(rows)


def searched_text(coded_source: str, coded_target: str) -> str:
    return without_hints(Text(f"{coded_source}\n{coded_target}").plain)


def index_again(connection: sqlite3.Connection) -> None:
    """For version 2, in which signs are words, and markup and soft hyphens do not count."""
    changed = [
        row
        for row in connection.execute("SELECT id, source, target FROM entries")
        if _INDEXED_OTHERWISE.search(row[1]) or without_hints(row[2]) != row[2]
    ]
    for entry_id, source, target in changed:
        wording = Wording.of(Text(source))
        connection.execute(
            "UPDATE entries SET sketch = ?, source_hash = ? WHERE id = ?",
            (wording.sketch.encode(SKETCH_ENCODING), text_hash(wording.exact), entry_id),
        )
        indexed = Text(f"{source}\n{target}").plain
        if indexed != (text := searched_text(source, target)):
            connection.execute(_UNINDEX, (entry_id, indexed))
            connection.execute(_INDEX, (entry_id, text))


def _insert_entry(
    connection: sqlite3.Connection, unit: TranslationUnit, segment: str
) -> int | None:
    wording = Wording.of(unit.source)
    numbers = numbers_in_order(unit.source, unit.target)
    target = unit.target.renumbered(numbers) if numbers else unit.target
    hashes = (
        text_hash(wording.exact),
        text_hash(f"{target.coded}\0{unit.context.previous}\0{unit.context.next}"),
    )
    if not segment and _is_known(connection, hashes, unit.target_language):
        return None
    codes = [_listed(unit.source_codes), _listed(unit.target_codes)]
    return connection.execute(
        """INSERT INTO entries (sketch, source_hash, unit_hash, source, target, previous_source,
            next_source, origin, author, changed, note, codes, segment, target_language)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            wording.sketch.encode(SKETCH_ENCODING),
            *hashes,
            unit.source.coded,
            unit.target.coded,
            unit.context.previous,
            unit.context.next,
            unit.origin,
            unit.author,
            unit.changed,
            unit.note,
            json.dumps(codes, ensure_ascii=False) if any(codes) else None,
            segment or None,
            unit.target_language,
        ),
    ).lastrowid


def _is_known(connection: sqlite3.Connection, hashes: tuple[int, int], language: str) -> bool:
    """An entry that was stored without its language gets it now."""
    query = "SELECT id, target_language FROM entries WHERE source_hash = ? AND unit_hash = ?"
    for entry_id, stored in connection.execute(query, hashes).fetchall():
        if language and not stored:
            update = "UPDATE entries SET target_language = ? WHERE id = ?"
            connection.execute(update, (language, entry_id))
        if not is_other_region(stored, language):
            return True
    return False


def _listed(codes: Mapping[Tag, NativeCode]) -> list[list[int | str]]:
    return [
        [tag.number, tag.kind, code.content, code.type, code.position]
        for tag, code in codes.items()
    ]


def _codes(listed: list[list[Any]]) -> dict[Tag, NativeCode]:
    return {Tag(number, TagKind(kind)): NativeCode(*code) for number, kind, *code in listed}
