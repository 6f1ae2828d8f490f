"""What the decoder computed at one place in a target, and what that says about a token."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from catdesk.predict.tokens.source import Source

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """About one token of a target, whether it was forced, typed or suggested."""

    token: int
    probability: float
    best: int
    """The first choice in this token's place."""
    best_probability: float
    attention: Floats
    """[S]: over `Source.tokens`."""
    state: Floats
    """[W]: the normalised input of the last feed-forward block."""
    steering: Floats
    """The steering's own features; empty without steering."""

    @property
    def was_predicted(self) -> bool:
        return self.token == self.best


class Prediction:
    """The distribution over the next token, after any steering."""

    def __init__(
        self, probabilities: Floats, attention: Floats, state: Floats, steering: Floats
    ) -> None:
        # Copies, since a view of one row would keep its whole batch alive.
        self.probabilities = probabilities.copy()
        self._rest = attention.copy(), state.copy(), steering.copy()
        self.best = int(probabilities.argmax())
        self._evidence: dict[int, Evidence] = {}

    def evidence(self, token: int) -> Evidence:
        if token not in self._evidence:
            own, best = map(float, self.probabilities[[token, self.best]])
            self._evidence[token] = Evidence(token, own, self.best, best, *self._rest)
        return self._evidence[token]


@dataclass(frozen=True, slots=True)
class WordCandidate:
    """A word that is about to be suggested."""

    source: Source
    text: str
    """What one accept key takes, in the model's own spelling."""
    typed: int
    """How many characters of the word have been typed; `text` is the rest."""
    probability: float
    """The model's, given what has been typed."""
    evidence: Sequence[Evidence]
    """For every token from the start of the target through the word. After a word of letters or
    digits, also for the token that showed it to be complete."""
    start: int
    end: int
    """The word's tokens are `evidence[start:end]`: none, if it came in an earlier word's token."""
