"""What became of each suggested word."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, repeat

from catdesk.project.events import Cause, Event, Kind
from catdesk.text.words import ends_in_word


class WordOutcome(StrEnum):
    """What became of a suggested word."""

    ACCEPTED = "accepted by key"
    TYPED_THROUGH = "typed through"
    REJECTED = "rejected"
    DISMISSED = "dismissed"
    NEVER_REACHED = "never reached"


_OUTCOMES = {
    Kind.ACCEPT: WordOutcome.ACCEPTED,
    Kind.TYPE_THROUGH: WordOutcome.TYPED_THROUGH,
    Kind.REJECT: WordOutcome.REJECTED,
    Kind.DISMISS: WordOutcome.DISMISSED,
}


@dataclass(slots=True)
class ShownWord:
    """A suggested word that was on screen, with what became of it."""

    event: Event
    """The one that settled it; for a word never reached, the one that showed it."""
    text: str
    outcome: WordOutcome
    mid_word: bool
    score: float | None
    confidence: float | None
    level: str | None
    survived: bool | None = None
    """For a word accepted by key, whether it stood unchanged when the segment was last confirmed;
    None if it never was."""


class SuggestionTracker:
    """Hands one segment's suggested words to `settled`; those accepted by key, at `finish`."""

    def __init__(self, settled: Callable[[ShownWord], None]) -> None:
        self._settled = settled
        self._accepted: list[ShownWord] = []
        self._on_show: deque[ShownWord] = deque()
        self._target = ""
        self._arriving: list[tuple[int, ShownWord]] = []
        self._intact: list[tuple[int, str, ShownWord]] = []
        self._edited: list[ShownWord] = []

    def feed(self, event: Event) -> None:
        kind = event.kind
        # An accepted word is followed only once the edit that wrote it is behind us.
        if self._arriving and kind is not Kind.ACCEPT and event.cause is not Cause.ACCEPTED:
            self._place_arrivals()
        if kind is Kind.EDIT:
            self._edit(event)
        elif kind is Kind.SUGGEST:
            self._show(event)
        elif kind in _OUTCOMES:
            self._settle(event)
        elif kind is Kind.ENTER and event.text is not None:
            self._target = event.text.coded
        elif kind is Kind.CONFIRM:
            self._judge_survival()
        elif kind is Kind.LEAVE:
            self._withdraw()

    def finish(self) -> None:
        self._withdraw()
        for word in self._accepted:
            self._settled(word)

    def _withdraw(self) -> None:
        while self._on_show:
            self._settled(self._on_show.popleft())

    def _show(self, event: Event) -> None:
        data = event.data
        if not data.get("continues"):
            self._withdraw()
        mid_word = bool(data.get("mid_word")) and not data.get("continues")
        figures = (
            chain(data.get(key) or (), repeat(None)) for key in ("scores", "confidence", "levels")
        )
        for text, score, confidence, level in zip(event.words, *figures, strict=False):
            self._on_show.append(
                ShownWord(
                    event, text, WordOutcome.NEVER_REACHED, mid_word, score, confidence, level
                )
            )
            mid_word = False

    def _settle(self, event: Event) -> None:
        if self._on_show:
            self._on_show.popleft()
        outcome, mid_word = _OUTCOMES[event.kind], bool(event.data.get("mid_word"))
        score, confidence, level = map(event.data.get, ("score", "confidence", "level"))
        word = ShownWord(event, _coded(event), outcome, mid_word, score, confidence, level)
        if event.kind is Kind.ACCEPT:
            self._accepted.append(word)
            self._arriving.append((event.position or 0, word))
        else:
            self._settled(word)

    def _place_arrivals(self) -> None:
        for position, word in self._arriving:
            core = word.text.lstrip()
            self._intact.append((position + len(word.text) - len(core), core, word))
        self._arriving.clear()

    def _edit(self, event: Event) -> None:
        start = event.position or 0
        end = start + event.removed
        appends = start >= len(self._target)
        self._target = self._target[:start] + _coded(event) + self._target[end:]
        if appends:
            return
        intact = []
        for position, core, word in self._intact:
            if end <= position:
                intact.append((position + event.inserted - event.removed, core, word))
            elif start >= position + len(core):
                intact.append((position, core, word))
            else:
                self._edited.append(word)
        self._intact = intact

    def _judge_survival(self) -> None:
        for word in self._edited:
            word.survived = False
        self._edited.clear()
        target = self._target
        for position, core, word in self._intact:
            end = position + len(core)
            grown = ends_in_word(core) and (
                ends_in_word(target[end : end + 1])
                or (not word.mid_word and ends_in_word(target[position - 1 : position]))
            )
            word.survived = target[position:end] == core and not grown


def shown_words(events: Iterable[Event]) -> Iterator[ShownWord]:
    """Every suggested word in one translator's events; those accepted by key come last."""
    settled: list[ShownWord] = []
    trackers: dict[int, SuggestionTracker] = defaultdict(lambda: SuggestionTracker(settled.append))
    for event in events:
        if event.segment is not None:
            trackers[event.segment].feed(event)
            yield from settled
            settled.clear()
    for segment in trackers.values():
        segment.finish()
    yield from settled


def _coded(event: Event) -> str:
    return event.text.coded if event.text else ""
