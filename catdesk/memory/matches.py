"""Matches for a source from one memory, and their order."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from catdesk.formats.tmx.unit import Context
from catdesk.memory.adjusting import adjusted
from catdesk.memory.differences import DiffSpan, differences
from catdesk.memory.entry import Entry, EntryStore
from catdesk.memory.similarity import Wording, match_percent
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


@dataclass(frozen=True, slots=True)
class Query:
    """A source to look up in the memories."""

    source: Text
    context: Context = field(default_factory=Context)
    segment: str = ""
    """The segment that asks, whose own confirmed translation is no match for it."""


@dataclass(frozen=True, slots=True)
class Match:
    """A memory's entry, scored and adjusted for the source that was looked up."""

    entry: Entry
    percent: int
    neighbours: int
    """How many of the two neighbouring sources are the same; 0 unless the match is exact."""
    target: Text
    """The entry's target, with the tags and numbers of the source that was looked up."""
    asked: Text

    @property
    def in_context(self) -> bool:
        return self.neighbours == 2

    def differences(self) -> list[DiffSpan]:
        """From the entry's source to the one that was looked up."""
        old = self.entry.unit.source
        return differences(self.asked if self.percent == 100 else old, self.asked)


def scored(
    memory: EntryStore,
    wording: Wording,
    skip: Callable[[Entry], bool],
    limit: int,
    minimum: int,
    effort: int,
) -> list[tuple[int, Entry]]:
    """Every exact match, and at least the `limit` best different entries, with percentages.

    `effort` bounds the entries that are read, which matters only among a mass of equals.
    """
    found = [(100, entry) for entry in memory.exact(wording) if not skip(entry)]
    seen = {(entry.unit.source, entry.unit.target) for _, entry in found}
    best = [100] * min(limit, len({entry.unit.target for _, entry in found}))
    if minimum == 100 or len(best) == limit:
        return found
    for read, (ceiling, entry) in enumerate(memory.alike(wording, minimum, effort)):
        if len(best) == limit and (ceiling < best[0] or read >= effort // 4):
            break
        texts = (entry.unit.source, entry.unit.target)
        if texts in seen or skip(entry):
            continue
        seen.add(texts)
        percent = match_percent(wording, Wording.of(entry.unit.source))
        if minimum <= percent < 100:
            found.append((percent, entry))
            (heapq.heappushpop if len(best) == limit else heapq.heappush)(best, percent)
    return found


def ranked(
    found: Iterable[tuple[int, int, Entry]], query: Query, limit: int, languages: LanguagePair
) -> list[Match]:
    """The best of (percentage, memory's priority, entry), each translation once.

    Exact matches that disagree are all kept, even beyond `limit`.
    """

    def merit(candidate: tuple[int, int, Entry]) -> tuple[int, float, int, str, int]:
        percent, priority, entry = candidate
        if percent == 100:
            closeness: float = _neighbours(query.context, entry.unit.context)
        else:
            closeness = Indel.normalized_similarity(query.source.coded, entry.unit.source.coded)
        return percent, closeness, priority, entry.unit.changed, entry.id

    matches: dict[Text, Match] = {}
    for percent, _, entry in sorted(found, key=merit, reverse=True):
        if len(matches) >= limit and percent < 100:
            break
        target = adjusted(entry.unit.source, entry.unit.target, query.source, languages)
        if target not in matches:
            neighbours = _neighbours(query.context, entry.unit.context) if percent == 100 else 0
            matches[target] = Match(entry, percent, neighbours, target, query.source)
    return list(matches.values())


def _neighbours(here: Context, there: Context) -> int:
    sides = ((here.previous, there.previous), (here.next, there.next))
    return sum(
        ours is not None and theirs is not None and ours.strip() == theirs.strip()
        for ours, theirs in sides
    )
