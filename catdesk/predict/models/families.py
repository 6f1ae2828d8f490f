"""The supported architectures. This module needs no torch; a family's own module does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from catdesk.predict.models.store import ModelError

Config = Mapping[str, Any]
"""A model's config.json."""


@dataclass(frozen=True, slots=True)
class Family:
    """An architecture, whose `module` has `network` and `vocabulary`."""

    module: str
    files: Callable[[Config], list[str]]
    """What a model needs beside its configuration and weights."""


def _marian_files(config: Config) -> list[str]:
    shared = config.get("share_encoder_decoder_embeddings", True)
    return ["source.spm", "target.spm", "vocab.json", *([] if shared else ["target_vocab.json"])]


FAMILIES = {
    "marian": Family("catdesk.predict.networks.marian", _marian_files),
    "t5": Family("catdesk.predict.networks.t5", lambda _config: ["spiece.model"]),
}


def family_of(name: str, config: object) -> Family:
    kind = str(config.get("model_type") if isinstance(config, dict) else None)
    if kind not in FAMILIES:
        raise ModelError(
            f"The model {name} is of the type “{kind}”. Choose a Marian (OPUS-MT) or T5 model."
        )
    return FAMILIES[kind]
