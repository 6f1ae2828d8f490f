"""The translator's history, with the real model."""

from dataclasses import replace

import pytest

from catdesk.predict.confidence.features import logistic, token_log_odds
from catdesk.predict.confidence.history import AcceptanceHistory
from catdesk.predict.confidence.labelling import labelled_words
from catdesk.predict.forcing import force
from catdesk.predict.jobs import finished
from tests.models import small_engine

OTHER_WORD = [
    ("The house is old.", "Das Gebäude ist alt."),
    ("The house is new.", "Das Gebäude ist neu."),
    ("We see the house.", "Wir sehen das Gebäude."),
]
SAME_WORD = [(source, target.replace("Gebäude", "Haus")) for source, target in OTHER_WORD]


def history_of(pairs):
    engine = small_engine()
    history = AcceptanceHistory(len(engine.vocabulary.prompt))
    for pair in pairs:
        forced = finished(force(engine, *pair))
        places, weights = range(len(forced.evidence)), engine.estimator.token
        chances = [logistic(token_log_odds(forced.evidence, at, weights)) for at in places]
        history.add(pair, forced.source, forced.evidence, chances)
    return history


@pytest.fixture(scope="module")
def confidence():
    engine = small_engine()
    met = finished(labelled_words(engine, "The house is small.", "Das Haus ist klein."))
    (word,) = (one.candidate for one in met if one.candidate.text == " Haus")
    return lambda history: replace(engine.estimator, history=history).confidence(word)


def test_a_word_loses_confidence_where_it_was_rejected_and_gains_where_it_was_taken(confidence):
    assert confidence(history_of(OTHER_WORD)) < confidence(None) - 0.2
    assert confidence(history_of(SAME_WORD)) > confidence(None)


def test_a_segment_that_is_forgotten_or_held_out_leaves_no_trace(confidence):
    history, rest = history_of(OTHER_WORD), confidence(history_of(OTHER_WORD[1:]))
    whole = confidence(history)
    with history.without(OTHER_WORD[0]):
        assert confidence(history) == pytest.approx(rest)
    assert confidence(history) == pytest.approx(whole) != rest
    history.keep([])
    assert confidence(history) == confidence(None)


def test_a_segment_counts_once_however_often_it_is_added(confidence):
    once, twice = (confidence(history_of(OTHER_WORD * times)) for times in (1, 2))
    assert twice == pytest.approx(once)
