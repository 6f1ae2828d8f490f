"""All that a predictor may learn from, as text. It outlives any model, and needs no torch."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.memories import Memories
from catdesk.text.tagged import Text

_MATCHES = 4
_MATCH_CHARACTERS = 640
"""A segment that was not prefetched waits while its matches are studied."""
_LEAST_PERCENT = 15


class SentencePair(NamedTuple):
    """A source and its translation, without tags."""

    source: str
    target: str


LookUp = Callable[[str], list[SentencePair]]
"""From a source to its matches, best first."""


@dataclass(frozen=True, slots=True)
class KnowledgeSnapshot:
    """What is known at one moment. `confirmed` has the latest last."""

    version: int
    confirmed: tuple[SentencePair, ...]
    look_up: LookUp | None
    glossary: Glossary | None
    drafts: Mapping[str, str]


class Knowledge:
    """What may be learned from. One thread changes it, and the predictor's reads it."""

    def __init__(self, look_up: LookUp | None = None, glossary: Glossary | None = None) -> None:
        self.version = 0
        self._lock = threading.Lock()
        self._confirmed: dict[Hashable, SentencePair] = {}
        self._look_up, self._glossary = look_up, glossary
        self._drafts: Mapping[str, str] = {}

    def teach(self, key: Hashable, source: str, target: str) -> None:
        """Replace what was taught under this key. An empty side teaches nothing."""
        pair = SentencePair(source.strip(), target.strip())
        if self._confirmed.get(key) != pair:
            self.withdraw(key)
            if all(pair):
                with self._lock:
                    self._confirmed[key] = pair
                    self.version += 1

    def withdraw(self, key: Hashable) -> None:
        with self._lock:
            if self._confirmed.pop(key, None):
                self.version += 1

    def taught(self) -> set[Hashable]:
        return set(self._confirmed)

    def consult(self, look_up: LookUp | None, glossary: Glossary | None) -> None:
        """Also call this when a memory's entries have changed."""
        with self._lock:
            self._look_up, self._glossary = look_up, glossary
            self.version += 1

    def follow(self, drafts: Iterable[tuple[str, str]]) -> None:
        """Replace the drafts: sources, each with another system's translation."""
        given = {source.strip(): draft.strip() for source, draft in drafts}
        with self._lock:
            self.version += given != self._drafts
            self._drafts = given

    def now(self) -> KnowledgeSnapshot:
        with self._lock:
            confirmed = tuple(self._confirmed.values())
            return KnowledgeSnapshot(
                self.version, confirmed, self._look_up, self._glossary, self._drafts
            )


def closest(memories: Memories, source: str) -> list[SentencePair]:
    """The few entries that are worth studying for a source, best first."""
    matches = memories.similar(Text.of(source), _MATCHES)
    units = (match.entry.unit for match in matches if match.percent >= _LEAST_PERCENT)
    pairs = (SentencePair(unit.source.spaced.strip(), unit.target.spaced.strip()) for unit in units)
    return list(within(pairs, _MATCH_CHARACTERS))


def within(pairs: Iterable[SentencePair], characters: int) -> Iterator[SentencePair]:
    """The first pairs, up to the one whose target uses up the characters."""
    for pair in pairs:
        yield pair
        characters -= len(pair.target)
        if characters <= 0:
            return
