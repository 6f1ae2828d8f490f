import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from catdesk.predict.confidence.features import WORD_FEATURES
from catdesk.predict.confidence.fit import ENOUGH_WORDS, FittedEstimator
from catdesk.predict.confidence.fitting import FEWEST_SEGMENTS, refit
from catdesk.predict.confidence.levels import Level
from catdesk.predict.confidence.regression import regress
from catdesk.predict.confidence.samples import WordSample
from catdesk.predict.confidence.scores import calibration_error
from catdesk.predict.jobs import finished


def segments(count, shift=0.0, seed=0, supported=0.0):
    """Words whose real log odds are `shift` above the model's, and `supported` more if steered."""
    generator = np.random.default_rng(seed)
    made = []
    for _ in range(count):
        odds, steered = generator.normal(0.5, 2, 30), generator.random(30) < 0.3
        columns = {"constant": 1, "log_odds": odds, "steering_support": steered}
        rows = np.column_stack([np.broadcast_to(columns.get(n, 0.0), 30) for n in WORD_FEATURES])
        real = odds + shift + supported * steered
        made.append(WordSample(rows, generator.logistic(size=30) < real))
    return made


def error(fit, samples):
    sample = WordSample.joined(samples)
    return calibration_error(sample.chances(fit), sample.labels)


@pytest.mark.parametrize("start", [0.0, 8.0])
def test_the_regression_agrees_with_scikit_learn_from_any_start(start):
    generator = np.random.default_rng(1)
    rows = generator.normal(size=(9000, 3))
    labels = generator.logistic(size=9000) < rows @ [1, -2, 0]
    expected = LogisticRegression(C=1e4, fit_intercept=False, tol=1e-8).fit(rows, labels).coef_[0]
    found = finished(regress(rows, labels, np.full(3, start), np.full(3, 100.0)))
    assert found == pytest.approx(expected, abs=1e-3)


def test_without_examples_the_regression_keeps_its_start():
    prior = np.array([1.0, -2.0])
    found = finished(regress(np.zeros((0, 2)), np.zeros(0, bool), prior, np.ones(2)))
    assert found == pytest.approx(prior)


def test_a_refit_calibrates_for_a_translator_who_accepts_less_than_the_model_expects():
    fit = finished(
        refit(FittedEstimator(), FittedEstimator(), segments(ENOUGH_WORDS // 30 + 1, shift=-1))
    )
    later = segments(300, shift=-1, seed=1)
    assert error(fit, later) < 0.03 < 0.1 < error(FittedEstimator(), later)
    assert fit.calibrated
    assert fit.simulated[Level.DOUBTFUL] < 0.4 < 0.7 < fit.simulated[Level.LIKELY]


def test_a_refit_learns_what_the_steering_says_of_a_word():
    start = FittedEstimator(words=ENOUGH_WORDS)
    fit = finished(refit(start, start, segments(100, supported=2)))
    assert fit.word[WORD_FEATURES.index("steering_support")] == pytest.approx(2, abs=0.4)


def test_a_refit_that_does_worse_on_the_latest_segments_is_not_adopted():
    changed_habits = segments(30, shift=-2) + segments(10, shift=0.5, seed=1)
    assert (
        finished(refit(FittedEstimator(), FittedEstimator(), changed_habits)).word
        == FittedEstimator().word
    )


def test_a_few_segments_change_nothing_and_some_more_are_not_yet_enough():
    present, empty = FittedEstimator(), [WordSample.joined([])] * 5
    assert finished(refit(present, present, segments(FEWEST_SEGMENTS - 1, -3) + empty)) is present
    early = finished(refit(present, present, segments(FEWEST_SEGMENTS, -3)))
    assert early.word != present.word and not early.calibrated
