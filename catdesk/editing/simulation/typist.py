"""A simulated typist, who produces a known translation through the editor's own typing model."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue
from typing import Any, Self

from catdesk.editing.model.predictor import Predictor
from catdesk.editing.model.status import ModelState, ModelStatus
from catdesk.editing.policy import Display
from catdesk.editing.typing.completion import Completion
from catdesk.predict.models.store import ModelError
from catdesk.predict.suggestion import Ending, Extent, Request, Suggestion
from catdesk.project.events import Cause, Kind
from catdesk.text.edits import Edit
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

KEY_SECONDS = 0.15
"""The next key comes when the predictor is idle, or after this long."""


@dataclass(slots=True)
class TypedSegment:
    """The outcome of typing one segment. It is also the log that the typing model writes to."""

    keys: int = 0
    shown: int = 0
    """Characters suggested."""
    accepted: int = 0
    """Characters taken with the accept key."""
    answers: list[Suggestion] = field(default_factory=list)
    """Those that were decoded as far as had been asked."""
    departures: list[str] = field(default_factory=list)
    """The text after each key that departed from the suggestion."""
    first_word_ms: list[float] = field(default_factory=list)
    last_word_ms: list[float] = field(default_factory=list)
    """One for each departure whose answer was not cut short by the next key."""

    def now_ms(self) -> int:
        return 0

    def record(self, kind: Kind, position: int, text: Text, data: dict[str, Any]) -> None:
        self.shown += len(text) * (kind is Kind.SUGGEST)


class Typist:
    """Owns a predictor. Use it in a `with` block."""

    def __init__(self, model: str, languages: LanguagePair) -> None:
        self._arrivals: SimpleQueue[tuple[float, Suggestion]] = SimpleQueue()
        self.predictor = Predictor(lambda one: self._arrivals.put((time.perf_counter(), one)))
        self.predictor.load(model, languages)
        self._known: dict[Request, Suggestion] = {}
        self._awaited: Request | None = None

    def __enter__(self) -> Self:
        self.predictor.wait_idle()
        status: ModelStatus = self.predictor.status
        if status.state is not ModelState.READY:
            self.predictor.close()
            raise ModelError(status.message)
        return self

    def __exit__(self, *_error: object) -> None:
        self.predictor.close()

    def forget(self) -> None:
        """Start on another segment."""
        self._known.clear()

    def timed(self, source: str, reference: str, extent: Extent) -> TypedSegment:
        """Type against the clock, with nothing computed beforehand.

        The typist always waits to see the next word, and with Extent.ALL the whole sentence.
        """
        self.predictor.forget()
        typing = TypedSegment()
        completion = Completion(
            self._ask, typing, Display.COLOURS, extent, self.predictor.anticipate
        )
        for pressed, departed in _keys(completion, typing, source, reference):
            unanswered = departed
            while self._awaited:
                hurried = extent is not Extent.ALL and completion.shown
                try:
                    arrived, answer = self._arrivals.get(
                        timeout=_left(pressed) if hurried else None
                    )
                except Empty:
                    break
                if answer.request is not self._awaited:
                    continue
                if unanswered and (answer.words or answer.ending is not Ending.STREAMING):
                    typing.first_word_ms.append(1000 * (arrived - pressed))
                    unanswered = False
                if departed and answer.ending is not Ending.STREAMING:
                    typing.last_word_ms.append(1000 * (arrived - pressed))
                self._offer(completion, typing, answer)
            self.predictor.wait_idle(_left(pressed))
        return typing

    def patient(self, source: str, reference: str, display: Display) -> TypedSegment:
        """Wait for every answer, so that the outcome does not depend on the machine's speed."""
        typing = TypedSegment()
        completion = Completion(self._note, typing, display)
        for _ in _keys(completion, typing, source, reference):
            while self._awaited:
                self._offer(completion, typing, self.answer(self._awaited))
        return typing

    def answer(self, request: Request) -> Suggestion:
        """The whole answer. The model is not asked twice in one segment."""
        if request not in self._known:
            self.predictor.request(request)
            while (answer := self._arrivals.get()[1]).request is not request or (
                answer.ending is Ending.STREAMING
            ):
                pass
            self.predictor.request(None)
            self._known[request] = answer
        return replace(self._known[request], request=request)

    def _ask(self, request: Request | None) -> None:
        self._note(request)
        self.predictor.request(request)

    def _note(self, request: Request | None) -> None:
        self._awaited = request

    def _offer(self, completion: Completion, typing: TypedSegment, answer: Suggestion) -> None:
        if answer.ending is not Ending.STREAMING:
            self._known[answer.request], self._awaited = answer, None
            typing.answers.append(answer)
        completion.offer(answer)


def _keys(
    completion: Completion, typing: TypedSegment, source: str, reference: str
) -> Iterator[tuple[float, bool]]:
    """Enter the segment and press its keys. After each, yield its time and whether it departed."""
    completion.enter(source, Text(), 0)
    yield time.perf_counter(), False
    while (cursor := completion.cursor) < len(reference):
        choices = completion.alternatives
        typing.shown += sum(len(word.text) for word in choices[1:])
        fitting = (n for n, word in enumerate(choices) if reference.startswith(word.text, cursor))
        for _ in range(next(fitting, 0)):
            completion.step()
            typing.keys += 1
        typing.keys += 1
        pressed, edit = time.perf_counter(), completion.accept_word()
        if edit and reference.startswith(edit.inserted.plain, cursor):
            typing.accepted += len(edit.inserted)
            completion.edited(edit, Cause.ACCEPTED)
            yield pressed, False
            continue
        # A word that is hidden may yet be followed, but only what is on show is timed.
        departed = not (edit and edit.inserted.plain[0] == reference[cursor])
        completion.edited(Edit(cursor, Text(), Text.of(reference[cursor])), Cause.TYPED)
        if departed:
            typing.departures.append(reference[: cursor + 1])
        yield pressed, departed
    completion.leave()


def _left(pressed: float) -> float:
    return max(0.0, pressed + KEY_SECONDS - time.perf_counter())
