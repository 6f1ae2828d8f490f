"""A simulated typist, who produces a known translation in a real session."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, Self

from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Aids, Display, Permission, Policy
from catdesk.editing.session import Session
from catdesk.editing.typing.completion import Completion
from catdesk.formats.units import Unit
from catdesk.memory.glossary.terms import Term
from catdesk.predict.models.store import ModelError
from catdesk.predict.suggestion import Ending, Extent, Request, Suggestion
from catdesk.project.documents import Incoming, add_documents
from catdesk.project.events import Cause, Kind
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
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
    """Characters taken with an accept key."""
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
    """A simulated translator, with a session on a temporary project. Use it in a `with` block."""

    def __init__(self, model: str, languages: LanguagePair) -> None:
        self._resources = resources = ExitStack()
        folder = Path(resources.enter_context(TemporaryDirectory(prefix="catdesk-")))
        project = resources.enter_context(Project.create(folder / "typist.catdesk", languages))
        project.log.keystrokes = False
        aids = Aids(
            learning=False, refitting=False, repetitions=False, typography=False, model=model
        )
        session = Session(project, Policy(aids, Permission(0)), attended=False)
        self.session = resources.enter_context(closing(session))
        self.predictor, self._editor = session.predictor, session.editor
        self._editor.listed = frozenset()  # No other segment is prepared while one is timed.
        self._arrivals: SimpleQueue[tuple[float, Suggestion]] = SimpleQueue()
        session.answered.connect(lambda one: self._arrivals.put((time.perf_counter(), one)))
        self._waiting: dict[str, list[int]] = {}
        self._known: dict[Request, Suggestion] = {}
        self._awaited: Request | None = None

    def __enter__(self) -> Self:
        self.session.start()
        self.session.settle()
        if self.session.model.state is not ModelState.READY:
            self._resources.close()
            raise ModelError(self.session.model.message)
        return self

    def __exit__(self, *_error: object) -> None:
        self._resources.close()

    def learn(self, memories: Sequence[Path] = (), terms: Iterable[Term] = ()) -> None:
        """From now on, learn from these and from what is confirmed."""
        glossary_of(self.session.project).add(terms)
        aids = replace(self.session.policy.aids, learning=True)
        self.session.set_policy(replace(self.session.policy, aids=aids, memories=tuple(memories)))

    def take_up(self, sources: Sequence[str], drafts: Mapping[str, str] | None = None) -> None:
        """Make each a segment. That is done anyway when one is typed, but slowly for many."""
        project, drafts = self.session.project, drafts or {}
        units = [
            (
                Unit(str(line), Text.of(source), whole=True, draft=drafts.get(source, "")),
                [(0, len(source))],
            )
            for line, source in enumerate(sources)
        ]
        add_documents(project, [Incoming(f"{len(project.documents)}.txt", b"", None, units, 0)])
        for source, segment in zip(sources, project.segments[-len(sources) :], strict=True):
            self._waiting.setdefault(source, []).append(segment.id)

    def confirm(self, source: str, target: str) -> None:
        """Confirm a translation, and wait until it has been learned from."""
        self._enter(source, Completion(lambda _request: None))
        self._editor.replace_target(Text.of(target), Cause.TYPED)
        self._editor.confirm()
        del self._waiting[source][0]
        self.session.settle()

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
        for pressed, departed in self._keys(completion, typing, source, reference):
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
                self._offer(typing, answer)
            self.predictor.wait_idle(_left(pressed))
        return typing

    def patient(
        self, source: str, reference: str, display: Display, *, every_key: bool = False
    ) -> TypedSegment:
        """Wait for every answer, so that the outcome does not depend on the machine's speed.

        With `every_key`, take the likely run or all that is shown where that goes further.
        """
        typing = TypedSegment()
        completion = Completion(self._note, typing, display)
        for _ in self._keys(completion, typing, source, reference, every_key):
            while self._awaited:
                self._offer(typing, self.answer(self._awaited))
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

    def _offer(self, typing: TypedSegment, answer: Suggestion) -> None:
        if answer.ending is not Ending.STREAMING:
            self._known[answer.request], self._awaited = answer, None
            typing.answers.append(answer)
        self._editor.offer(answer)

    def _enter(self, source: str, completion: Completion) -> None:
        """The first unconfirmed segment with this source, emptied."""
        self._editor.enter(None)
        self.session.deliver()
        if not self._waiting.get(source):
            self.take_up([source])
        number = self._waiting[source][0]
        self.session.project.set_target(number, Text(), Cause.CUT)
        self._editor.completion = completion
        self._editor.enter(number)

    def _keys(
        self,
        completion: Completion,
        typing: TypedSegment,
        source: str,
        reference: str,
        every_key: bool = False,
    ) -> Iterator[tuple[float, bool]]:
        """Enter the segment and press its keys. After each, yield when, and whether it departed."""
        editor = self._editor
        self._enter(source, completion)
        yield time.perf_counter(), False
        while (cursor := editor.cursor) < len(reference):
            rest, choices = reference[cursor:], completion.alternatives
            typing.shown += sum(len(word.text) for word in choices[1:])
            fitting = (n for n, word in enumerate(choices) if rest.startswith(word.text))
            for _ in range(next(fitting, 0)):
                editor.steer(Completion.step)
                typing.keys += 1
            typing.keys += 1
            words = [word.text for word in completion.shown]
            keys = {len(words): editor.accept_all, completion.likely_run: editor.accept_likely}
            keys = {**(keys if every_key else {}), 1: editor.accept_word}
            right = [n for n in keys if words[:n] and rest.startswith("".join(words[:n]))]
            pressed = time.perf_counter()
            if right:
                keys[max(right)]()
                typing.accepted += editor.cursor - cursor
                yield pressed, False
                continue
            # A word that is hidden may yet be followed, but only what is on show is timed.
            departed = not (words and words[0][0] == rest[0])
            editor.insert(Text.of(rest[0]), Cause.TYPED)
            if departed:
                typing.departures.append(reference[: cursor + 1])
            yield pressed, departed
        editor.enter(None)


def _left(pressed: float) -> float:
    return max(0.0, pressed + KEY_SECONDS - time.perf_counter())
