"""Correcting an alignment by hand. No step but an edit changes the sentences or their order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from catdesk.errors import CatdeskError
from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.memory.alignment.sentences import Sentence
from catdesk.text.tagged import Text
from catdesk.text.tags import nested

PairSide = Literal["source", "target"]


class AlignmentReview:
    """The pairs of two documents while they are corrected, and the one that is in hand."""

    def __init__(self, pairs: Sequence[AlignedPair]) -> None:
        self.pairs = list(pairs)
        self.current = next(iter(self.waiting()), 0)
        self._undo: list[tuple[int, slice, list[AlignedPair]]] = []

    @property
    def pair(self) -> AlignedPair:
        return self.pairs[self.current]

    @property
    def changed(self) -> bool:
        return bool(self._undo)

    def waiting(self) -> list[int]:
        """The doubtful pairs, and then the sentences without a partner."""
        doubtful = [at for at, pair in enumerate(self.pairs) if pair.doubtful]
        return doubtful + [at for at, pair in enumerate(self.pairs) if pair.doubt is Doubt.UNPAIRED]

    def go_on(self, step: Literal[-1, 1]) -> None:
        """To the next or previous one that is waiting, without deciding on this one."""
        if waiting := self.waiting()[::step]:
            ahead = (at for at in waiting if (at - self.current) * step > 0)
            if self.current in waiting:
                ahead = (at for at in waiting[waiting.index(self.current) + 1 :])
            self.current = next(ahead, waiting[0])

    def accept(self) -> None:
        """And go on. A sentence without a partner is accepted as having none."""
        self._settle(None if self.pair.source and self.pair.target else Doubt.DROPPED)

    def drop(self) -> None:
        self._settle(Doubt.DROPPED)

    def merge(self) -> None:
        """With the next pair."""
        own, following = self.pair, self.pairs[self._neighbour(1)]
        merged = _regrouped(own.source + following.source, own.target + following.target)
        self._replace(self.current, 2, merged)

    def split(self) -> None:
        """After each side's first sentence. A pair of single sentences is taken apart."""
        source, target = self.pair.source, self.pair.target
        if len(source) == len(target) == 1:
            halves = _regrouped(source, ()) + _regrouped((), target)
        else:
            halves = _regrouped(source[:1], target[:1]) + _regrouped(source[1:], target[1:])
        self._replace(self.current, 1, halves)

    def shift(self, side: PairSide, step: Literal[-1, 1]) -> None:
        """Give this side's first sentence to the pair before, or its last to the pair after."""
        if not getattr(self.pair, side):
            raise CatdeskError("There is no sentence on this side to shift.")
        first = min(self.current, self._neighbour(step))
        upper, lower = self.pairs[first : first + 2]
        sentences, cut = getattr(upper, side) + getattr(lower, side), len(getattr(upper, side))
        upper = replace(upper, **{side: sentences[: cut - step]})
        lower = replace(lower, **{side: sentences[cut - step :]})
        pairs = _regrouped(upper.source, upper.target) + _regrouped(lower.source, lower.target)
        self._replace(first, 2, pairs)
        self.current = first if step < 0 else first + len(pairs) - 1

    def edit(self, source: Text, target: Text) -> None:
        """Accept the pair with these texts, whose tags are numbered as in `pair.texts`."""
        if not (source.plain.strip() and target.plain.strip()):
            raise CatdeskError("A pair needs a source and a target. To leave it out, drop it.")
        if not (_is_well_tagged(source) and _is_well_tagged(target)):
            raise CatdeskError("Each tag such as <1> needs its </1>, and pairs must not cross.")
        own, theirs = (
            Sentence(text, {tag.number: str(tag.number) for tag in text.tags})
            for text in (source, target)
        )
        self._replace(self.current, 1, [AlignedPair((own,), (theirs,))])

    def undo(self) -> None:
        if self._undo:
            self.current, place, pairs = self._undo.pop()
            self.pairs[place] = pairs

    def _settle(self, doubt: Doubt | None) -> None:
        self._replace(self.current, 1, [replace(self.pair, doubt=doubt)])
        waiting = self.waiting()
        doubtful = [at for at in waiting if self.pairs[at].doubtful] or waiting or [self.current]
        self.current = next((at for at in doubtful if at > self.current), doubtful[0])

    def _neighbour(self, step: int) -> int:
        if not 0 <= self.current + step < len(self.pairs):
            raise CatdeskError("There is no pair on that side of this one.")
        return self.current + step

    def _replace(self, first: int, count: int, pairs: list[AlignedPair]) -> None:
        old = self.pairs[first : first + count]
        self._undo.append((self.current, slice(first, first + len(pairs)), old))
        self.pairs[first : first + count] = pairs


def _regrouped(source: tuple[Sentence, ...], target: tuple[Sentence, ...]) -> list[AlignedPair]:
    doubt = Doubt.CHANGED if source and target else Doubt.UNPAIRED
    return [AlignedPair(source, target, doubt)] if source or target else []


def _is_well_tagged(text: Text) -> bool:
    tags = text.tags
    return nested(tags) and sorted(set(tags)) == sorted(tag.partner for tag in tags)
