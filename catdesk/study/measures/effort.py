"""One pass over a translator's log, which gives the effort spent on each segment and task."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from catdesk.project.events import Cause, Event, Kind
from catdesk.study.data import Deviation, DeviationKind, Rules
from catdesk.study.measures.acceptance import Acceptance
from catdesk.study.measures.keystrokes import KEYED, Keystrokes
from catdesk.study.measures.suggestions import SuggestionTracker
from catdesk.study.measures.timeline import InterruptionLog, Interruptions, Timeline, WorkingTime

_SLOW_SHARE = 1 / 20
# Terms copied from a dictionary add up too, but not to such a share of the translation.
PASTED_SHARE = 0.1
_MOSTLY_PASTED = 0.5


@dataclass(slots=True)
class Effort:
    """What the log says about one segment."""

    time: WorkingTime = field(default_factory=WorkingTime)
    visits: int = 0
    first_visit_ms: int | None = None
    typing: Keystrokes = field(default_factory=Keystrokes)
    typing_logged: bool = True
    """False if keystroke logging was off during any visit, so that `typing` is incomplete."""
    acceptance: Acceptance = field(default_factory=Acceptance)
    delays_ms: list[float] = field(default_factory=list)
    """How long each new suggestion took to appear."""
    outside_pastes: list[int] = field(default_factory=list)
    """The length of each paste from another program."""

    def absorb(self, later: Effort) -> None:
        """Take over the work on another segment, as if it had followed this one's."""
        self.typing.absorb(later.typing, self.time.ms)
        self.time.absorb(later.time)
        self.visits += later.visits
        if self.first_visit_ms is None:
            self.first_visit_ms = later.first_visit_ms
        self.typing_logged &= later.typing_logged
        self.acceptance.absorb(later.acceptance)
        self.delays_ms += later.delays_ms
        self.outside_pastes += later.outside_pastes


@dataclass(frozen=True, slots=True)
class Efforts:
    """One translator's effort by segment, and working time by task."""

    segments: dict[int, Effort]
    tasks: dict[int, WorkingTime]
    """This and the next are empty outside a trial."""
    interruptions: dict[int, Interruptions]


def measure_log(events: Iterable[Event], *, trial: bool) -> Efforts:
    timeline, stops = Timeline(trial=trial), InterruptionLog()
    segments: dict[int, Effort] = defaultdict(Effort)
    tasks: dict[int, WorkingTime] = defaultdict(WorkingTime)
    trackers: dict[int, SuggestionTracker] = {}
    for event in events:
        stops.feed(event)
        if time_slice := timeline.advance(event):
            if time_slice.segment is not None:
                segments[time_slice.segment].time.add(time_slice)
            if time_slice.task is not None:
                tasks[time_slice.task].add(time_slice)
        number = event.segment
        if number is None:
            continue
        effort = segments[number]
        if number not in trackers:
            trackers[number] = SuggestionTracker(effort.acceptance.add)
        trackers[number].feed(event)
        # What a search and replace or a repetition does to other segments is nobody's typing.
        if number == timeline.segment:
            _note(effort, event)
    for segment in trackers.values():
        segment.finish()
    return Efforts(dict(segments), dict(tasks), dict(stops.tasks))


def _note(effort: Effort, event: Event) -> None:
    if event.kind is Kind.EDIT:
        if event.cause in KEYED and not event.data.get("suggested"):
            effort.typing.add(event, effort.time.ms)
        if event.cause is Cause.PASTED and event.data.get("outside"):
            effort.outside_pastes.append(event.inserted)
    elif event.kind is Kind.SUGGEST:
        if (delay := event.data.get("delay_ms")) is not None:
            effort.delays_ms.append(delay)
    elif event.kind is Kind.CURSOR:
        effort.typing.cursor_moves += 1
    elif event.kind is Kind.ENTER:
        effort.visits += 1
        effort.typing_logged &= event.text is not None
        if effort.first_visit_ms is None:
            effort.first_visit_ms = event.time_ms


def deviations_in(
    efforts: Sequence[Effort], characters: int, rules: Rules
) -> tuple[Deviation, ...]:
    """Given the efforts on all of a task's segments, and the length of its translation."""
    found = []
    delays = [delay for effort in efforts for delay in effort.delays_ms]
    slow = sum(delay > rules.slow_suggestion_ms for delay in delays)
    if slow > _SLOW_SHARE * len(delays):
        detail = (
            f"{slow:,} of {len(delays):,} suggestions took over {rules.slow_suggestion_ms:,} ms "
            "to appear."
        )
        found.append(Deviation(DeviationKind.SLOW_SUGGESTIONS, detail))
    pastes = [length for effort in efforts for length in effort.outside_pastes]
    limit, pasted = rules.large_paste_characters, sum(pastes)
    in_pieces = pasted >= characters * (PASTED_SHARE if pasted >= limit else _MOSTLY_PASTED)
    if pastes and (max(pastes) >= limit or in_pieces):
        times = "once" if len(pastes) == 1 else f"{len(pastes):,} times"
        detail = f"Text was pasted from another program {times}, {pasted:,} characters in all."
        found.append(Deviation(DeviationKind.LARGE_PASTE, detail))
    return tuple(found)
