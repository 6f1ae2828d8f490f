"""Fitting the estimator to labelled tokens and words, and refitting it to one translator."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from catdesk.predict.confidence.features import TOKEN_FEATURES, WORD_FEATURES
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.regression import Weights, regress
from catdesk.predict.confidence.samples import TokenSample, WordSample
from catdesk.predict.confidence.scores import log_loss
from catdesk.predict.jobs import Job

# How far a weight may be expected to move. For the state it is in units of each dimension's size.
_STATE_SPREAD = 0.012
_SPREAD = 0.3
_REFIT_SPREAD = 0.1
_STEERING_SPREAD = 1.0
_BACKED = 0.22
"""The log odds that a word gains when a remembered segment has it too. An estimator trained on news
without steering is that much too cautious about such words, on the lines that tune the gate."""
FEWEST_SEGMENTS = 20
_LATEST_SEGMENTS = (10, 30)
"""A quarter of the segments judge a refit, but at least and at most these."""


def fit_tokens(sample: TokenSample) -> Job[Weights]:
    return regress(sample.rows, sample.labels, *token_prior(sample))


def token_prior(sample: TokenSample) -> tuple[Weights, Weights]:
    """The weights that take the model at its word, and how far each may be expected to move."""
    sizes = np.sqrt(np.einsum("ij,ij->j", sample.states, sample.states) / len(sample.labels))
    spread = np.concatenate(
        [np.full(len(TOKEN_FEATURES), _SPREAD), _STATE_SPREAD / np.maximum(sizes, 1e-6)]
    )
    prior = np.zeros(len(spread))
    prior[TOKEN_FEATURES.index("log_odds")] = 1
    return prior, spread


def fit_words(start: FittedEstimator, sample: WordSample) -> Job[FittedEstimator]:
    """Move the word weights of `start` as far as the sample warrants."""
    usual = _REFIT_SPREAD if start.calibrated else _SPREAD
    # Estimators are trained without steering, so they know nothing of its features.
    spread = np.array([_STEERING_SPREAD if "steering" in name else usual for name in WORD_FEATURES])
    weights = []
    for mid_word, prior in ((False, np.array(start.word)), (True, np.array(start.mid_word))):
        if start.token is not None and not start.words:
            prior[WORD_FEATURES.index("steering_backed")] = _BACKED
        part = sample.part(mid_word=mid_word)
        fitted = yield from regress(part.rows, part.labels, prior, spread)
        weights.append(tuple(fitted.tolist()))
    return _tried(replace(start, word=weights[0], mid_word=weights[1]), start, sample)


def refit(
    start: FittedEstimator, present: FittedEstimator, segments: Sequence[WordSample]
) -> Job[FittedEstimator]:
    """Fit from `start` on the earlier segments. The result has the new weights only if they do
    better than those of `present` on the latest ones."""
    segments = [segment for segment in segments if len(segment)]
    if len(segments) < FEWEST_SEGMENTS:
        return present
    count = int(np.clip(len(segments) // 4, *_LATEST_SEGMENTS))
    latest = WordSample.joined(segments[-count:])
    rival = yield from fit_words(start, WordSample.joined(segments[:-count]))
    better = min((present, rival), key=lambda fit: log_loss(latest.chances(fit), latest.labels))
    return _tried(better, start, WordSample.joined(segments))


def _tried(fit: FittedEstimator, start: FittedEstimator, sample: WordSample) -> FittedEstimator:
    rates = {level: float(labels.mean()) for level, labels in sample.by_level(fit).items()}
    return replace(fit, words=max(fit.words, start.words + len(sample)), simulated=rates)
