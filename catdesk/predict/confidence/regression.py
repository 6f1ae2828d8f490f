"""Logistic regression that starts from earlier weights, which scikit-learn's cannot."""

import numpy as np
from numpy.typing import NDArray

from catdesk.predict.confidence.scores import Chances, Labels
from catdesk.predict.jobs import Job

Weights = NDArray[np.float64]
Rows = NDArray[np.floating]
"""[N, F]: the features of N examples."""

_MAX_STEPS = 50
_SETTLED = 1e-3
"""A step that promises fewer nats than this, over all examples, is the last."""
_BLOCK = 4096


def chances_of(rows: Rows, weights: Weights) -> Chances:
    return np.asarray(0.5 + 0.5 * np.tanh(_log_odds(rows, weights) / 2))


def regress(rows: Rows, labels: Labels, prior: Weights, spread: Weights) -> Job[Weights]:
    """The likeliest weights, if each is normal around `prior` with the deviation `spread`."""
    firmness, signs = spread**-2, np.where(labels, -1.0, 1.0)

    def cost(weights: Weights) -> float:
        log_loss = np.logaddexp(0, signs * _log_odds(rows, weights)).sum()
        return float(log_loss + firmness @ (weights - prior) ** 2 / 2)

    weights = prior
    for _ in range(_MAX_STEPS):
        gradient, hessian = firmness * (weights - prior), np.diag(firmness)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK].astype(np.float64)
            chances = chances_of(block, weights)
            gradient += (chances - labels[start : start + _BLOCK]) @ block
            block *= np.sqrt(chances * (1 - chances))[:, None]
            hessian += block.T @ block
            yield
        step, present = np.linalg.solve(hessian, gradient), cost(weights)
        # Newton's method overshoots when it starts far from the answer.
        while gradient @ step > _SETTLED and cost(weights - step) > present:
            step /= 2
        weights = weights - step
        if gradient @ step <= _SETTLED:
            break
    return weights


def _log_odds(rows: Rows, weights: Weights) -> Weights:
    # Multiplying in the rows' own type spares a copy of them.
    return (rows @ weights.astype(rows.dtype)).astype(np.float64)
