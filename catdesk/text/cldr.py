"""A language's data in Unicode's CLDR, through Babel, which is loaded on first use."""

from functools import cache
from typing import TYPE_CHECKING

from catdesk.text.languages import base_language

if TYPE_CHECKING:
    from babel import Locale


@cache
def locale_of(language: str) -> "Locale | None":
    """For the very tag, or else its base language; None for a language that CLDR lacks."""
    from babel import Locale, UnknownLocaleError

    for tag in (language, base_language(language)):
        try:
            return Locale.parse(tag.replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            continue
    return None
