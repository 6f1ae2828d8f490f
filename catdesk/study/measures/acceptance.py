"""How often suggested words were taken, in all and by level of confidence."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from catdesk.project.events import Event
from catdesk.study.measures.suggestions import ShownWord, WordOutcome, shown_words

_DECIDED = (WordOutcome.ACCEPTED, WordOutcome.TYPED_THROUGH, WordOutcome.REJECTED)


@dataclass(slots=True)
class Outcomes:
    """Counts of words. `confidence` sums over those that acceptance is counted on."""

    counts: Counter[WordOutcome] = field(default_factory=Counter)
    survived: int = 0
    perished: int = 0
    confidence: float = 0
    with_confidence: int = 0

    @property
    def decided(self) -> int:
        return sum(self.counts[outcome] for outcome in _DECIDED)

    @property
    def acceptance(self) -> float | None:
        return 1 - self.counts[WordOutcome.REJECTED] / self.decided if self.decided else None

    @property
    def survival(self) -> float | None:
        judged = self.survived + self.perished
        return self.survived / judged if judged else None

    @property
    def mean_confidence(self) -> float | None:
        return self.confidence / self.with_confidence if self.with_confidence else None

    def add(self, word: ShownWord) -> None:
        self.counts[word.outcome] += 1
        self.survived += word.survived is True
        self.perished += word.survived is False
        if word.confidence is not None and word.outcome in _DECIDED:
            self.confidence += word.confidence
            self.with_confidence += 1

    def absorb(self, other: Outcomes) -> None:
        self.counts.update(other.counts)
        self.survived += other.survived
        self.perished += other.perished
        self.confidence += other.confidence
        self.with_confidence += other.with_confidence


@dataclass(slots=True)
class Acceptance:
    """The outcomes of suggested words, by where they were shown and by confidence."""

    words: Outcomes = field(default_factory=Outcomes)
    """Of next words, as shown at a word boundary."""
    mid_word: Outcomes = field(default_factory=Outcomes)
    by_level: dict[str, Outcomes] = field(default_factory=lambda: defaultdict(Outcomes))
    """`words` again, by the level of confidence that the log gives."""

    def add(self, word: ShownWord) -> None:
        (self.mid_word if word.mid_word else self.words).add(word)
        if word.level is not None and not word.mid_word:
            self.by_level[word.level].add(word)

    def absorb(self, other: Acceptance) -> None:
        self.words.absorb(other.words)
        self.mid_word.absorb(other.mid_word)
        for level, outcomes in other.by_level.items():
            self.by_level[level].absorb(outcomes)


def acceptance_in(events: Iterable[Event]) -> Acceptance:
    """Over one translator's events, such as `project.events()`."""
    acceptance = Acceptance()
    for word in shown_words(events):
        acceptance.add(word)
    return acceptance
