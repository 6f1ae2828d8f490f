"""Which of the time between one translator's events is working time, and whose."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from catdesk.project.events import Event, Kind

LONG_GAP_MS = 5 * 60 * 1000

_STRUCTURAL = frozenset(
    (Kind.OPEN, Kind.CLOSE, Kind.SLEEP, Kind.WAKE, Kind.PAUSE, Kind.RESUME, Kind.FOCUS, Kind.BLUR,
     Kind.TASK_START, Kind.TASK_FINISH, Kind.ENTER, Kind.LEAVE)
)  # fmt: skip


class TimeSlice(NamedTuple):
    """The time between two events, while the clock ran."""

    start_ms: int
    end_ms: int
    segment: int | None
    task: int | None
    focused: bool
    counted_ms: int
    """Zero for a long gap in an ordinary project, which is a break."""


class Timeline:
    """The working clock, fed every event in order. In a trial it runs from a task's start to its
    finish; in an ordinary project, while a segment is being visited."""

    def __init__(self, *, trial: bool) -> None:
        self._trial = trial
        self._sitting = ""
        self._last_ms = 0
        self._unfinished: set[int | None] = set()
        self._start_sitting()

    @property
    def running(self) -> bool:
        busy = self.task if self._trial else self.segment
        return busy is not None and not (self._paused or self._asleep)

    def advance(self, event: Event) -> TimeSlice | None:
        """The time that has passed before this event, if the clock was running."""
        time_slice = None
        if event.sitting != self._sitting:
            self._sitting = event.sitting
            self._start_sitting()
        elif event.time_ms > self._last_ms and self.running:
            length = event.time_ms - self._last_ms
            counted = length if self._trial or length <= LONG_GAP_MS else 0
            time_slice = TimeSlice(
                self._last_ms, event.time_ms, self.segment, self.task, self._focused, counted
            )
        self._last_ms = event.time_ms
        if event.kind in _STRUCTURAL:
            self._follow(event)
        return time_slice

    def _start_sitting(self) -> None:
        self.segment: int | None = None
        self.task: int | None = None
        self._paused = self._asleep = False
        self._focused = True

    def _follow(self, event: Event) -> None:
        match event.kind:
            case Kind.CLOSE:
                self._start_sitting()
            case Kind.SLEEP | Kind.WAKE:
                self._asleep = event.kind is Kind.SLEEP
            case Kind.PAUSE | Kind.RESUME:
                self._paused = event.kind is Kind.PAUSE
            case Kind.FOCUS | Kind.BLUR:
                self._focused = event.kind is Kind.FOCUS
            case Kind.ENTER:
                self.segment = event.segment
            case Kind.LEAVE:
                self.segment = None
            case Kind.TASK_START:
                self._unfinished.add(event.task)
                self._paused = False
            case Kind.TASK_FINISH:
                self._unfinished.discard(event.task)
                self.task = None
        # After a crash or on another day, a task goes on only once the translator is back in it.
        resumes = event.kind in (Kind.TASK_START, Kind.RESUME, Kind.ENTER)
        if resumes and event.task in self._unfinished:
            self.task = event.task


@dataclass(slots=True)
class WorkingTime:
    """The working time of a segment or a task."""

    ms: int = 0
    long_gap_ms: int = 0
    """Part of `ms` in a trial; in an ordinary project these are breaks, and are not."""
    unfocused_ms: int = 0
    spans: list[tuple[int, int]] = field(default_factory=list)
    """When the counted time was, with spans that touch joined."""

    def add(self, time_slice: TimeSlice) -> None:
        start, end, _, _, focused, counted = time_slice
        if end - start > LONG_GAP_MS:
            self.long_gap_ms += end - start
        if not counted:
            return
        self.ms += counted
        if not focused:
            self.unfocused_ms += counted
        if self.spans and self.spans[-1][1] == start:
            start = self.spans.pop()[0]
        self.spans.append((start, end))

    def absorb(self, other: "WorkingTime") -> None:
        self.ms += other.ms
        self.long_gap_ms += other.long_gap_ms
        self.unfocused_ms += other.unfocused_ms
        self.spans += other.spans


@dataclass(slots=True)
class Interruptions:
    """How often a task's clock was stopped before its end."""

    pauses: int = 0
    paused_ms: int = 0
    """Until the work went on, also if that was on another day."""
    crashes: int = 0


class InterruptionLog:
    """One translator's interruptions by task, fed every event in order."""

    def __init__(self) -> None:
        self.tasks: dict[int, Interruptions] = defaultdict(Interruptions)
        self._task: int | None = None
        self._paused_ms: int | None = None
        self._open = ""
        """The sitting that has not been closed."""

    def feed(self, event: Event) -> None:
        if self._task is not None and self._open not in ("", event.sitting):
            self.tasks[self._task].crashes += 1
        self._open = "" if event.kind is Kind.CLOSE else event.sitting
        if event.kind in (Kind.TASK_START, Kind.TASK_FINISH):
            self._task = event.task if event.kind is Kind.TASK_START else None
            self._paused_ms = None
        elif self._task is None:
            return
        elif event.kind is Kind.PAUSE and self._paused_ms is None:
            self.tasks[self._task].pauses += 1
            self._paused_ms = event.time_ms
        elif event.kind is Kind.RESUME and self._paused_ms is not None:
            self.tasks[self._task].paused_ms += max(event.time_ms - self._paused_ms, 0)
            self._paused_ms = None
