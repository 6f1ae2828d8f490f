"""How much a model would help with a text whose translation is known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from catdesk.editing.model.learning import Adaptation
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import TypedSegment, Typist
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.memories import Memories
from catdesk.predict.adaptation.knowledge import Knowledge, SentencePair, closest
from catdesk.predict.jobs import Job
from catdesk.predict.suggestion import Extent, Suggestion
from catdesk.progress import Progress, unwatched

if TYPE_CHECKING:
    from catdesk.predict.engine import Engine

_FORCED_TOGETHER = 100
_TYPING_COST = 50
"""Roughly, in forced passes. It only keeps the progress even."""


@dataclass(slots=True)
class Share:
    """A count and the total that it is part of."""

    part: int = 0
    whole: int = 0

    def add(self, part: int, whole: int) -> None:
        self.part += part
        self.whole += whole

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0.0


@dataclass(slots=True)
class Simulation:
    """The sums of a simulation over its segments."""

    segments: int = 0
    characters: int = 0
    fewest_keys: int = 0
    """With every accept key."""
    tokens: Share = field(default_factory=Share)
    words: Share = field(default_factory=Share)
    steps: Share = field(default_factory=Share)
    """Of the decoder with early stopping, and without."""
    runs: Share = field(default_factory=Share)
    """Words accepted in a row after a departure: with early stopping, and without."""
    displays: dict[Display, TypedSegment] = field(default_factory=dict)
    first_word_ms: list[float] = field(default_factory=list)
    sentence_ms: list[float] = field(default_factory=list)

    def figures(self) -> dict[str, Any]:
        figures: dict[str, Any] = {
            "segments": self.segments,
            "token_accuracy": round(self.tokens.percent, 2),
            "word_accuracy": round(self.words.percent, 2),
        }
        if not self.displays:
            return figures
        displays = {str(name): self._prediction(one) for name, one in self.displays.items()}
        figures["keys_per_char"] = displays[Display.COLOURS]["keys_per_char"]
        figures["fewest_keys_per_char"] = round(self.fewest_keys / self.characters, 4)
        for name, times in (("first_word", self.first_word_ms), ("sentence", self.sentence_ms)):
            for rank in (50, 95):
                value = round(float(np.percentile(times, rank)), 2) if times else None
                figures[f"{name}_ms_p{rank}"] = value
        saved = Share(self.steps.whole - self.steps.part, self.steps.whole)
        return figures | {
            "steps_saved": round(saved.percent, 2),
            "accepted_words_shown": round(self.runs.percent, 2),
            "displays": displays,
        }

    def _prediction(self, typing: TypedSegment) -> dict[str, float]:
        return {
            "precision": round(Share(typing.accepted, typing.shown).percent, 2),
            "recall": round(Share(typing.accepted, self.characters).percent, 2),
            "f_measure": round(
                Share(2 * typing.accepted, typing.shown + self.characters).percent, 2
            ),
            "keys_per_char": round(typing.keys / self.characters, 4),
        }


@dataclass(frozen=True, slots=True)
class SimulatedAids:
    """What steers the model. With none of it, the model is on its own."""

    adapt: bool = False
    """Whether each line is confirmed once it has been measured."""
    memories: Memories | None = None
    glossary: Glossary | None = None
    drafts: Mapping[str, str] | None = None
    """Another system's translation of each source."""

    def straightened(self) -> Knowledge:
        """With one kind of apostrophe, so that a typographic rule cannot pass for learning."""
        memories, glossary = self.memories, self.glossary

        def look_up(source: str) -> list[SentencePair]:
            found = closest(memories, source) if memories else ()
            return [pair._replace(target=_straightened(pair.target)) for pair in found]

        if glossary:
            terms = (replace(term, target=_straightened(term.target)) for term in glossary.terms)
            glossary = Glossary(terms, glossary.languages)
        knowledge = Knowledge(look_up, glossary)
        knowledge.follow((one, _straightened(draft)) for one, draft in (self.drafts or {}).items())
        return knowledge


