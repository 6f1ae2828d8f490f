"""Estimators as JSON: those that ship with catdesk, and those that a user has trained."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from catdesk.errors import CatdeskError
from catdesk.files import MEGABYTE, read_file, write_file
from catdesk.folders import data_folder, resource
from catdesk.predict.confidence.features import TOKEN_FEATURES, WORD_FEATURES
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.levels import Level
from catdesk.text.languages import LanguagePair, base_language

_FORMAT = 1
_DIGITS = 5
_LARGEST_WEIGHT = 1e6
UNREADABLE = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)
"""What `from_json` raises for anything that `to_json` did not make."""


def file_name(revision: str, languages: LanguagePair) -> str:
    """An estimator fits one set of weights, under whatever name the model goes."""
    source, target = base_language(languages.source), base_language(languages.target)
    return f"{source}-{target}-{revision[:16]}.json"


def trained_path(revision: str, languages: LanguagePair) -> Path:
    return data_folder("confidence") / file_name(revision, languages)


def stored_fit(revision: str, languages: LanguagePair) -> FittedEstimator:
    """The user's estimator, or else the shipped one, or else the model's own probabilities."""
    shipped = resource("confidence", file_name(revision, languages))
    for path in filter(Path.is_file, (trained_path(revision, languages), shipped)):
        try:
            return from_json(json.loads(read_file(path, MEGABYTE)))
        except (CatdeskError, *UNREADABLE):
            # Refusing it would also refuse the model, and with that the training of a new one.
            logging.getLogger(__name__).warning(
                "%s is damaged or from another version, and is not used. Train it again.", path
            )
    return FittedEstimator()


def save_fit(path: Path, fit: FittedEstimator, about: Mapping[str, object]) -> None:
    """`about` is for people, and is not read back."""
    text = json.dumps({**about, **to_json(fit)}, indent=1, ensure_ascii=False)
    write_file(path, f"{text}\n".encode())


def to_json(fit: FittedEstimator) -> dict[str, Any]:
    fields = {
        "format": _FORMAT,
        "words": fit.words,
        "simulated": {str(level): round(rate, 3) for level, rate in fit.simulated.items()},
        "word": _named(WORD_FEATURES, fit.word),
        "mid_word": _named(WORD_FEATURES, fit.mid_word),
    }
    if fit.token is None:
        return fields
    weights = fit.token.tolist()
    state = _rounded(weights[len(TOKEN_FEATURES) :])
    return fields | {"token": _named(TOKEN_FEATURES, weights), "state": state}


def from_json(fields: Any) -> FittedEstimator:
    if fields["format"] != _FORMAT:
        raise ValueError("another format")
    token = None
    if "token" in fields:
        named = [fields["token"][name] for name in TOKEN_FEATURES]
        token = np.array(_checked([*named, *fields["state"]]))
    return FittedEstimator(
        token,
        _checked([fields["word"][name] for name in WORD_FEATURES]),
        _checked([fields["mid_word"][name] for name in WORD_FEATURES]),
        int(fields["words"]),
        {Level(level): float(rate) for level, rate in fields["simulated"].items()},
    )


def _named(names: Sequence[str], weights: Sequence[float]) -> dict[str, float]:
    return dict(zip(names, _rounded(weights[: len(names)]), strict=True))


def _rounded(weights: Sequence[float]) -> list[float]:
    return [float(f"{weight:.{_DIGITS}g}") for weight in weights]


def _checked(weights: Sequence[Any]) -> tuple[float, ...]:
    if not all(abs(weight) < _LARGEST_WEIGHT for weight in weights):
        raise ValueError("not a weight")
    return tuple(weights)
