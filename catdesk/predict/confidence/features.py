"""What the estimator looks at. All of it is a by-product of decoding.

docs/benchmarks/confidence.md has the features that were tried and left out.
"""

from collections.abc import Sequence
from math import exp, log, log1p

import numpy as np

from catdesk.predict.confidence.history import AcceptanceHistory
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
_STEERED_SHARE = 0.3
"""Token weights temper a plain model's overconfidence. Learning has done most of that already, so
a steered token gets only this share of the correction, which is best on the tuning lines."""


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


def token_log_odds(evidence: Sequence[Evidence], index: int, weights: Weights | None) -> float:
    """That the first choice in that place is written. Without weights, the model's own."""
    token = evidence[index]
    own = _log_odds(token.best_probability)
    if weights is None:
        return own
    estimated = float(np.concatenate((token_features(evidence, index), token.state)) @ weights)
    return own + _STEERED_SHARE * (estimated - own) if len(token.steering) else estimated


def word_features(
    candidate: WordCandidate, token_weights: Weights | None, history: AcceptanceHistory | None
) -> list[float]:
    """`log_odds` is of the model's own probability, with each first choice's share of it
    replaced by that token's estimated chance."""
    own = corrected = candidate.probability
    evidence, places = candidate.evidence, range(candidate.start, candidate.end)
    for place in places:
        if evidence[place].was_predicted:
            shift = history.shift(candidate.source, evidence, place) if history else 0
            odds = token_log_odds(evidence, place, token_weights) + shift
            corrected *= logistic(odds) / evidence[place].probability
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
