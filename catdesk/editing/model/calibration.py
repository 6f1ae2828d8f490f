"""Confidence learns from its user, in the background: a history of outcomes, and refits."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from catdesk.editing.model.status import ModelState
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Permission, Policy
from catdesk.errors import CatdeskError
from catdesk.predict.jobs import Job
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal

if TYPE_CHECKING:
    from catdesk.editing.session import Session
    from catdesk.memory.store import Memory
    from catdesk.predict.confidence.fit import FittedEstimator
    from catdesk.predict.confidence.history import AcceptanceHistory
    from catdesk.predict.confidence.samples import WordSample
    from catdesk.predict.engine import Engine

Pair = tuple[str, str]

REFIT_EVERY = 10
"""Typed segments."""
MAX_SEGMENTS = 200
"""The latest ones are learned from."""
_MEMORY_ENTRIES = 2000
"""The first of each memory, from which evenly spaced ones are taken."""
_SETTING = "confidence"


@dataclass(frozen=True, slots=True)
class Calibrated:
    """The estimator in use."""

    fit: "FittedEstimator"
    start: "FittedEstimator"
    """The model's own, from which each refit starts."""
    revision: str
    typed: int = 0
    """How many typed segments there were at the last refit."""

    @property
    def refitted(self) -> bool:
        return tuple(self.fit.word) != tuple(self.start.word)


@dataclass(slots=True)
class _Refits:
    """What has been learned under one model, scope and set of aids."""

    terms: object
    current: Calibrated | None = None
    work: Future[Calibrated] | None = None
    memories: tuple["Memory", ...] = ()
    """Those that the last refit could draw on."""
    samples: dict[Pair, "WordSample"] = field(default_factory=dict)
    """Belongs to the predictor's thread, like `history`."""
    history: "AcceptanceHistory | None" = None
    recorded: frozenset[Pair] = frozenset()
    """The segments that the history has, or is being given."""


class Calibration(SessionPart):
    """Refits the confidence estimator to the segments that the translator has typed."""

    def __init__(self, session: "Session") -> None:
        self.changed: Signal[()] = Signal()
        """`current` has changed."""
        self._session = session
        self._project = session.project
        self._refits = _Refits(None)
        self._confirmed: dict[int, int] = {}
        """The order in which segments were confirmed in this session."""
        self._confirmations = 0
        session.model_changed.connect(self.follow)
        session.memories.changed.connect(self.follow)
        self.follow()

    @property
    def current(self) -> Calibrated | None:
        """None while there is no model."""
        return self._refits.current

    @property
    def calibrated(self) -> bool:
        return self.current is not None and self.current.fit.calibrated

    @property
    def busy(self) -> bool:
        return self._refits.work is not None

    def follow(self) -> None:
        """Start whatever work is due."""
        session, aids = self._session, self._session.editor.aids
        ready = session.model.state is ModelState.READY
        wanted = (session.model.revision, aids.refitting, aids.learning, session.policy.documents)
        terms = wanted if ready else None
        if terms != self._refits.terms:
            self._begin(terms)
        refits = self._refits
        if refits.work or refits.current is None or not aids.refitting:
            return
        typed, files = self._typed(), session.memories.for_learning.files
        new_memory = files != refits.memories and not self.calibrated
        texts = ((one.source.spaced, one.target.spaced) for one in typed[-MAX_SEGMENTS:])
        latest = list(dict.fromkeys(texts))
        if refits.recorded != set(latest):
            refits.recorded = frozenset(latest)
            self._submit(partial(_record, refits, latest))
        elif new_memory or abs(len(typed) - refits.current.typed) >= REFIT_EVERY:
            refits.memories = files
            own = f"{self._project.uuid}:"
            self._submit(partial(_refit, refits, latest, len(typed), files, own))

    def _take(self, work: Future[Calibrated]) -> None:
        refits = self._refits
        if work is not refits.work or work.cancelled():
            return
        refits.work = None
        # Without the model there is nothing to refit, and its status says why.
        with suppress(CatdeskError):
            before, refits.current = refits.current, work.result()
            if before is refits.current:  # Only the history has changed.
                self.follow()
                return
            if (
                before
                and self._project.writable
                and self._session.policy.allows(Permission.SETTINGS)
            ):
                self._project.set_setting(_SETTING, _packed(refits.current))
            self._session.editor.note_circumstances(
                calibrated=self.calibrated, refitted=refits.current.refitted
            )
            self.changed.emit()
            self.follow()

    def close(self) -> None:
        """A refit that is still on its way is dropped."""
        self._begin(None)

    def _begin(self, terms: object) -> None:
        abandoned, self._refits = self._refits.work, _Refits(terms)
        if abandoned:
            abandoned.cancel()
        if terms:
            kept = self._session.editor.aids.refitting and self._project.setting(_SETTING)
            self._submit(partial(_restore, kept))
        self.changed.emit()

    def follow_policy(self, before: Policy) -> None:
        self.follow()

    def _submit(self, job: "partial[Job[Calibrated]]") -> None:
        self._refits.work = work = self._session.predictor.submit(job)
        work.add_done_callback(self._session.relay(self._take))

    def follow_changes(self, changes: list[Change]) -> None:
        before = self._confirmations
        for change in changes:
            if change.after.confirmed and not change.before.confirmed:
                self._confirmations += 1
                self._confirmed[change.after.id] = self._confirmations
        if self._confirmations != before:
            self.follow()

    def _typed(self) -> list[Segment]:
        """Oldest first. A post-edited segment would not do, since it leans towards the model."""
        segments = self._session.editor.segments
        typed = [one for one in segments if one.provenance.own and one.confirmed]
        return sorted(typed, key=lambda segment: self._confirmed.get(segment.id, 0))


