"""Corrections, and what an analyst has said about them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.operations.alignment import Operation


class Impact(StrEnum):
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


@dataclass(frozen=True, slots=True)
class Label:
    category: str | None = None
    """A Category's id."""
    impact: Impact | None = None
    dictionary_fix: bool | None = None
    """Whether a dictionary entry could have prevented the error."""
    note: str = ""
    proposed: str | None = None
    """The category that was on offer when the analyst chose, whether or not they took it."""

    @property
    def complete(self) -> bool:
        return bool(self.category and self.impact)


@dataclass(frozen=True, slots=True)
class ErrorEdit:
    """One operation, or several that an analyst joined into one error."""

    pair: PostEdit
    operations: tuple[Operation, ...]
    label: Label = field(default_factory=Label)

    @property
    def id(self) -> str:
        """The segment's number and its first operation's, as in 12.3."""
        first = self.pair.alignment.operations.index(self.operations[0])
        return f"{self.pair.number}.{first + 1}"

    def __str__(self) -> str:
        return self.pair.alignment.describe(self.operations)


def read_corrections(
    db: sqlite3.Connection, pairs: Iterable[PostEdit], analyst: int, taxonomy: str
) -> dict[str, list[ErrorEdit]]:
    """Each pair's corrections in reading order, by the pair's id.

    A label whose operations are gone, because the post-edit was changed, is passed over.
    """
    stored = defaultdict(list)
    for pair_id, keys, category, impact, fix, note, proposed in db.execute(
        "SELECT pair, operations, category, impact, dictionary_fix, note, proposed FROM labels "
        "WHERE analyst = ? AND taxonomy = ? ORDER BY rowid",
        [analyst, taxonomy],
    ):
        fixable = None if fix is None else bool(fix)
        label = Label(category, Impact(impact) if impact else None, fixable, note, proposed)
        stored[pair_id].append((json.loads(keys), label))
    return {pair.id: _grouped(pair, stored.get(pair.id, [])) for pair in pairs}


def write_corrections(
    db: sqlite3.Connection, corrections: Sequence[ErrorEdit], analyst: int, taxonomy: str
) -> None:
    """Replace whatever was said about these corrections' operations."""
    for correction in corrections:
        pair, label = correction.pair, correction.label
        keys = [operation.key for operation in correction.operations]
        owner = [analyst, taxonomy, pair.id]
        rows = db.execute(
            "SELECT rowid, operations FROM labels WHERE analyst = ? AND taxonomy = ? AND pair = ?",
            owner,
        ).fetchall()
        db.executemany(
            "DELETE FROM labels WHERE rowid = ?",
            [[row] for row, theirs in rows if set(keys) & set(json.loads(theirs))],
        )
        if len(keys) > 1 or label != Label():
            db.execute(
                "INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    *owner,
                    json.dumps(keys, ensure_ascii=False),
                    pair.translation.translator,
                    *(label.category, label.impact, label.dictionary_fix),
                    *(label.note, label.proposed),
                ],
            )


def _grouped(pair: PostEdit, stored: list[tuple[list[str], Label]]) -> list[ErrorEdit]:
    owners = {key: number for number, (keys, _) in enumerate(stored) for key in keys}
    groups: dict[int | str, list[Operation]] = defaultdict(list)
    for operation in pair.alignment.operations:
        groups[owners.get(operation.key, operation.key)].append(operation)
    return [
        ErrorEdit(pair, tuple(operations), stored[owner][1] if isinstance(owner, int) else Label())
        for owner, operations in groups.items()
    ]
