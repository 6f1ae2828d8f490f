"""The shipped estimator with the real model."""

from itertools import pairwise

import numpy as np
import pytest

from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.formats.lines import read_aligned
from catdesk.predict.confidence.doubts import doubtful_spans
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.labelling import labelled_words
from catdesk.predict.confidence.samples import WordSample
from catdesk.predict.confidence.scores import auc
from catdesk.predict.jobs import finished
from tests.models import EN_DE, small_engine, small_model

SOURCE = "The house is small, and the garden is very beautiful."
TARGET = "Das Häuschen ist klein, aber der Garten ist wunderschön."


@pytest.fixture(scope="module")
def met():
    return finished(labelled_words(small_engine(), SOURCE, TARGET))


def test_a_rehearsal_meets_the_words_and_confidences_that_the_editor_shows(met):
    with Typist(small_model(), EN_DE) as typist:
        answers = typist.patient(SOURCE, TARGET, Display.COLOURS).answers
    firsts = [answer.words[0] for answer in answers if not answer.request.kept]
    after_departures = [met[0], *(b for a, b in pairwise(met) if not a.accepted)]
    assert len(firsts) > 3
    assert [one.candidate.text for one in after_departures] == [word.text for word in firsts]
    confidences = [small_engine().estimator.confidence(m.candidate) for m in after_departures]
    assert confidences == pytest.approx([word.confidence for word in firsts], abs=0.05)


def test_a_word_is_accepted_when_the_target_goes_on_with_it(met):
    verdicts = {one.candidate.text: one.accepted for one in met if not one.candidate.typed}
    assert verdicts[" Garten"] and not verdicts[" Haus"]
    assert any(one.candidate.typed for one in met)


def test_training_sees_the_chances_that_the_editor_computes(met):
    fit = small_engine().estimator
    expected = [fit.confidence(one.candidate) for one in met]
    assert WordSample.of(met, fit.token).chances(fit) == pytest.approx(expected)


def test_without_an_estimator_the_model_is_taken_at_its_word(met):
    own = [one.candidate.probability for one in met]
    assert [FittedEstimator().confidence(one.candidate) for one in met] == pytest.approx(
        own, abs=2e-4
    )


@pytest.mark.parametrize(
    "pair",
    [("word " * 600, "Wort"), ("A word.", "Wort " * 200), ("A word.", "")],
    ids=["long source", "long target", "empty target"],
)
def test_a_segment_that_cannot_be_rehearsed_gives_no_labels(pair):
    assert finished(labelled_words(small_engine(), *pair)) == []


def test_text_outside_the_vocabulary_is_typed_to_its_end():
    met = finished(
        labelled_words(small_engine(), "See {name} in Łódź.", "Siehe 😀 {name}\u00a0in Łódź.")
    )
    assert (met[-1].candidate.text, met[-1].accepted) == (".", True)


def test_the_shipped_estimator_is_true_on_text_that_it_has_not_seen(shared):
    engine = small_engine()
    lines = read_aligned(*(shared / f"wmt/newstest2017.en-de.{code}" for code in ("en", "de")))
    pairs = list(zip(*lines, strict=True))[::150]
    met = [one for pair in pairs for one in finished(labelled_words(engine, *pair))]
    chances = np.array([engine.estimator.confidence(one.candidate) for one in met])
    labels = np.array([one.accepted for one in met])
    assert engine.estimator.calibrated
    assert chances.mean() == pytest.approx(labels.mean(), abs=0.05)
    assert auc(chances, labels) > 0.78


def test_the_odd_word_of_a_translation_is_doubtful_wherever_stand_ins_shift_it():
    source = "Visit https://example.org/a_very/long/path and read the book."
    target = "Besuchen Sie https://example.org/a_very/long/path und lesen Sie das Pferd."
    spans = finished(doubtful_spans(small_engine(), source, target))
    assert [target[start:end] for start, end in spans] == ["Pferd"]