def _restore(kept: Any, engine: "Engine") -> Job[Calibrated]:
    from catdesk.predict.confidence.stored import UNREADABLE, from_json, stored_fit

    yield
    start = stored_fit(engine.revision, engine.languages)
    current = Calibrated(start, start, engine.revision)
    with suppress(*UNREADABLE):
        if kept["from"] == _packed(current)["from"]:
            fit = replace(from_json(kept["fit"]), token=start.token)
            current = replace(current, fit=fit, typed=int(kept["typed"]))
    engine.estimator = current.fit
    return current


def _record(refits: _Refits, latest: Sequence[Pair], engine: "Engine") -> Job[Calibrated]:
    """Bring the history up to date. Each segment is judged as if it had not been learned."""
    from catdesk.predict.confidence.features import logistic, token_log_odds
    from catdesk.predict.confidence.history import AcceptanceHistory
    from catdesk.predict.forcing import force

    current = refits.current
    assert current is not None
    history = refits.history = refits.history or AcceptanceHistory(len(engine.vocabulary.prompt))
    history.keep(latest)
    engine.estimator = replace(current.fit, history=history)
    for pair in reversed(latest):
        if pair not in history:
            forced = yield from force(engine, *pair, held_out=True)
            evidence, weights = forced.evidence, current.start.token
            odds = (token_log_odds(evidence, place, weights) for place in range(len(evidence)))
            history.add(pair, forced.source, evidence, list(map(logistic, odds)))
            yield
    return current


def _refit(
    refits: _Refits,
    latest: Sequence[Pair],
    typed: int,
    memories: Sequence["Memory"],
    own: str,
    engine: "Engine",
) -> Job[Calibrated]:
    from catdesk.predict.confidence.fitting import FEWEST_SEGMENTS, refit
    from catdesk.predict.confidence.labelling import labelled_words
    from catdesk.predict.confidence.samples import WordSample

    current = refits.current
    assert current is not None
    room = 0 if current.start.calibrated else MAX_SEGMENTS - len(latest)
    pairs = [*((yield from _remembered(memories, own, room)) if room else ()), *latest]
    refits.samples = {pair: refits.samples[pair] for pair in pairs if pair in refits.samples}
    fit, history = current.fit, refits.history
    if len(pairs) >= FEWEST_SEGMENTS:
        for pair in pairs:
            if pair not in refits.samples:
                met = yield from labelled_words(engine, *pair, held_out=True)
                with history.without(pair) if history else nullcontext():
                    refits.samples[pair] = WordSample.of(met, current.start.token, history)
        fit = yield from refit(current.start, fit, [refits.samples[pair] for pair in pairs])
    engine.estimator = replace(fit, history=history)
    return replace(current, fit=fit, typed=typed)


def _remembered(memories: Iterable["Memory"], own: str, count: int) -> Job[list[Pair]]:
    """Up to `count` entries, but none that this project wrote: those may be post-edited."""
    pairs: dict[Pair, None] = {}
    for memory in memories:
        with suppress(CatdeskError):  # The memory panel says what is wrong with it.
            for entry in islice(memory.entries(), _MEMORY_ENTRIES):
                if not entry.segment.startswith(own):
                    pairs[entry.unit.source.spaced, entry.unit.target.spaced] = None
                yield
    # The step does not depend on `count`, so that the next refit finds these labelled already.
    return list(pairs)[:: max(1, len(pairs) // MAX_SEGMENTS)][:count]


def _packed(current: Calibrated) -> dict[str, Any]:
    """Weights and counts, and no text. They hold only on top of the same model and estimator."""
    from catdesk.predict.confidence.stored import to_json

    return {
        "from": [current.revision, *current.start.word],
        "typed": current.typed,
        "fit": to_json(replace(current.fit, token=None)),
    }
