"""How many typed segments calibrate a model that has no estimator, and what refits add to one."""

import random

import numpy as np

from benchmarks.confidence.news import News
from catdesk.editing.model.calibration import MAX_SEGMENTS, REFIT_EVERY
from catdesk.predict.confidence.features import WORD_FEATURES
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.fitting import refit
from catdesk.predict.confidence.samples import WordSample
from catdesk.predict.confidence.scores import calibration_error
from catdesk.predict.jobs import finished

RUNS = 40


def without_token_weights(sample: WordSample) -> WordSample:
    rows = sample.rows.copy()
    rows[:, WORD_FEATURES.index("log_odds")] = sample.column("own_log_odds")
    return WordSample(rows, sample.labels)


def curve(segments: list[WordSample], test: WordSample) -> None:
    """Each run is a translator who starts somewhere in the text and goes on in order."""
    counts = range(0, min(MAX_SEGMENTS, len(segments)) + 1, REFIT_EVERY)
    errors, calibrated = np.zeros((2, RUNS, len(counts)))
    for run in range(RUNS):
        first, fit = random.Random(run).randrange(len(segments)), FittedEstimator()
        typed = segments[first:] + segments[:first]
        for column, count in enumerate(counts):
            fit = finished(refit(FittedEstimator(), fit, typed[:count]))
            errors[run, column] = calibration_error(test.chances(fit), test.labels)
            calibrated[run, column] = fit.calibrated
    print("Segments  Mean error  Runs within 0.025  Runs called calibrated")
    for count, error, called in zip(counts, errors.T, calibrated.T, strict=True):
        print(f"{count:8}{error.mean():12.3f}{(error <= 0.025).mean():19.0%}{called.mean():24.0%}")


def as_in_the_editor(start: FittedEstimator, segments: list[WordSample]) -> None:
    """Each segment gets its confidences from the fit to those before it."""
    fit, chances = start, []
    for done, segment in enumerate(segments):
        if done % REFIT_EVERY == 0:
            fit = finished(refit(start, fit, segments[max(0, done - MAX_SEGMENTS) : done]))
        chances.append(segment.part(mid_word=False).chances(fit))
    labels = WordSample.joined(segments).part(mid_word=False).labels
    error = calibration_error(np.concatenate(chances), labels)
    print(f"The trained estimator, refitted as the test set is typed: error {error:.3f}")


def main(news: News) -> None:
    segments = news.words(news.test)
    plain = [*map(without_token_weights, segments)]
    curve(plain[::2], WordSample.joined(plain[1::2]).part(mid_word=False))
    as_in_the_editor(news.fit, segments)
