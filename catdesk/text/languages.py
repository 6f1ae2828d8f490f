"""Language codes, as BCP 47 tags."""

from dataclasses import dataclass
from functools import cache

import langcodes

from catdesk.errors import CatdeskError

_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
_DECIMAL_POINT = (
    "ar bn cy en fil ga gu he hi ja kn ko ml mr ms mt pa sw ta te th tl ur zh "
    "es-419 es-DO es-GT es-MX es-PR es-US"
)
_GROUPS_WITH_STOPS = "ca da de el es gl hr id is it mk nl pt ro sl sr tr vi"


@dataclass(frozen=True, slots=True)
class LanguagePair:
    """A source and a target language."""

    source: str
    target: str

    @staticmethod
    def parse(source: str, target: str) -> "LanguagePair":
        return LanguagePair(language_code(source), language_code(target))

    def __str__(self) -> str:
        return f"{language_name(self.source)} → {language_name(self.target)}"


@cache
def language_code(typed: str) -> str:
    """The standard tag for a code or name as people write it: DE_de, deu, German."""
    typed = typed.strip()
    if langcodes.tag_is_valid(typed):
        return langcodes.standardize_tag(typed)
    try:
        found = langcodes.find(typed)
    except LookupError:
        found = None
    # find() also matches a mere prefix, so "German-ish" would pass for German.
    if found and typed.casefold() in (found.display_name().casefold(), found.autonym().casefold()):
        return found.to_tag()
    raise CatdeskError(f"“{typed}” is not a language code. Use one such as en, de or pt-BR.")


def base_language(code: str) -> str:
    """The language without script or region: pt for pt-BR."""
    return code.replace("_", "-").partition("-")[0].lower()


@cache
def region_of(code: str) -> str | None:
    return langcodes.get(code).territory if code else None


@cache
def is_other_region(one: str, other: str) -> bool:
    """Whether two tags of a language name different regions. Latin America includes Mexico."""
    regions = region_of(one), region_of(other)
    if not (regions[0] and regions[1]) or regions[0] == regions[1]:
        return False
    is_part = any(map(str.isdigit, map(str, regions))) and langcodes.tag_distance(one, other) < 5
    return not is_part


@cache
def language_name(code: str) -> str:
    return langcodes.get(code).display_name()


@cache
def is_right_to_left(code: str) -> bool:
    return langcodes.get(code).maximize().script in _RIGHT_TO_LEFT_SCRIPTS


@cache
def number_marks(language: str) -> tuple[str, str]:
    """The decimal mark, and the mark between thousands."""
    base = base_language(language)
    if language in ("de-CH", "de-LI", "it-CH"):
        return ".", "’"
    if {base, language} & set(_DECIMAL_POINT.split()):
        return ".", ","
    return ",", "." if base in _GROUPS_WITH_STOPS.split() else "\u00a0"
