"""The features, heuristics and regressions of Knowles and Koehn (2018), section 3."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from enum import IntEnum

import numpy as np

from catdesk.predict.confidence.regression import Rows
from catdesk.predict.confidence.scores import Chances, Labels, Scores
from catdesk.predict.evidence import Evidence

_CUT = 0.99
_RANDOM_RUNS = 5
_CLASS_WEIGHTS = {False: 2, True: 1}


class Feature(IntEnum):
    """The columns of `paper_features`."""

    PREVIOUS_CORRECT = 0
    GOLD_SCORE = 1
    """The model's probability of the previous token of the reference."""
    PREDICTED_SCORE = 2
    """The model's probability of its previous prediction."""
    SCORE_DIFFERENCE = 3
    INDEX = 4
    FIRST_TOKEN = 5
    CURRENT_SCORE = 6


def paper_features(sentence: Sequence[Evidence]) -> Rows:
    """The first token counts as following a prediction that was certain and correct."""
    before = [(True, 1.0, 1.0)]
    before += [(one.was_predicted, one.probability, one.best_probability) for one in sentence]
    return np.array(
        [
            (correct, gold, predicted, predicted - gold, index, index == 0, one.best_probability)
            for index, (one, (correct, gold, predicted)) in enumerate(
                zip(sentence, before, strict=False)
            )
        ]
    )


def heuristics(rows: Rows, labels: Labels) -> dict[str, Scores]:
    """The rows of the paper's Table 2. A heuristic's feature stands for its confidence."""
    columns = rows.T.astype(np.float64)

    def above(feature: Feature, cut: float = _CUT) -> Scores:
        return Scores.of(columns[feature], columns[feature] > cut, labels)

    difference = columns[Feature.SCORE_DIFFERENCE]
    return {
        "random": _random(labels),
        "previous_correct": above(Feature.PREVIOUS_CORRECT, 0.5),
        "gold_score": above(Feature.GOLD_SCORE),
        "predicted_score": above(Feature.PREDICTED_SCORE),
        "score_difference": Scores.of(1 - difference, difference < _CUT, labels),
        "current_score": above(Feature.CURRENT_SCORE),
    }


def regression(
    rows: Rows, labels: Labels, *, with_current_score: bool
) -> Callable[[Rows], Chances]:
    """Fit one of the two regressions. It guesses OK where its result is above one half."""
    from sklearn.linear_model import LogisticRegression  # Slow, and the editor never needs it.

    used = slice(None if with_current_score else Feature.CURRENT_SCORE)
    fitted = LogisticRegression(class_weight=_CLASS_WEIGHTS).fit(rows[:, used], labels)
    return lambda others: fitted.predict_proba(others[:, used])[:, 1]


def _random(labels: Labels) -> Scores:
    draws = np.random.default_rng(0).random((_RANDOM_RUNS, len(labels)))
    runs = [astuple(Scores.of(chances, chances > 0.5, labels)) for chances in draws]
    return Scores(*np.mean(runs, 0).tolist())
