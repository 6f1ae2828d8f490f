"""What became of each corrected word in another version's output, and what else differs.

The post-edit grew out of the first output, so a later one can differ from it and still be right.
An error is therefore said to persist only where the later output repeats it: the same
word, and for a short word or a mark, which any sentence may have, in the same surroundings.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from catdesk.study.judging.operations.alignment import EditAlignment, EditType, Operation, align
from catdesk.text.words import counts_characters

_SHORT = 3


class Outcome(StrEnum):
    """What became of an error in another version."""

    FIXED = "fixed"
    PERSISTS = "persists"
    REWORDED = "other wording"
    """Neither the first output's words nor the post-editor's. It counts as no error."""
    NEW_ERROR = "new error"
    """Only an analyst says so."""


@dataclass(frozen=True, slots=True)
class TracedEdit:
    """What became of one post-editing operation in another version."""

    outcome: Outcome
    words: tuple[int, ...]
    """Where to look in the later output."""


@dataclass(frozen=True, slots=True)
class Retranslation:
    """Another version's output for one post-edited segment."""

    alignment: EditAlignment
    """Of the later output with the post-edit."""
    earlier: dict[str, TracedEdit]
    """By the key of each operation on the first output."""
    differences: tuple[tuple[Operation, ...], ...]
    """Runs of operations on the later output, in places that the post-editor had left alone."""


def follow(first: EditAlignment, output: str, language: str) -> Retranslation:
    later = align(output, first.post_edit.text, language)
    tracer = _Tracer(first, later, align(first.machine.text, output, language))
    earlier = {operation.key: tracer.follow(operation) for operation in first.operations}
    return Retranslation(later, earlier, tuple(_runs(tracer.unexplained())))


class _Tracer:
    """Follows edits from the first output (`old`) to a later one (`word`) and the post-edit."""

    def __init__(self, first: EditAlignment, later: EditAlignment, between: EditAlignment) -> None:
        self._first, self._later = first, later
        self._right = later.identical()
        self._right_goals = set(self._right.values())
        self._repeated = between.identical()
        self._same = first.machine.words == later.machine.words
        ends = {-1: -1, len(first.machine.words): len(later.machine.words)}
        self._places = self._repeated | ends
        self._familiar = {*self._right, *self._places.values()}
        self._successor = dict(between.links)
        self._word_for = {goal: word for word, goal in later.links}
        self._gap_for = {o.new_index: o.gap for o in later.operations if o.old_index is None}
        self._removed = {o.old_index for o in later.operations if o.new_index is None}
        self._still_crossed: set[int] = set()

    def follow(self, operation: Operation) -> TracedEdit:
        old, goal = operation.old_index, operation.new_index
        repeated = None if old is None else self._repeated.get(old)
        word = None if goal is None else self._word_for.get(goal)
        here = () if word is None else (word,)
        if operation.change is EditType.DISPLACED:
            assert old is not None and goal is not None
            return TracedEdit(self._order(old, goal), here)
        if goal in self._right_goals:
            return TracedEdit(Outcome.FIXED, here)
        if old is not None and repeated is not None and repeated not in self._right:
            long = len(operation.old) > _SHORT or counts_characters(operation.old)
            kept = long or self._same_place((old - 1, old + 1), (repeated - 1, repeated + 1))
            return TracedEdit(Outcome.PERSISTS if kept else Outcome.REWORDED, (repeated,))
        if goal is None:
            successor = None if old is None else self._successor.get(old)
            if successor is not None and successor in self._removed:
                return TracedEdit(Outcome.REWORDED, (successor,))
            return TracedEdit(Outcome.FIXED, ())
        gap = self._gap_for.get(goal)
        was = (operation.gap - 1, operation.gap)
        if old is None and gap is not None and self._same_place(was, (gap - 1, gap), goal):
            return TracedEdit(Outcome.PERSISTS, ())
        return TracedEdit(Outcome.REWORDED, here)

    def _same_place(self, was: tuple[int, int], now: tuple[int, int], goal: int = -9) -> bool:
        """Whether the words on both sides are the first output's or the post-editor's, and one
        of them stood on that side before, or stands there in the post-edit."""
        stayed = any(
            0 <= word < len(self._later.machine.words)
            and (self._places.get(old) == word or self._right.get(word) == goal + side)
            for old, word, side in zip(was, now, (-1, 1), strict=True)
        )
        return self._same or (stayed and set(now) <= self._familiar)

    def _order(self, old: int, goal: int) -> Outcome:
        """Whether the word is still on the wrong side of the words that it had to cross."""
        word = self._word_for.get(goal)
        crossed = [
            other
            for other_old, other in self._first.links
            if (other_old < old) != (other < goal) and self._word_for.get(other) in self._familiar
        ]
        if word is None or word not in self._familiar or not crossed:
            return Outcome.REWORDED
        still = [other for other in crossed if (self._word_for[other] < word) != (other < goal)]
        self._still_crossed.update(still)
        return Outcome.PERSISTS if still else Outcome.FIXED

    def unexplained(self) -> Iterator[Operation]:
        """Call after `follow` has seen every operation."""
        moved = {o.new_index for o in self._first.operations if o.change is EditType.DISPLACED}
        changed = [o for o in self._first.operations if o.change is not EditType.DISPLACED]
        goals = {o.new_index for o in changed} - {None}
        words = {self._successor.get(o.old_index) for o in changed if o.old_index is not None}
        for each in self._later.operations:
            if each.change is EditType.DISPLACED:
                if each.new_index not in moved and each.new_index not in self._still_crossed:
                    yield each
            elif each.new_index is None:
                if each.old_index not in words:
                    yield each
            elif each.new_index not in goals:
                yield each


def _runs(operations: Iterator[Operation]) -> Iterator[tuple[Operation, ...]]:
    """Neighbouring operations are one difference, since rewording seldom stops at one word."""
    run: list[Operation] = []
    for operation in operations:
        if run and operation.gap > run[-1].gap + (run[-1].old_index is not None):
            yield tuple(run)
            run = []
        run.append(operation)
    if run:
        yield tuple(run)
