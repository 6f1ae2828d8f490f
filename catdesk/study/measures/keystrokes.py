"""A segment's keystrokes and the pauses between them, on the clock of its own working time."""

from dataclasses import dataclass, field

from catdesk.project.events import BY_HAND, Cause, Event

PAUSE_THRESHOLDS_MS = (300, 1000)

KEYED = BY_HAND | {Cause.UNDONE, Cause.REDONE, Cause.SOURCE}
"""Each edit with one of these causes is one keystroke, however much it changes."""


@dataclass(slots=True)
class Keystrokes:
    """The keystrokes in one segment, and the gaps between them."""

    keystrokes: int = 0
    cursor_moves: int = 0
    inserted: int = 0
    """This and the next count characters."""
    deleted: int = 0
    first_ms: int | None = None
    """The segment's working time before its first keystroke."""
    last_ms: int = 0
    gaps_ms: list[int] = field(default_factory=list)
    """Between keystrokes; only those that reach the lowest threshold."""

    def add(self, edit: Event, working_ms: int) -> None:
        self.keystrokes += 1
        self.inserted += edit.inserted
        self.deleted += edit.removed
        self._strike(working_ms)

    def absorb(self, later: "Keystrokes", offset_ms: int) -> None:
        """Add the typing of a segment whose working time starts at `offset_ms` of this one's."""
        self.keystrokes += later.keystrokes
        self.cursor_moves += later.cursor_moves
        self.inserted += later.inserted
        self.deleted += later.deleted
        if later.first_ms is not None:
            self._strike(offset_ms + later.first_ms)
            self.gaps_ms += later.gaps_ms
            self.last_ms = offset_ms + later.last_ms

    def pauses(self, threshold_ms: int) -> list[int]:
        return [gap for gap in self.gaps_ms if gap >= threshold_ms]

    def _strike(self, working_ms: int) -> None:
        if self.first_ms is None:
            self.first_ms = working_ms
        elif working_ms - self.last_ms >= PAUSE_THRESHOLDS_MS[0]:
            self.gaps_ms.append(working_ms - self.last_ms)
        self.last_ms = working_ms


@dataclass(frozen=True, slots=True)
class Pauses:
    """Pauses at one threshold over some work, and the ratios of those sums."""

    count: int
    seconds: float
    working_seconds: float
    words: float

    @property
    def pause_ratio(self) -> float | None:
        return self.seconds / self.working_seconds if self.working_seconds else None

    @property
    def average_pause_ratio(self) -> float | None:
        if not (self.count and self.working_seconds and self.words):
            return None
        return (self.seconds / self.count) / (self.working_seconds / self.words)

    @property
    def pause_to_word_ratio(self) -> float | None:
        return self.count / self.words if self.words else None
