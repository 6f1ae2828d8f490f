"""Fixing a condition's model, and finding that very model on another computer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from catdesk.editing.model.predictor import Predictor
from catdesk.predict.models.store import Model, ModelError, installed_models
from catdesk.study.trial.conditions import Condition
from catdesk.text.languages import LanguagePair


def pinned(condition: Condition, model: Model) -> Condition:
    return replace(condition, model=model.label, revision=model.revision())


def pinned_model(condition: Condition) -> Model | None:
    """The installed model with the pinned weights, whatever it is called here."""
    for model in sorted(installed_models(), key=lambda model: model.label != condition.model):
        with suppress(ModelError, OSError):
            # A download's digest is on record; the predictor checks the weights as it loads them.
            if (model.digests.get(model.weights.name) or model.revision()) == condition.revision:
                return model
    return None


@contextmanager
def loaded(model: Model, languages: LanguagePair) -> Iterator[Predictor]:
    predictor = Predictor()
    try:
        predictor.load(model.name, languages)
        predictor.wait_idle()
        yield predictor
    finally:
        predictor.close()
