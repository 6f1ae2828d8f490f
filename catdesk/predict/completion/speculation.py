"""Guesses at the next few tokens, which one pass can check for little more than the cost of one.

After a correction the model usually finds its way back into its old suggestion, and it copies
names and numbers from the source. A wrong guess costs time, and never changes the result.
"""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from catdesk.predict.tokens.vocabulary import Tokens

_CONTEXTS = (3, 2, 1)


class Speculator:
    """An n-gram model of the `likely` sequences that the target may quote, the likeliest last."""

    def __init__(self, likely: Sequence[Tokens], texts: Sequence[str], end: int) -> None:
        self._texts, self._end = texts, end
        self._followers: dict[Tokens, int] = {}
        self.suggestion: Tokens = ()
        """The tokens of the last suggestion, from the start of the target."""
        for tokens in likely:
            self._learn(tokens, 0)

    def follow(self, suggestion: Tokens, new_from: int) -> None:
        self.suggestion = suggestion
        self._learn(suggestion, new_from)

    def _learn(self, tokens: Tokens, start: int) -> None:
        for place in range(start, len(tokens)):
            for length in _CONTEXTS:
                self._followers[tokens[max(0, place - length) : place]] = tokens[place]

    def observe(self, prefix: Tokens, token: int) -> None:
        """Learn from a branch that nobody followed, unless something better is known."""
        for length in _CONTEXTS:
            self._followers.setdefault(prefix[-length:], token)

    def guesses(self, prefix: Tokens, length: int) -> list[Tokens]:
        """Extensions of `prefix`, by about `length` tokens in all."""
        line = self._followed(prefix, length)
        if len(line) > len(prefix) or length < 4:
            return [line]
        # A new word: it takes the place of an old one, or goes before it.
        old = self.suggestion[Prefix.similarity(prefix, self.suggestion) :]
        starts = [token for token in old if not self._texts[token][:1].isalnum()]
        return [self._followed((*prefix, token), length // 2 - 1) for token in starts[:2]]

    def _followed(self, prefix: Tokens, length: int) -> Tokens:
        for _ in range(length):
            known = (self._followers.get(prefix[-context:]) for context in _CONTEXTS)
            token = next((token for token in known if token is not None), self._end)
            if token == self._end:
                break
            prefix = (*prefix, token)
        return prefix
