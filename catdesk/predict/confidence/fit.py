"""The editor's estimator: one regression for tokens, whose chances go into one for whole words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import mul

from catdesk.predict.confidence.features import WORD_FEATURES, logistic, word_features
from catdesk.predict.confidence.history import AcceptanceHistory
from catdesk.predict.confidence.levels import Level
from catdesk.predict.confidence.regression import Weights
from catdesk.predict.evidence import WordCandidate

STOP_BELOW = 0.08
ENOUGH_WORDS = 2500
"""The labelled words from which an estimator counts as calibrated."""

_AT_ITS_WORD = tuple(float(name == "log_odds") for name in WORD_FEATURES)


@dataclass(frozen=True, slots=True, eq=False)
class FittedEstimator:
    """The weights behind a word's confidence. Unfitted, they give the model's own probability."""

    token: Weights | None = None
    """For TOKEN_FEATURES and then the decoder's state."""
    word: Sequence[float] = _AT_ITS_WORD
    """For WORD_FEATURES, of a word that has not been begun."""
    mid_word: Sequence[float] = _AT_ITS_WORD
    words: int = 0
    """How many labelled words are behind it."""
    simulated: Mapping[Level, float] = field(default_factory=dict)
    """The share of each level's words that was accepted, in the text that it was last fitted on."""
    threshold: float = STOP_BELOW
    """Extent.LIKELY stops once the product of the confidences has fallen below this."""
    history: AcceptanceHistory | None = None
    """The translator's, which moves each token's chance. It is never stored."""

    @property
    def calibrated(self) -> bool:
        return self.words >= ENOUGH_WORDS

    def confidence(self, candidate: WordCandidate) -> float:
        weights = self.mid_word if candidate.typed else self.word
        return logistic(sum(map(mul, weights, word_features(candidate, self.token, self.history))))
