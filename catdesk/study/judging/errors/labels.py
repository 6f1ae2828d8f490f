"""Corrections, and what an analyst has said about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from catdesk.stored import from_plain, stored, to_json
from catdesk.study.data import grouped
from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.operations.alignment import Operation
from catdesk.study.store import Tables


class Impact(StrEnum):
    """How grave an error is."""

    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


@stored("category impact dictionary_fix note proposed")
@dataclass(frozen=True, slots=True)
class Label:
    """What an analyst says of one error."""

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
    db: Tables, pairs: Iterable[PostEdit], analyst: int, taxonomy: str
) -> dict[str, list[ErrorEdit]]:
    """Each pair's corrections in reading order, by the pair's id.

    A label whose operations are gone, because the post-edit was changed, is passed over.
    """
    rows = grouped(db.rows("labels", analyst=analyst, taxonomy=taxonomy), lambda row: row["pair"])
    return {pair.id: _corrections(pair, rows.get(pair.id, [])) for pair in pairs}


def write_corrections(
    db: Tables, corrections: Sequence[ErrorEdit], analyst: int, taxonomy: str
) -> None:
    """Replace whatever was said about these corrections' operations."""
    for correction in corrections:
        pair, label = correction.pair, correction.label
        keys = [operation.key for operation in correction.operations]
        owner = {"analyst": analyst, "taxonomy": taxonomy, "pair": pair.id}
        for row in db.rows("labels", **owner):
            if set(keys) & set(row["operations"]):
                db.delete("labels", **owner, operations=to_json(row["operations"]))
        if len(keys) > 1 or label != Label():
            translator = pair.translation.translator
            db.add("labels", [label], **owner, operations=to_json(keys), translator=translator)


def _corrections(pair: PostEdit, rows: list[dict[str, Any]]) -> list[ErrorEdit]:
    owners = {key: number for number, row in enumerate(rows) for key in row["operations"]}
    groups = grouped(pair.alignment.operations, lambda each: owners.get(each.key, each.key))
    return [
        ErrorEdit(pair, tuple(own), from_plain(rows[key] if isinstance(key, int) else {}, Label))
        for key, own in groups.items()
    ]
