"""Matches for a source from one memory, and their order."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import Indel

from catdesk.formats.embedded.strings import tagged_pair
from catdesk.formats.tmx.unit import Context
from catdesk.memory.adjusting import adjusted
from catdesk.memory.differences import DiffSpan, differences
from catdesk.memory.entry import Entry, EntryStore
from catdesk.memory.similarity import Wording, match_percent
from catdesk.text.languages import LanguagePair, is_other_region
from catdesk.text.tagged import Text
from catdesk.text.words import without_hints

REGION_PENALTY = 6
"""Points. They keep another region's wording under 95%, from where matches are little read."""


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
    source: Text
    """The entry's source, with tags for its markup if the one that was looked up has them."""
    target: Text
    """The entry's target, with the tags and numbers of the source that was looked up."""
    asked: Text
    other_region: str = ""
    """The target's language, if that is of another region than the one asked for."""

    @property
    def in_context(self) -> bool:
        return self.neighbours == 2

    def differences(self) -> list[DiffSpan]:
        """From the entry's source to the one that was looked up."""
        return differences(self.asked if self.percent == 100 else self.source, self.asked)


class MatchFinder:
    """One look-up: it scores the entries of each memory, and then ranks them all."""

    def __init__(
        self,
        query: Query,
        languages: LanguagePair,
        limit: int,
        minimum: int,
        steps: Sequence[int] = (),
    ) -> None:
        """With `steps`, a better match is looked for only if it could reach the next of them."""
        self._steps = steps
        self._query, self._languages = query, languages
        self._limit, self._minimum = limit, minimum
        self._wording = Wording.of(query.source)
        self._found: list[tuple[int, Match]] = []

    def search(
        self, memory: EntryStore, skip: Callable[[Entry], bool], effort: int, penalty: int = 0
    ) -> None:
        """Find every exact match, and at least the `limit` best different entries.

        `effort` bounds the entries that are read, which matters only among a mass of equals.
        Of equal matches, those of a memory that is searched earlier come first.
        """
        limit, minimum = self._limit, self._minimum
        exact = [self._scored(e, 100) for e in memory.exact(self._wording) if not skip(e)]
        found = [match for match in exact if match.percent >= minimum]
        seen = {_identity(match.entry) for match in exact}
        best = heapq.nlargest(limit, {m.target: m.percent for m in found}.values())[::-1]
        # An entry with literal markup is exact for a source with tags, but is filed as another.
        settled = minimum == 100 and not self._query.source.has_tags
        if not settled and best.count(100) < limit:
            for read, (ceiling, entry) in enumerate(memory.alike(self._wording, minimum, effort)):
                if len(best) == limit and (
                    self._is_futile(best[0], ceiling) or read >= effort // 4
                ):
                    break
                if _identity(entry) in seen or skip(entry):
                    continue
                seen.add(_identity(entry))
                if (match := self._scored(entry)).percent >= minimum:
                    found.append(match)
                    push = heapq.heappushpop if len(best) == limit else heapq.heappush
                    push(best, match.percent)
        if penalty:
            found = [replace(m, percent=m.percent - penalty, neighbours=0) for m in found]
        priority = -len(self._found)
        self._found += ((priority, match) for match in found if match.percent >= minimum)

    def matches(self) -> list[Match]:
        """The best, each translation once. Exact matches that disagree are all kept."""
        matches: dict[Text, Match] = {}
        for _, match in sorted(self._found, key=self._merit, reverse=True):
            if len(matches) >= self._limit and match.percent < 100:
                break
            target = adjusted(match.source, match.target, match.asked, self._languages)
            if target not in matches:
                matches[target] = replace(match, target=target)
        return list(matches.values())

    def _is_futile(self, best: int, ceiling: int) -> bool:
        if not self._steps:
            return ceiling < best
        reach = ceiling if self._query.source.has_tags else min(ceiling, 99)
        return not any(best < step <= reach for step in self._steps)

    def _scored(self, entry: Entry, percent: int | None = None) -> Match:
        """With the target still as the entry has it."""
        source, target, asked = entry.unit.source, entry.unit.target, self._query.source
        if percent is None:
            if asked.has_tags and (pair := tagged_pair(source, target, self._languages.target)):
                source, target = pair[0].text, pair[1]
            percent = match_percent(self._wording, Wording.of(source))
        if is_other_region(entry.target_language, self._languages.target):
            percent = max(0, percent - REGION_PENALTY)
            return Match(entry, percent, 0, source, target, asked, entry.target_language)
        same = _neighbours(self._query.context, entry.unit.context) if percent == 100 else 0
        return Match(entry, percent, same, source, target, asked)

    def _merit(self, candidate: tuple[int, Match]) -> tuple[int, float, int, str, int]:
        priority, match = candidate
        if match.percent == 100:
            closeness: float = match.neighbours
        else:
            closeness = Indel.normalized_similarity(match.asked.coded, match.source.coded)
        return match.percent, closeness, priority, match.entry.unit.changed, match.entry.id


def _neighbours(here: Context, there: Context) -> int:
    pairs = zip(context_key(here), context_key(there), strict=True)
    return sum(ours is not None and ours == theirs for ours, theirs in pairs)


def context_key(context: Context) -> tuple[str | None, ...]:
    """What must be equal in two contexts."""
    sides = (context.previous, context.next)
    return tuple(side and without_hints(side).strip() for side in sides)


def _identity(entry: Entry) -> tuple[Text, Text, str]:
    return entry.unit.source, entry.unit.target, entry.target_language
