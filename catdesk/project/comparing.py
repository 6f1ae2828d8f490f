"""Which segment of a revised source is which of the old one."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from catdesk.project.edges import with_old_edges
from catdesk.project.segments import Segment

_CHANGED_FROM = 55
"""Percent alike. Below it, one sentence is gone and another is new."""
_NEAR = 300
"""How many unmatched sentences to either side are compared with a changed one."""


class Fate(StrEnum):
    """What a revised source does to a segment."""

    UNCHANGED = "unchanged"
    CHANGED = "changed"
    NEW = "new"
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Pairing:
    """A segment of the old source and its counterpart in the revised one."""

    old: Segment | None
    new: Segment | None

    @property
    def fate(self) -> Fate:
        if self.old is None or self.new is None:
            return Fate.NEW if self.old is None else Fate.GONE
        return Fate.UNCHANGED if self.old.source == self.new.source else Fate.CHANGED


def paired(old: Sequence[Segment], new: Sequence[Segment]) -> list[Pairing]:
    """In the new order, then what is gone. An unchanged paragraph keeps its splits and merges."""
    olds, news = _paragraphs(old), _paragraphs(new)
    pairings: list[Pairing] = []
    for before, after in _equal(
        [(each[0].paragraph.source, each[0].paragraph.context) for each in olds],
        [(each[0].paragraph.source, each[0].paragraph.context) for each in news],
    ):
        first = news[after][0]
        if [(s.start, s.end) for s in olds[before]] != [(s.start, s.end) for s in news[after]]:
            news[after] = [
                replace(Segment.cut(0, first.paragraph, (s.start, s.end)), locked=first.locked)
                for s in olds[before]
            ]
        pairings += map(Pairing, olds[before], news[after])
        olds[before], news[after] = [], []
    news = with_old_edges([each for each in olds if each], [each for each in news if each])
    old_left, new_left = ([s for each in side for s in each] for side in (olds, news))
    matchers: tuple[Callable[[list[Segment], list[Segment]], Iterator[tuple[int, int]]], ...]
    matchers = (_same_sentences, _similar_sentences)
    for matcher in matchers:
        found = dict(matcher(old_left, new_left))
        pairings += (Pairing(old_left[a], new_left[b]) for a, b in found.items())
        taken = set(found.values())
        old_left = [s for index, s in enumerate(old_left) if index not in found]
        new_left = [s for index, s in enumerate(new_left) if index not in taken]
    pairings += (Pairing(None, segment) for segment in new_left)
    pairings.sort(key=lambda pair: (pair.new.paragraph.id, pair.new.start) if pair.new else ())
    return pairings + [Pairing(segment, None) for segment in old_left]


def _paragraphs(segments: Sequence[Segment]) -> list[list[Segment]]:
    return [list(own) for _, own in groupby(segments, lambda segment: segment.paragraph.id)]


def _equal(
    old: Sequence[tuple[Hashable, str]], new: Sequence[tuple[Hashable, str]]
) -> list[tuple[int, int]]:
    """Pair equal texts, each given with its context: those in order first, then those that moved.

    A text that occurs twice can have two translations, which must not change places.
    """
    numbers: dict[Hashable, int] = {}
    coded = [[numbers.setdefault(key, len(numbers)) for key in side] for side in (old, new)]
    found = {
        block.src_start + step: block.dest_start + step
        for block in Levenshtein.opcodes(*coded)
        if block.tag == "equal"
        for step in range(block.src_end - block.src_start)
    }
    for parts in (2, 1):
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, key in enumerate(old):
            if index not in found:
                waiting[key[:parts]].append(index)
        taken = set(found.values())
        for index, key in enumerate(new):
            if index not in taken and waiting[key[:parts]]:
                found[waiting[key[:parts]].popleft()] = index
    return list(found.items())


def _same_sentences(old: list[Segment], new: list[Segment]) -> Iterator[tuple[int, int]]:
    yield from _equal(*([(s.source, s.paragraph.context) for s in side] for side in (old, new)))


def _similar_sentences(old: list[Segment], new: list[Segment]) -> Iterator[tuple[int, int]]:
    texts = [segment.source.plain for segment in old]
    candidates = []
    for after, segment in enumerate(new):
        expected = after * len(old) // len(new)
        first = max(0, expected - _NEAR)
        near = texts[first : expected + _NEAR]
        for _, score, index in process.extract(
            segment.source.plain, near, scorer=fuzz.ratio, score_cutoff=_CHANGED_FROM
        ):
            candidates.append((-score, abs(first + index - expected), first + index, after))
    old_taken, new_taken = set(), set()
    for _, _, before, after in sorted(candidates):
        if before not in old_taken and after not in new_taken:
            old_taken.add(before)
            new_taken.add(after)
            yield before, after
