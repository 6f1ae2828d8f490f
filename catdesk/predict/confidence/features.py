"""What the estimator looks at. All of it is a by-product of decoding.

docs/benchmarks/confidence.md has the features that were tried and left out.
"""

from collections.abc import Sequence
from math import exp, log, log1p

import numpy as np

from catdesk.predict.confidence.regression import Weights
from catdesk.predict.evidence import Evidence, WordCandidate

TOKEN_FEATURES = (
    "constant",
    "log_odds",
    "probability",
    "log_probability",
    "previous_correct",
    "previous_correct_log_odds",
    "previous_log_probability",
    "log_index",
    "first_token",
)
"""The decoder's state follows them."""
WORD_FEATURES = (
    "constant",
    "log_odds",
    "own_log_odds",
    "own_probability",
    "own_log_probability",
    "log_tokens",
    "no_token",
    "log_length",
    "log_typed",
    "steering_shift",
    "steering_support",
    "steering_term",
    "steering_backed",
)
_UNSTEERED = [0.0, 0.0, 0.0]
_SURE = 1e-4


def token_features(evidence: Sequence[Evidence], index: int) -> list[float]:
    """Of the first choice in that place."""
    probability = evidence[index].best_probability
    odds = _log_odds(probability)
    previous = evidence[index - 1] if index else None
    correct = previous is None or previous.was_predicted
    return [
        1.0,
        odds,
        probability,
        _log(probability),
        correct,
        correct * odds,
        _log(previous.probability) if previous else 0.0,
        log1p(index),
        previous is None,
    ]


def word_features(candidate: WordCandidate, token_weights: Weights | None) -> list[float]:
    """`log_odds` is of the model's own probability, with each first choice's share of it
    replaced by that token's estimated chance."""
    own = corrected = candidate.probability
    evidence, places = candidate.evidence, range(candidate.start, candidate.end)
    if token_weights is not None:
        for place in places:
            token = evidence[place]
            if token.was_predicted:
                row = np.concatenate((token_features(evidence, place), token.state))
                corrected *= logistic(float(row @ token_weights)) / token.probability
    steered = [evidence[place].steering.tolist() for place in places]
    means = [sum(values) / len(values) for values in zip(*steered, strict=True)]
    shift, support, term = means or _UNSTEERED
    return [
        1.0,
        _log_odds(corrected),
        _log_odds(own),
        own,
        _log(own),
        log1p(len(places)),
        not places,
        log(len(candidate.text.strip()) or 1),
        log1p(candidate.typed),
        shift,
        support,
        term,
        support > 0,
    ]


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 50)))


def _log(probability: float) -> float:
    return log(max(probability, _SURE))


def _log_odds(probability: float) -> float:
    return _log(min(probability, 1.0)) - _log(1 - probability)
