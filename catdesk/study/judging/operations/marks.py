"""The two sentences cut into runs by what happened to each word, ready to be coloured."""

from collections.abc import Iterable
from dataclasses import dataclass

from catdesk.study.judging.operations.alignment import EditAlignment, Operation
from catdesk.study.judging.operations.tokens import Tokenised
from catdesk.study.presentation.blocks import Markup, Prose, Span


@dataclass(frozen=True, slots=True)
class DiffRun:
    """A stretch of a sentence, with the operations that touched it."""

    text: str
    operations: tuple[Operation, ...] = ()
    """None for unchanged text; two, displacement first, for a word that moved and changed."""


def marked(
    alignment: EditAlignment, operations: Iterable[Operation] | None = None
) -> tuple[list[DiffRun], list[DiffRun]]:
    """The machine translation and the post-edit, with these operations marked, or all."""
    chosen = alignment.operations if operations is None else tuple(operations)
    return (
        runs_of(alignment.machine, [(o.old_index, o) for o in chosen]),
        runs_of(alignment.post_edit, [(o.new_index, o) for o in chosen]),
    )


def runs_of(sentence: Tokenised, placed: Iterable[tuple[int | None, Operation]]) -> list[DiffRun]:
    """The sentence with each operation marked on the word at the index given with it."""
    by_word: dict[int, tuple[Operation, ...]] = {}
    for index, operation in placed:
        if index is not None:
            by_word[index] = (*by_word.get(index, ()), operation)
    runs, done = [], 0
    for index in sorted(by_word):
        start, end = sentence.span(index)
        runs += [
            DiffRun(sentence.text[done:start]),
            DiffRun(sentence.text[start:end], by_word[index]),
        ]
        done = end
    return [run for run in (*runs, DiffRun(sentence.text[done:])) if run.text]


def inked(runs: Iterable[DiffRun]) -> Prose:
    return tuple(
        Span(run.text, Markup(run.operations[0].change)) if run.operations else run.text
        for run in runs
    )
