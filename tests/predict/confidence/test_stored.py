import json

import numpy as np
import pytest

from catdesk.folders import resource
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.levels import DOUBTFUL_BELOW, LIKELY_FROM, Level
from catdesk.predict.confidence.stored import (
    file_name,
    from_json,
    save_fit,
    stored_fit,
    to_json,
    trained_path,
)
from catdesk.predict.models.catalogue import offers
from catdesk.text.languages import LanguagePair
from tests.models import EN_DE

SHIPPED = sorted(resource("confidence").glob("*.json"))
REVISION = next(
    fields["revision"]
    for fields in (json.loads(path.read_bytes()) for path in SHIPPED)
    if fields["model"].endswith("t5-small")
)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_estimator_is_for_a_model_on_offer_and_its_colours_are_true(path):
    fields = json.loads(path.read_bytes())
    languages, fit = LanguagePair(*path.name.split("-")[:2]), from_json(fields)
    assert fields["model"] in [offer.name for offer in offers(languages)]
    assert path.name == file_name(fields["revision"], languages)
    assert fit.calibrated and to_json(fit).items() <= fields.items()
    likely, uncertain, doubtful = (fit.simulated[level] for level in Level)
    assert doubtful < DOUBTFUL_BELOW < uncertain < LIKELY_FROM < likely


def test_an_estimator_goes_with_the_weights_and_the_languages_whatever_their_region():
    assert stored_fit(REVISION, LanguagePair("en-GB", "de-CH")).calibrated
    assert not stored_fit("0" * 64, EN_DE).calibrated
    assert not stored_fit(REVISION, LanguagePair("en", "cs")).calibrated


def test_a_trained_estimator_takes_the_place_of_the_shipped_one():
    save_fit(trained_path(REVISION, EN_DE), FittedEstimator(np.arange(12) / 8, words=7), {})
    found = stored_fit(REVISION, EN_DE)
    assert (found.words, found.token.tolist()) == (7, [n / 8 for n in range(12)])


GOOD = json.dumps(to_json(FittedEstimator(words=7)))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        GOOD[:-9],
        GOOD.replace('"format": 1', '"format": 2'),
        GOOD.replace("1.0", "NaN"),
        GOOD.replace("1.0", '"1"'),
        GOOD.replace("log_odds", "odds"),
    ],
    ids=range(7),
)
def test_a_damaged_estimator_is_named_and_passed_over(text, caplog):
    path = trained_path(REVISION, EN_DE)
    path.write_text(text)
    assert stored_fit(REVISION, EN_DE).calibrated
    assert path.name in caplog.text
