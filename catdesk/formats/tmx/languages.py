"""Choosing, among the languages of a unit, those that serve a language pair."""

from functools import lru_cache

import langcodes

from catdesk.formats.declared import declared_language
from catdesk.text.languages import LanguagePair, base_language


def serves(offered: LanguagePair, wanted: LanguagePair) -> bool:
    """Whether translations for one pair are of use for another."""
    return closest_variants((offered.source, offered.target), wanted) == ((0,), (1,))


@lru_cache(maxsize=1000)
def closest_variants(
    codes: tuple[str, ...], wanted: LanguagePair
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The positions in `codes` of the source language and of the target language.

    The very code comes first, then the language without a region, then another region.
    """
    tags = [standard_tag(code) for code in codes]
    source = _closest(tags, wanted.source, wanted.target)
    sources = tuple(index for index, tag in enumerate(tags) if tag and tag == source)
    if wanted.source == wanted.target:
        return sources[:1], sources[1:]
    target = _closest([tag for tag in tags if tag != source], wanted.target, wanted.source)
    return sources, tuple(index for index, tag in enumerate(tags) if tag and tag == target)


def _closest(tags: list[str], wanted: str, other_side: str) -> str | None:
    if wanted in tags:
        return wanted
    kin = [tag for tag in tags if tag and tag != other_side and _written(tag) == _written(wanted)]
    return min(kin, key=lambda tag: langcodes.get(tag).territory is not None, default=None)


@lru_cache(maxsize=1000)
def standard_tag(code: str) -> str:
    """Empty for what is no language. Some tools invent regions, such as es-EM and en-01."""
    return declared_language(code) or declared_language(base_language(code)) or ""


@lru_cache(maxsize=1000)
def _written(tag: str) -> tuple[str | None, str | None]:
    """Language and script: zh-TW is of no use for zh-CN, and sr-Latn none for sr-Cyrl."""
    language = langcodes.get(tag)
    name = "no" if language.language == "nb" else language.language
    return name, language.maximize().script
