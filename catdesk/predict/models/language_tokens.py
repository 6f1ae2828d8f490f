"""The token, such as >>ces<<, by which a Marian model with several targets is told which one."""

import re
from collections.abc import Container, Iterable

import langcodes

# Where OPUS-MT names the individual language, or has a code of its own.
_OPUS_CODES = {
    "ar": ("ara", "arb"),
    "fa": ("pes",),
    "fil": ("tgl", "tl"),
    "ms": ("zsm",),
    "nb": ("nob", "nb", "nor", "no"),
    "no": ("nob", "nb", "nor"),
    "pt-BR": ("pob",),
    "sw": ("swh",),
    "zh": ("cmn",),
}


def token_for(code: str, vocabulary: Container[str]) -> str | None:
    """The model's most exact token for a language. It is never one for another script."""
    language = langcodes.get(code)
    base, script = language.language or "", language.maximize().script
    names = [*_OPUS_CODES.get(code, ()), code.replace("-", "_")] if code != base else []
    for name in (*_OPUS_CODES.get(base, ()), language.to_alpha3(), base):
        names += [f"{name}_{script}", name]
    return next((token for name in names if (token := f">>{name}<<") in vocabulary), None)


def tokens_in(vocabulary: Iterable[str]) -> list[str]:
    return [piece for piece in vocabulary if re.fullmatch(r">>\w+<<", piece)]
