"""Writing the event log."""

import json
import uuid
from collections.abc import Mapping
from typing import Any

from catdesk.project.clock import Clock
from catdesk.project.events import COLUMNS, Cause, Kind
from catdesk.project.writer import Writer
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text

_INSERT = f"INSERT INTO events ({COLUMNS}) VALUES ({', '.join('?' * len(COLUMNS.split()))})"
_KEYSTROKE_KINDS = frozenset(
    (
        Kind.EDIT,
        Kind.CURSOR,
        Kind.SUGGEST,
        Kind.ACCEPT,
        Kind.TYPE_THROUGH,
        Kind.REJECT,
        Kind.DISMISS,
    )
)


class EventLog:
    """The events of one sitting."""

    def __init__(self, writer: Writer, clock: Clock, circumstances: Mapping[str, int]) -> None:
        self.sitting = str(uuid.uuid4())
        self.task: int | None = None
        """The trial task that events belong to."""
        self.keystrokes = True
        """When false, only times are kept: no edits, cursor moves, suggestions or text."""
        self._writer = writer
        self._clock = clock
        self._sequence = 0
        self._known = dict(circumstances)
        self._circumstances: dict[str, Any] = {}
        self._circumstances_id: int | None = None

    def set_circumstances(self, **values: Any) -> None:
        """Note settings that hold for the events from now on."""
        self._circumstances |= values
        value = json.dumps(self._circumstances, sort_keys=True)
        if value not in self._known:
            self._known[value] = max(self._known.values(), default=0) + 1
            self._writer.put(
                "INSERT INTO circumstances (id, value) VALUES (?, ?)", (self._known[value], value)
            )
        self._circumstances_id = self._known[value]

    def record(
        self,
        kind: Kind,
        segment: int | None = None,
        *,
        position: int | None = None,
        text: Text | None = None,
        cause: Cause | None = None,
        removed: Text | None = None,
        **data: Any,
    ) -> None:
        if not self.keystrokes:
            if kind in _KEYSTROKE_KINDS:
                return
            text = None
        now = self._clock.now_ms()
        nothing = (None, None, 0, 0, None, None, None)
        for fell_asleep, woke in self._clock.take_naps():
            self._put(fell_asleep, Kind.SLEEP, None, nothing)
            self._put(woke, Kind.WAKE, None, nothing)
            now = max(now, woke)
        details = (
            cause and cause.value,
            position,
            len(removed or ()),
            len(text or ()) if kind is Kind.EDIT else 0,
            json.dumps(data, separators=(",", ":")) if data else None,
            None if removed is None else removed.coded,
            None if text is None else text.coded,
        )
        self._put(now, kind, segment, details)

    def record_edit(self, segment: int, edit: Edit, cause: Cause, **data: Any) -> None:
        data |= {"position": edit.position, "text": edit.inserted, "removed": edit.removed}
        self.record(Kind.EDIT, segment, cause=cause, **data)

    def _put(self, time_ms: int, kind: Kind, segment: int | None, details: tuple[Any, ...]) -> None:
        self._sequence += 1
        head = (self.sitting, self._sequence, time_ms, kind.value, segment, self.task)
        self._writer.put(_INSERT, (*head, self._circumstances_id, *details))
