"""The seam for confidence: from what decoding computed to a word's chance of being accepted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from catdesk.predict.evidence import Evidence
from catdesk.predict.tokens.source import Source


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


class Estimator(Protocol):
    @property
    def threshold(self) -> float:
        """Extent.LIKELY stops once the product of the confidences has fallen below this."""

    def confidence(self, candidate: WordCandidate) -> float:
        """The chance that the word is accepted, given that the words before it are."""
