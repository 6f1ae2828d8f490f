"""Keeps the log's account of suggestions: which words were shown, and what became of each."""

from collections import deque
from typing import Any, Protocol

from catdesk.predict.confidence.levels import Level
from catdesk.predict.suggestion import Word
from catdesk.project.events import Kind
from catdesk.text.tagged import Text
from catdesk.text.words import ends_in_word


class EventSink(Protocol):
    """Where events about suggestions go."""

    def now_ms(self) -> int: ...

    def record(self, kind: Kind, position: int, text: Text, data: dict[str, Any]) -> None: ...


class SuggestionLog:
    """Logs each suggested word when it is shown, and again when its outcome is known."""

    def __init__(self, recorder: EventSink | None) -> None:
        self._recorder = recorder
        self._unsettled: deque[tuple[int, Word, bool]] = deque()
        self._asked_ms: int | None = None
        self._after_letter = False

    def restart(self, *, mid_word: bool) -> None:
        """A new suggestion has been asked for, perhaps right after a letter."""
        self._unsettled.clear()
        self._after_letter = mid_word
        self._asked_ms = self._recorder.now_ms() if self._recorder else None

    def show(self, words: tuple[Word, ...], cursor: int) -> None:
        """Record those of the words on show that were not there before."""
        new = words[len(self._unsettled) :]
        if self._recorder is None or not new:
            return
        start = cursor + sum(len(word.text) for word in words[: len(self._unsettled)])
        mid_word = self._asked_ms is not None and self._after_letter
        mid_word = mid_word and ends_in_word(new[0].text[0])
        data: dict[str, Any] = {
            "lengths": [len(word.text) for word in new],
            "scores": [round(word.score, 4) for word in new],
            "confidence": [round(word.confidence, 4) for word in new],
            "levels": [Level.of(word.confidence) for word in new],
            "mid_word": mid_word,
        }
        if self._asked_ms is None:
            data["continues"] = True
        else:
            data["delay_ms"], self._asked_ms = self._recorder.now_ms() - self._asked_ms, None
        self._recorder.record(Kind.SUGGEST, start, Text.join(word.text for word in new), data)
        for word in new:
            self._unsettled.append((start, word, mid_word))
            start, mid_word = start + len(word.text), False

    def shift(self, characters: int) -> None:
        """Tags have been put in before the words on show."""
        self._unsettled = deque((at + characters, word, mid) for at, word, mid in self._unsettled)

    def settle(self, outcome: Kind) -> None:
        """Record what became of the next word, if it was shown."""
        if self._recorder is not None and self._unsettled:
            position, word, mid_word = self._unsettled.popleft()
            data = {
                "score": round(word.score, 4),
                "confidence": round(word.confidence, 4),
                "level": Level.of(word.confidence),
                "mid_word": mid_word,
            }
            self._recorder.record(outcome, position, Text.of(word.text), data)
