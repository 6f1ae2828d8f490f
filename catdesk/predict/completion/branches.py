"""The roads not taken: alternatives to a word, and the keys that may depart from a suggestion."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from catdesk.predict.completion.hypothesis import DecodedWord, Hypothesis
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.splits import TypedPrefix, forks, largest, likeliest
from catdesk.predict.completion.tree import PrefixTree, Steps
from catdesk.predict.jobs import Result
from catdesk.predict.tokens.vocabulary import Tokens

_ALTERNATIVES = 10
_KEYS = 30
_RAREST_KEY = 1e-4
_SEARCHES_IN_A_PASS = 8


def first_words(tree: PrefixTree, speculator: Speculator, prefix: str) -> Steps[list[DecodedWord]]:
    """Words that may come next, likeliest first, from other tokens at each place of the best."""
    best = yield from Hypothesis.after(tree, prefix)
    typed, opening = best.typed, best.opening
    ways = likeliest((yield from forks(tree, typed)), _ALTERNATIVES) if typed.tail else []
    options = [(share, tokens, share, tokens) for tokens, share in ways]
    decoded = yield from best.next_word(speculator, 0)
    share = chance = ways[0][1] if ways else 1.0
    for place in range(opening, len(best.tokens)):
        before = best.tokens[:place]
        probabilities = tree.predictions[before].probabilities
        options += (
            (chance * float(probabilities[token]), best.tokens[:opening], share, (*before, token))
            for token in largest(probabilities, _ALTERNATIVES)
        )
        chance *= float(probabilities[best.tokens[place]])
    searches = []
    others = [option for option in options if option[3] != best.tokens[: len(option[3])]]
    for _, opened, share, tokens in sorted(others, reverse=True)[:_ALTERNATIVES]:
        hypothesis = Hypothesis(tree, typed, opened, share)
        for token in tokens[len(opened) :]:
            hypothesis.take(token)
        searches.append(hypothesis.next_word(speculator, 0))
    decoded_words = [decoded, *(yield from together(searches))]
    return sorted(filter(None, decoded_words), key=lambda decoded: -decoded.probability)


def anticipate(tree: PrefixTree, speculator: Speculator, prefix: str) -> Steps[None]:
    """Compute the first word after each key that is likely to come next."""

    def first_word(key: str) -> Steps[None]:
        hypothesis = yield from Hypothesis.after(tree, prefix + key)
        yield from hypothesis.next_word(speculator, 0)

    keys = yield from _likely_keys(tree, prefix)
    yield from together([first_word(key) for key in keys])


def _likely_keys(tree: PrefixTree, prefix: str) -> Steps[list[str]]:
    vocabulary = tree.engine.vocabulary
    typed = TypedPrefix.read(tree, prefix)
    chances: Counter[int] = Counter()
    exact: list[tuple[Tokens, float]] = []
    found = yield from forks(tree, typed)
    total = sum(float(fork.chances.sum()) for fork in found) or 1.0

    def count(codes: np.ndarray, weights: np.ndarray) -> None:
        sums = np.bincount(codes, weights) / total
        for code in np.flatnonzero(sums > _RAREST_KEY).tolist():
            chances[code] += sums[code]

    for fork in found:
        count(vocabulary.characters[fork.tokens, len(fork.rest)], fork.chances)
        if vocabulary.texts[fork.tokens[0]] == fork.rest:
            exact.append(((*fork.prefix, int(fork.tokens[0])), float(fork.chances[0])))
    for tokens, chance in exact:
        if chance / total > _RAREST_KEY:
            probabilities = (yield from tree.reach(tokens, [way[0] for way in exact])).probabilities
            count(vocabulary.characters[:, 0], probabilities * chance)
    return [chr(code) for code, _ in chances.most_common(_KEYS) if code]


def together(searches: Sequence[Steps[Result]]) -> Steps[list[Result]]:
    """Run searches side by side, the earlier ones first, so that they share their passes."""
    results: dict[int, Result] = {}
    while len(results) < len(searches):
        wants: list[Tokens] = []
        for index, search in enumerate(searches):
            if index not in results and len(wants) < _SEARCHES_IN_A_PASS:
                try:
                    wants.append(next(search)[0])
                except StopIteration as stop:
                    results[index] = stop.value
        if wants:
            yield wants
    return [results[index] for index in range(len(searches))]
