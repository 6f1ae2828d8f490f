"""A segment's log as the states that the translator saw, one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from catdesk.predict.confidence.levels import Level
from catdesk.project.events import Cause, Event, Kind
from catdesk.study.data import Study, StudyKind, StudySegment
from catdesk.study.measures.timeline import Timeline
from catdesk.text.tagged import Text

Offer = tuple[tuple[str, Level | None], ...]
"""The suggested words on show; the first lacks what has been typed of it."""


@dataclass(frozen=True, slots=True)
class Frame:
    """What a segment looked like after one event."""

    ms: int
    """The segment's working time so far."""
    kind: Kind
    cause: Cause | None
    target: Text
    cursor: int
    anchor: int
    offer: Offer


def replay_segment(study: Study, translator: str, segment: StudySegment) -> list[Frame]:
    """Empty if the segment was never entered while keystrokes were logged."""
    frames: list[Frame] = []
    trial = study.origin is StudyKind.TRIAL
    for ms, event in _timed(study.events(translator), segment.id, trial):
        if frames:
            before = replace(frames[-1], ms=ms, kind=event.kind, cause=event.cause)
        elif event.kind is Kind.ENTER and event.text is not None:
            before = Frame(ms, event.kind, None, Text(), 0, 0, ())
        else:
            continue
        if after := _after(before, event):
            frames.append(after)
    return frames


def _timed(events: Iterable[Event], segment: int, trial: bool) -> Iterator[tuple[int, Event]]:
    timeline, ms = Timeline(trial=trial), 0
    for event in events:
        if (time_slice := timeline.advance(event)) and time_slice.segment == segment:
            ms += time_slice.counted_ms
        if event.segment == segment:
            yield ms, event


def _after(frame: Frame, event: Event) -> Frame | None:
    """None for an event that shows nothing."""
    position = event.position or 0
    match event.kind:
        case Kind.ENTER if event.text is not None:
            return replace(frame, target=event.text, cursor=position, anchor=position, offer=())
        case Kind.EDIT:
            inserted = event.text or Text()
            target = frame.target.spliced(position, position + event.removed, inserted)
            follows = event.cause is Cause.ACCEPTED or not event.removed
            offer = _followed(frame.offer, inserted.plain) if follows else ()
            end = position + event.inserted
            return replace(frame, target=target, cursor=end, anchor=end, offer=offer)
        case Kind.CURSOR:
            anchor = event.data.get("anchor", position)
            return replace(frame, cursor=position, anchor=anchor, offer=())
        case Kind.SUGGEST:
            levels = map(Level, event.data.get("levels", ()))
            words = tuple((word, level) for word, level in zip_longest(event.words, levels) if word)
            return replace(
                frame, offer=frame.offer + words if event.data.get("continues") else words
            )
        case Kind.DISMISS | Kind.REJECT if frame.offer:
            return replace(frame, offer=())
        case Kind.CONFIRM | Kind.LEAVE:
            return replace(frame, offer=())
    return None


def _followed(offer: Offer, typed: str) -> Offer:
    if not "".join(word for word, _ in offer).startswith(typed):
        return ()
    left, rest = len(typed), []
    for word, level in offer:
        if word[left:]:
            rest.append((word[left:], level))
        left = max(0, left - len(word))
    return tuple(rest)
