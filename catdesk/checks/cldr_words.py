"""A language's words for magnitudes, units and currencies, from CLDR.

Asking Babel takes a tenth of a second, too long for a window that is opening, so the answer is
kept in the cache folder.
"""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import product
from typing import NamedTuple

from catdesk.errors import CatdeskError
from catdesk.files import write_file
from catdesk.folders import cache_folder
from catdesk.text.cldr import locale_of
from catdesk.text.languages import base_language
from catdesk.text.words import counts_characters

_UNITS = """microgram milligram gram kilogram tonne ton ounce pound milliliter centiliter deciliter
    liter hectoliter gallon teaspoon tablespoon nanometer micrometer millimeter centimeter meter
    kilometer inch foot yard mile nautical-mile square-centimeter square-meter square-kilometer
    square-foot square-mile hectare acre cubic-centimeter cubic-meter millisecond second minute hour
    day week month year celsius fahrenheit kelvin degree percent permille milliwatt watt kilowatt
    megawatt gigawatt kilowatt-hour volt milliampere ampere ohm hertz kilohertz megahertz gigahertz
    millibar hectopascal kilopascal megapascal joule kilojoule kilocalorie byte kilobyte megabyte
    gigabyte terabyte megabit gigabit kilometer-per-hour meter-per-second newton-meter"""
CURRENCIES = """USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD KRW INR RUB UAH PLN CZK HUF RON BGN
    SEK NOK DKK ISK TRY ILS BRL MXN ARS CLP COP ZAR THB VND IDR PHP EGP SAR AED"""
_SAMPLES = (1, 2, 5, 21, Decimal("1.5"))  # between them they take nearly every plural form
_DIGITS = re.compile(r"\d+(?:[.,٫]\d+)?")


class CldrWord(NamedTuple):
    """A word or symbol. In the cache it is a JSON array of these fields, in this order."""

    kind: str
    """One of magnitude, unit and currency."""
    text: str
    meaning: str
    """A power of ten, CLDR's name of a unit, or an ISO code."""
    is_long: bool


@cache
def cldr_words(language: str) -> list[CldrWord]:
    """Empty for a language that CLDR lacks."""
    name = f"{zlib.crc32(f'{language} {_UNITS} {CURRENCIES}'.encode()):08x}.json"
    with suppress(OSError, ValueError, TypeError):
        return [CldrWord(*row) for row in json.loads((cache_folder("cldr") / name).read_bytes())]
    words = sorted({*_magnitudes(language), *_units(language), *_currencies(language)})
    with suppress(OSError, CatdeskError):
        write_file(cache_folder("cldr") / name, json.dumps(words).encode())
    return words


def _variants(language: str) -> list[str]:
    """People mix their region's words with those of the language at large."""
    more = {"en": "en-GB", "pt": "pt-PT", "zh": "zh-Hant"}.get(base := base_language(language))
    return [tag for tag in dict.fromkeys((language, base, more)) if tag and locale_of(tag)]


def _without_number(phrase: str) -> str:
    return _DIGITS.sub("", phrase).replace("'", "").strip(" .\u00a0\u202f\u200e\u200f")


def _magnitudes(language: str) -> Iterator[CldrWord]:
    for tag, length in product(_variants(language), ("long", "short")):
        locale = locale_of(tag)
        forms = locale.compact_decimal_formats.get(length, {}) if locale else {}
        for amount, form in (pair for plural in forms.values() for pair in plural.items()):
            word = _without_number(form.pattern)
            if word and "0" in form.pattern:
                power = len(amount) - form.pattern.count("0")
                is_long = length == "long" or counts_characters(word)
                yield CldrWord("magnitude", word, str(power), is_long)


def _units(language: str) -> Iterator[CldrWord]:
    from babel.units import UnknownUnitError, format_unit

    for tag, unit in product(_variants(language), _UNITS.split()):
        for amount in _SAMPLES:
            with suppress(UnknownUnitError):
                long, short = (
                    _without_number(format_unit(amount, unit, length, locale=locale_of(tag)))
                    for length in ("long", "short")
                )
                yield CldrWord("unit", short, unit, False)
                yield CldrWord("unit", long, unit, long != short or len(long) > 3)


def _currencies(language: str) -> Iterator[CldrWord]:
    """Whole names, and their nouns: "dollars" is any currency whose name has that word."""
    from babel.numbers import get_currency_name

    for tag, code in product(_variants(language), CURRENCIES.split()):
        for name in {get_currency_name(code, count, locale_of(tag)) for count in _SAMPLES}:
            words = re.split(r"[\s-]+", name)
            # The noun comes first where adjectives follow it, and last elsewhere.
            nouns = (word for word in (words[0], words[-1]) if len(word) > 2)
            yield from (CldrWord("currency", word, code, True) for word in (name, *nouns))
