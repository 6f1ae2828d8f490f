"""The language and the role that a heading names: “Definition (EN)”, “German_Austria”."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product
from string import ascii_lowercase

import langcodes

from catdesk.formats.tables.header import header_key
from catdesk.formats.tmx.languages import closest_variants
from catdesk.memory.glossary.statuses import FieldRole, Usage, role_named, usage_named, words_of
from catdesk.text.languages import LanguagePair, base_language

_CODE = re.compile(r"[a-z]{2,3}(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))*", re.IGNORECASE)
_WORDS = re.compile(r"[^\s()\[\]（）,:/_.–-]+")
_MAX_WORDS = 7
# The languages in which the names of all others are known. The earlier wins where two clash.
_SPOKEN = (
    "en de fr es it pt nl pl cs ru ja zh zh-Hant ko sv da no fi tr uk hu ro el bg sk sl hr sr "
    "et lv lt ca ar he fa hi th vi id"
)
_VARIETIES = ("zh-Hans", "zh-Hant", "en-US", "en-GB", "pt-BR", "pt-PT", "fr-CA", "es-MX", "nl-BE")


@dataclass(frozen=True, slots=True)
class ColumnHeading:
    """What a heading says of its column."""

    text: str
    language: str | None = None
    role: FieldRole | None = None
    understood: bool = True
    """If not, it has words beside the language that may mean anything: “German plural”."""


@lru_cache(maxsize=1000)
def read_heading(text: str) -> ColumnHeading:
    if header_key(text) in words_of("headings"):
        return ColumnHeading(text, None, role_named(text))
    if code := language_named(text):
        return ColumnHeading(text, code)
    words, found = _WORDS.findall(text), None
    spans = combinations(range(len(words) + 1), 2) if len(words) <= _MAX_WORDS else ()
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if code := _language_and_variety(words[start:end]):
            rest = " ".join(words[:start] + words[end:])
            role = role_named(rest)
            # As in "Swiss German (de-CH)".
            if (again := language_named(rest.replace(" ", "-"))) and again[:2] == code[:2]:
                return ColumnHeading(text, max(again, code, key=len))
            if (
                role is None
                and rest
                and (rest.lower() == "old" or usage_named(rest) is Usage.DEPRECATED)
            ):
                role = FieldRole.FORBIDDEN
            if role or not rest or rest.isdigit():
                return ColumnHeading(text, code, role)
            if len(words[start]) > 3:
                found = found or ColumnHeading(text, code, understood=False)
    return found or ColumnHeading(text, None, role_named(text))


def language_named(text: str) -> str | None:
    """By a code, or by its name in itself or in any of the main languages."""
    if code := _language_names().get(header_key(text)):
        return code
    if _CODE.fullmatch(text) and langcodes.tag_is_valid(text):
        code = langcodes.standardize_tag(text)
        # Nearly any three letters are the code of some language.
        return code if len(base_language(code)) == 2 else None
    return None


def sides(codes: Sequence[str], languages: LanguagePair) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The positions in `codes` of the source language and of the target language."""
    found = closest_variants(tuple(codes), languages)
    if all(found):
        return found
    # A plain "Chinese" or "Serbian" is in whichever script the client uses.
    own = {base_language(code): code for code in (languages.source, languages.target)}
    return closest_variants(tuple(own.get(code.lower(), code) for code in codes), languages)


def _language_and_variety(words: list[str]) -> str | None:
    if code := language_named(" ".join(words)):
        return code
    for cut in range(1, len(words)):
        for name, variety in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            code, key = language_named(" ".join(name)), header_key("".join(variety))
            if not code or key in words_of("headings"):
                continue
            if subtag := words_of("varieties").get(key) or _region_names().get(key):
                return f"{base_language(code)}-{subtag}"
    return None


@cache
def _language_names() -> dict[str, str]:
    codes = map("".join, product(ascii_lowercase, repeat=2))
    valid = [c for c in codes if langcodes.tag_is_valid(c) and langcodes.standardize_tag(c) == c]
    return _names({code: code for code in (*valid, *_VARIETIES, "fil")})


@cache
def _region_names() -> dict[str, str]:
    codes = map("".join, product(ascii_lowercase, repeat=2))
    valid = [code for code in codes if langcodes.tag_is_valid(f"und-{code}")]
    named = _names({code.upper(): code.upper() for code in valid})
    return named | {code: code.upper() for code in valid}


def _names(meanings: dict[str, str]) -> dict[str, str]:
    from language_data.names import code_to_names  # type: ignore[import-untyped]

    known = {tag: code_to_names(tag) for tag in meanings}
    spoken = [(tag, each) for each in _SPOKEN.split() for tag in meanings]
    return {
        key: meanings[tag]
        for tag, each in reversed([*spoken, *zip(meanings, meanings, strict=True)])
        if (key := header_key(known[tag].get(each, "")))
    }
