"""How well confidences agree with what was accepted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
Labels = NDArray[np.bool_]
"""True for OK, false for BAD."""

_BINS = 10
_SURE = 1e-6


@dataclass(frozen=True, slots=True)
class Scores:
    """The measures of one estimator. F1-mult is F1-BAD times F1-OK, and both are in percent."""

    f1_bad: float
    f1_mult: float
    auc: float
    calibration_error: float

    @staticmethod
    def of(chances: Chances, guesses: Labels, labels: Labels) -> "Scores":
        bad, ok = _f1(~guesses, ~labels), _f1(guesses, labels)
        return Scores(
            100 * bad, 100 * bad * ok, auc(chances, labels), calibration_error(chances, labels)
        )


def calibration_error(chances: Chances, labels: Labels) -> float:
    """The size-weighted mean gap between confidence and acceptance, over ten equal-width bins."""
    bins = np.minimum((chances * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, chances - labels)).sum() / len(labels))


def auc(chances: Chances, labels: Labels) -> float:
    """How often an OK has a higher confidence than a BAD. Ties count half, as does no pair."""
    ok, bad = chances[labels], np.sort(chances[~labels])
    if not len(ok) or not len(bad):
        return 0.5
    beaten = np.searchsorted(bad, ok, "left") + np.searchsorted(bad, ok, "right")
    return float(beaten.mean() / (2 * len(bad)))


def log_loss(chances: Chances, labels: Labels) -> float:
    """In nats a label. It is lowest for confidences that are both calibrated and sharp."""
    return -float(np.log(np.maximum(np.where(labels, chances, 1 - chances), _SURE)).mean())


def best_cut(chances: Chances, labels: Labels) -> float:
    """The confidence, in hundredths, from which guessing OK gives the highest F1-mult."""

    def f1_mult(cut: float) -> float:
        return _f1(chances < cut, ~labels) * _f1(chances >= cut, labels)

    return max((hundredths / 100 for hundredths in range(1, 100)), key=f1_mult)


def _f1(guesses: Labels, labels: Labels) -> float:
    return float(2 * (guesses & labels).sum() / max(1, guesses.sum() + labels.sum()))
