"""Finding the very model that a condition was frozen with, on another computer."""

from contextlib import suppress

from catdesk.predict.models.store import Model, ModelError, installed_models
from catdesk.study.trial.conditions import Condition


def pinned_model(condition: Condition) -> Model | None:
    """The installed model with the pinned weights, whatever it is called here."""
    for model in sorted(installed_models(), key=lambda model: model.label != condition.model):
        with suppress(ModelError, OSError):
            # A download's digest is on record; the predictor checks the weights as it loads them.
            if (model.digests.get(model.weights.name) or model.revision()) == condition.revision:
                return model
    return None
