"""The models on offer for each language pair. This module needs no torch."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from catdesk.folders import resource
from catdesk.text.languages import LanguagePair, base_language


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    """A model on offer: its name on the Hugging Face hub, and about how large a download it is."""

    name: str
    megabytes: int
    licence: str


def offers(languages: LanguagePair) -> list[CatalogueEntry]:
    """The models for a pair, in order of merit. The first is the default."""
    source, target = base_language(languages.source), base_language(languages.target)
    pair = f"{source}-{target}"
    return [
        _offer(entry, source=source, target=target)
        for entry in _entries()
        if source != target
        and any(fnmatchcase(pair, pattern) for pattern in entry["pairs"])
        and pair not in entry.get("unless", ())
    ]


def next_offer(languages: LanguagePair, failed: str) -> CatalogueEntry | None:
    """What to offer when the model `failed` cannot be fetched or does not pass the self-check."""
    ranked = offers(languages)
    names = [offer.name for offer in ranked]
    later = ranked[names.index(failed) + 1 :] if failed in names else ranked
    return later[0] if later else None


def named_offers() -> list[CatalogueEntry]:
    """The entries that are one model each, whatever the pair."""
    return [_offer(entry) for entry in _entries() if "{" not in entry["name"]]


def hub_name(typed: str) -> str:
    """The full name for one typed with or without its publisher: t5-small, opus-mt-en-de."""
    typed = typed.strip()
    for offer in named_offers():
        if typed.casefold() in (offer.name.casefold(), offer.name.partition("/")[2].casefold()):
            return offer.name
    return f"Helsinki-NLP/{typed}" if typed.startswith("opus-mt-") else typed


def usual_languages(name: str) -> LanguagePair | None:
    """A pair that the model is known to translate, going by its name."""
    for entry in _entries():
        if entry["name"] == name and "*" not in entry["pairs"][0]:
            return LanguagePair(*entry["pairs"][0].split("-"))
    codes = name.split("-")[-2:]
    if "opus-mt-" in name and all(len(code) == 2 for code in codes):
        return LanguagePair(*codes)
    return None


def _offer(entry: dict[str, Any], **codes: str) -> CatalogueEntry:
    return CatalogueEntry(entry["name"].format(**codes), entry["megabytes"], entry["licence"])


@cache
def _entries() -> list[dict[str, Any]]:
    return list(tomllib.loads(resource("models.toml").read_text("utf-8"))["model"])
