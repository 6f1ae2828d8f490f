"""What the log holds, and reading it back."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import Any

from catdesk.text.tagged import Text


class Kind(StrEnum):
    """What an event records."""

    OPEN = "open"
    """A sitting starts. After a crash it has no CLOSE, and ends with its last event."""
    CLOSE = "close"
    SLEEP = "sleep"
    WAKE = "wake"
    PAUSE = "pause"
    RESUME = "resume"
    FOCUS = "focus"
    BLUR = "blur"
    TASK_START = "task_start"
    TASK_FINISH = "task_finish"
    ENTER = "enter"
    """`text` is the target as it was found."""
    LEAVE = "leave"
    CONFIRM = "confirm"
    UNCONFIRM = "unconfirm"
    EDIT = "edit"
    """At `position`, `removed_text` gave way to `text`. A paste's data may say `outside`."""
    CURSOR = "cursor"
    """A move that no edit caused, to `position`; with a selection, data has its `anchor`."""
    SUGGEST = "suggest"
    """`text` was shown at `position`. Data: for each word its `lengths`, `scores`, `confidence`
    and `levels`; `mid_word`; `continues` if it adds to the suggestion on show, else `delay_ms`."""
    ACCEPT = "accept"
    """This and the next three settle the next word, `text`, which started at `position`.
    Data: `score`, `confidence`, `level`, `mid_word`. One key may accept several words."""
    TYPE_THROUGH = "type_through"
    REJECT = "reject"
    DISMISS = "dismiss"
    SPLIT = "split"
    """This and the next two: data has the ids of the `retired` and the `added` segments."""
    MERGE = "merge"
    UPDATE = "update"
    MARK = "mark"
    """Data: `locked`, `translatable`."""


class Cause(StrEnum):
    """Why a target changed."""

    TYPED = "typed"
    ACCEPTED = "accepted"
    PASTED = "pasted"
    CUT = "cut"
    UNDONE = "undone"
    REDONE = "redone"
    TAG = "tag"
    SOURCE = "source"
    MACHINE = "machine"
    MEMORY = "memory"
    REPETITION = "repetition"
    GLOSSARY = "glossary"
    SPELLING = "spelling"
    REPLACEMENT = "replacement"
    RESTORED = "restored"
    IMPORTED = "imported"
    REVIEW = "review"
    CARRIED = "carried"
    """Taken over from a segment that was split, merged or revised."""


BY_HAND = frozenset(
    (
        Cause.TYPED,
        Cause.ACCEPTED,
        Cause.PASTED,
        Cause.CUT,
        Cause.TAG,
        Cause.GLOSSARY,
        Cause.SPELLING,
    )
)
"""The small steps of writing a target, which do not each leave a version behind."""


@dataclass(frozen=True, slots=True)
class Event:
    """Positions and lengths count code points, and a tag as one. `data` never holds text."""

    sitting: str
    sequence: int
    time_ms: int
    kind: Kind
    segment: int | None
    task: int | None
    circumstances: int | None
    cause: Cause | None
    position: int | None
    removed: int
    inserted: int
    data: Mapping[str, Any]
    removed_text: Text | None
    text: Text | None

    @property
    def words(self) -> list[str]:
        """A suggestion's words."""
        text = self.text.coded if self.text else ""
        ends = accumulate(self.data.get("lengths", ()), initial=0)
        return [text[start:end] for start, end in pairwise(ends)]


COLUMNS = (
    "sitting, sequence, time_ms, kind, segment, task, circumstances, cause, position, "
    "removed, inserted, data, removed_text, text"
)
_KINDS = {kind.value: kind for kind in Kind}
_CAUSES = {cause.value: cause for cause in Cause}
_NO_DATA: Mapping[str, Any] = {}
_PAGE_IDS = 20_000


def event_from_row(row: Sequence[Any]) -> Event:
    """An event from the values of COLUMNS."""
    return Event(
        row[0],
        row[1],
        row[2],
        _KINDS[row[3]],
        row[4],
        row[5],
        row[6],
        _CAUSES.get(row[7]),
        row[8],
        row[9],
        row[10],
        json.loads(row[11]) if row[11] else _NO_DATA,
        None if row[12] is None else Text(row[12]),
        None if row[13] is None else Text(row[13]),
    )


def read_events(db: sqlite3.Connection, where: str = "TRUE", *values: str) -> Iterator[Event]:
    """Every event in order, read in pages, since an unfinished query would hold up saving."""
    query = f"SELECT {COLUMNS}, id FROM events WHERE {where} AND id > ? ORDER BY id LIMIT 5000"
    last = 0
    while page := db.execute(query, [*values, last]).fetchall():
        last = page[-1][-1]
        yield from map(event_from_row, page)


def verdicts_after(db: sqlite3.Connection, after: int) -> tuple[list[Event], int]:
    """A page of the events that settle a suggested word, and its last id, or else `after`."""
    (newest,) = db.execute("SELECT ifnull(max(id), 0) FROM events").fetchone()
    last = max(after, min(newest, after + _PAGE_IDS))
    query = (
        f"SELECT {COLUMNS} FROM events WHERE id > ? AND id <= ? AND kind IN (?, ?, ?) ORDER BY id"
    )
    rows = db.execute(query, (after, last, Kind.ACCEPT, Kind.TYPE_THROUGH, Kind.REJECT))
    return list(map(event_from_row, rows)), last


def read_circumstances(db: sqlite3.Connection) -> dict[int, dict[str, Any]]:
    rows = db.execute("SELECT id, value FROM circumstances")
    return {key: json.loads(value) for key, value in rows}
