"""The models on offer for each language pair. This module needs no torch."""

import csv
from dataclasses import dataclass
from functools import cache

from catdesk.folders import resource
from catdesk.text.languages import LanguagePair, base_language, language_name

_SAME_LANGUAGE = {"no": "nb", "tl": "fil"}


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    """A model on the Hugging Face hub, for one pair: a row of models.csv."""

    name: str
    languages: LanguagePair
    token: str
    """What tells a model with several target languages to write this one; else empty."""
    chrf: float | None
    test_set: str
    megabytes: int
    """About how large a download it is."""
    licence: str

    @property
    def score(self) -> str:
        return "" if self.chrf is None else f"{self.chrf:.1f} ({self.test_set})"


@cache
def entries() -> list[CatalogueEntry]:
    with resource("models.csv").open(encoding="utf-8", newline="") as file:
        return [
            CatalogueEntry(
                row["name"],
                LanguagePair(row["source"], row["target"]),
                row["token"],
                float(row["chrf"]) if row["chrf"] else None,
                row["test_set"],
                int(row["megabytes"]),
                row["licence"],
            )
            for row in csv.DictReader(file)
        ]


def offers(languages: LanguagePair) -> list[CatalogueEntry]:
    """The models for a pair, in order of merit. The first is the default."""
    bases = map(base_language, (languages.source, languages.target))
    pair = LanguagePair(*(_SAME_LANGUAGE.get(base, base) for base in bases))
    return [entry for entry in entries() if entry.languages == pair]


def next_offer(languages: LanguagePair, failed: str) -> CatalogueEntry | None:
    """What to offer when the model `failed` cannot be fetched or does not pass the self-check."""
    ranked = offers(languages)
    names = [offer.name for offer in ranked]
    later = ranked[names.index(failed) + 1 :] if failed in names else ranked
    return later[0] if later else None


def none_on_offer(languages: LanguagePair) -> str:
    source, target = map(language_name, (languages.source, languages.target))
    return (
        f"catdesk knows of no model that works from {source} into {target}. Memories, terms and "
        "checks work without one, and you can use a Marian or T5 model of your own."
    )


def hub_name(typed: str) -> str:
    """The full name for one typed with or without its publisher: t5-small, opus-mt-en-de."""
    typed = typed.strip()
    for entry in entries():
        if typed.casefold() in (entry.name.casefold(), entry.name.partition("/")[2].casefold()):
            return entry.name
    return f"Helsinki-NLP/{typed}" if typed.startswith(("opus-mt-", "opus-tatoeba-")) else typed


def usual_languages(name: str) -> LanguagePair | None:
    """A pair that the model translates, going by the catalogue or else by its name."""
    for entry in entries():
        if entry.name == name:
            return entry.languages
    codes = name.split("-")[-2:]
    if "opus-" in name and all(len(code) == 2 for code in codes):
        return LanguagePair(*codes)
    return None