UNAIDED = SimulatedAids()


def simulate(
    typist: Typist,
    pairs: Sequence[tuple[str, str]],
    progress: Progress = unwatched,
    *,
    forced_only: bool = False,
    aids: SimulatedAids = UNAIDED,
) -> Simulation:
    """Go through the sources and their references in order: forcing them, then typing them."""
    simulation = Simulation(len(pairs), sum(len(reference) for _, reference in pairs))
    predictor, total = typist.predictor, len(pairs) * (1 if forced_only else 1 + _TYPING_COST)

    # Each sweep learns from nothing, so that no line has been seen before it is measured.
    adaptation = Adaptation(predictor, aids.straightened()) if aids != UNAIDED else None
    size = 1 if aids.adapt else _FORCED_TOGETHER
    for done in range(0, len(pairs), size):
        progress(done * len(pairs) // total, len(pairs))
        batch = [SentencePair(one, _straightened(other)) for one, other in pairs[done:][:size]]
        predictor.submit(partial(_force, simulation, batch)).result()
        if adaptation and aids.adapt:
            adaptation.knowledge.teach(done, *batch[0])
            adaptation.catch_up().result()
    if adaptation:
        adaptation.close()
    if not forced_only:
        take_up(typist, pairs, aids)
        for done, pair in enumerate(pairs):
            progress((len(pairs) + _TYPING_COST * done) * len(pairs) // total, len(pairs))
            _type(simulation, typist, *pair)
            if aids.adapt:
                typist.confirm(*pair)
    if aids.memories:
        aids.memories.require_no_faults()
    return simulation


def take_up(typist: Typist, pairs: Sequence[tuple[str, str]], aids: SimulatedAids) -> None:
    """Give the typist's project these sources and aids."""
    typist.take_up([source for source, _ in pairs], aids.drafts)
    if aids != UNAIDED:
        memories = [memory.path for memory in aids.memories.files] if aids.memories else []
        typist.learn(memories, aids.glossary.terms if aids.glossary else ())


def _straightened(text: str) -> str:
    return text.replace("’", "'")


def _force(simulation: Simulation, pairs: Sequence[SentencePair], engine: "Engine") -> Job[None]:
    from catdesk.predict.forcing import force

    for pair in pairs:
        forced = yield from force(engine, *pair)
        hits = [one.was_predicted for one in forced.evidence] or [False] * len(forced.tokens)
        words: list[bool] = []
        for token, hit in zip(forced.tokens[:-1], hits, strict=False):
            if not words or engine.vocabulary.texts[token].startswith(" "):
                words.append(True)
            words[-1] &= hit
        simulation.tokens.add(sum(hits), len(hits))
        simulation.words.add(sum(words), len(words))


def _type(simulation: Simulation, typist: Typist, source: str, reference: str) -> None:
    typist.forget()
    simulation.first_word_ms += typist.timed(source, reference, Extent.LIKELY).first_word_ms
    whole = typist.timed(source, reference, Extent.ALL)
    simulation.sentence_ms += whole.last_word_ms
    for display in Display:
        typing = typist.patient(source, reference, display)
        total = simulation.displays.setdefault(display, TypedSegment())
        total.keys += typing.keys
        total.shown += typing.shown
        total.accepted += typing.accepted
        if display is Display.COLOURS:
            simulation.steps.add(*(sum(a.steps for a in one.answers) for one in (typing, whole)))
    simulation.fewest_keys += typist.patient(
        source, reference, Display.COLOURS, every_key=True
    ).keys
    for answer in whole.answers:
        stopped = typist.answer(replace(answer.request, extent=Extent.LIKELY))
        simulation.runs.add(
            _accepted_in_a_row(stopped, reference), _accepted_in_a_row(answer, reference)
        )


def _accepted_in_a_row(answer: Suggestion, reference: str) -> int:
    cursor = len(answer.request.prefix)
    for count, word in enumerate(answer.words):
        if not reference.startswith(word.text, cursor):
            return count
        cursor += len(word.text)
    return len(answer.words)
