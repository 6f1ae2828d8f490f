"""From typed characters to tokens: the likeliest way to split an unfinished word.

The tokeniser would split "Gebäu" as if it were a whole word. The model may rather be thinking of
the one token "Gebäude", so the last word is left open and its splits are searched best first.
"""

import heapq
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from catdesk.predict.completion.tree import PrefixTree, Steps
from catdesk.predict.tokens.vocabulary import Tokens

_OPEN_TOKENS = 5
"""Of a long word, or of a script without spaces, only the last few tokens are open."""
_DETOURS = 4
"""How many splits are tried beside the tokeniser's own."""


@dataclass(frozen=True, slots=True)
class TypedPrefix:
    """What was typed, as the tokens that are settled and those that may be split otherwise."""

    settled: Tokens
    open: Tokens
    """The tokeniser's split of `tail`."""
    tail: str
    """What the next tokens must begin with, in the model's spelling."""

    @staticmethod
    def read(tree: PrefixTree, prefix: str) -> "TypedPrefix":
        vocabulary = tree.engine.vocabulary
        tokens = tree.engine.target_tokens(tree.source, prefix)
        if not tokens or prefix[-1].isspace():
            return TypedPrefix(tokens, (), " ")
        start = len(tokens)
        while start > max(0, len(tokens) - _OPEN_TOKENS) and vocabulary.texts[tokens[start - 1]]:
            start -= 1
            if vocabulary.texts[tokens[start]][0] == " ":
                break
        return TypedPrefix(tokens[:start], tokens[start:], vocabulary.text(tokens[start:]))


@dataclass(frozen=True, slots=True, eq=False)
class Fork:
    """A place from which one more token can cover the rest of what was typed."""

    prefix: Tokens
    rest: str
    tokens: NDArray[np.intp]
    """Never empty."""
    chances: NDArray[np.float64]
    """Of each token together with the open tokens before it."""


def forks(tree: PrefixTree, typed: TypedPrefix) -> Steps[list[Fork]]:
    """The forks that were looked at, up to where no other could hold a likelier token."""
    vocabulary = tree.engine.vocabulary
    usual = typed.settled + typed.open
    queue = [(-1.0, typed.settled, typed.tail)]
    found: list[Fork] = []
    best, leader, detours = -1.0, usual, 0
    while queue and -queue[0][0] > best:
        negated, prefix, rest = heapq.heappop(queue)
        detours += prefix != usual[: len(prefix)]
        if detours > _DETOURS and prefix != usual[: len(prefix)]:
            continue
        # A few more rows cost little, and may each save a pass.
        rivals = [other for chance, other, _ in heapq.nsmallest(2, queue) if -chance > best]
        probabilities = (yield from tree.reach(prefix, [leader, *rivals])).probabilities
        tokens = vocabulary.starting_with(rest)
        if len(tokens):
            found.append(Fork(prefix, rest, tokens, probabilities[tokens] * np.float64(-negated)))
            place = found[-1].chances.argmax()
            if found[-1].chances[place] > best:
                best, leader = found[-1].chances[place], (*prefix, int(tokens[place]))
        for token in vocabulary.beginnings_of(rest):
            further = (*prefix, token), rest[len(vocabulary.texts[token]) :]
            heapq.heappush(queue, (negated * float(probabilities[token]), *further))
    return found


def likeliest(found: list[Fork], count: int) -> list[tuple[Tokens, float]]:
    """The best ways to cover what was typed, each with its share of all the ways."""
    total = sum(float(fork.chances.sum()) for fork in found) or 1.0
    ways = [
        ((*fork.prefix, int(fork.tokens[place])), float(fork.chances[place]) / total)
        for fork in found
        for place in largest(fork.chances, count)
    ]
    return heapq.nlargest(count, ways, key=lambda way: way[1])


def largest(values: NDArray[np.floating], count: int) -> list[int]:
    """The places of the `count` largest values, in no order."""
    if count == 1:
        return [int(values.argmax())]
    return list(np.argpartition(values, -min(count, len(values)))[-count:].tolist())
