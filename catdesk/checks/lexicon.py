"""The words and symbols that stand beside a number: magnitudes, units and currencies.

Each language's come from CLDR. The tables here add what CLDR lacks.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Generic, TypeVar

from catdesk.memory.glossary.inflection import folded
from catdesk.text.cldr import locale_of
from catdesk.text.languages import base_language
from catdesk.text.words import counts_characters

Meaning = TypeVar("Meaning")

_LONGEST = 32
_ENDING = 3  # letters that inflection may add to a word
_SAMPLES = (1, 2, 5, 21, Decimal("1.5"))  # between them they take nearly every plural form
_DIGITS = re.compile(r"\d+(?:[.,٫]\d+)?")
_WORD_END = re.compile(r"(?![^\W\d_])")

_PREFIXES = {
    "": "", "n": "nano", "µ": "micro", "μ": "micro", "u": "micro", "m": "milli", "c": "centi",
    "d": "deci", "h": "hecto", "k": "kilo", "M": "mega", "G": "giga", "T": "tera",
}  # fmt: skip
# A symbol, its unit, and the prefixes that it takes.
_METRIC = """g gram nµμumk; l liter µμmcdh; L liter µμmcd; m meter nµμmcdk; s second nµμm;
    W watt mkMG; Wh watt-hour kMGT; V volt µμmk; A ampere µμmk; Ah ampere-hour m; Hz hertz kMG;
    Pa pascal hkMG; bar bar m; N newton k; Nm newton-meter k; J joule kM; cal calorie k;
    B byte kMGT; bit bit kMG; Ω ohm mkM; Ω ohm mkM; F farad nµμ; mol mole nµμm; Sv sievert µμm"""
_SYMBOLS = """mcg microgram; cc milliliter; IU iu; IE iu; I.E. iu; UI iu; МЕ iu; mEq meq; t ton;
    KB kilobyte; Kg kilogram; KW kilowatt; kw kilowatt; lbs pound; °C celsius; ℃ celsius; K kelvin;
    ° C celsius; ºC celsius; °С celsius; °F fahrenheit; ℉ fahrenheit; ° F fahrenheit; ºF fahrenheit;
    % percent; ％ percent; ‰ permille; ppm ppm; ppb ppb; psi psi; mmHg mmhg; dB decibel; rpm rpm;
    h hour; min minute; mph mile-per-hour; km/h kilometer-per-hour; m/s meter-per-second;
    ㎎ milligram; ㎏ kilogram; ㎡ square-meter; ㎥ cubic-meter; 毫克 milligram; 公斤 kilogram"""
_NAMED = """microgram milligram gram kilogram tonne ton ounce pound milliliter centiliter deciliter
    liter hectoliter gallon teaspoon tablespoon nanometer micrometer millimeter centimeter meter
    kilometer inch foot yard mile nautical-mile square-centimeter square-meter square-kilometer
    square-foot square-mile hectare acre cubic-centimeter cubic-meter millisecond second minute hour
    day week month year celsius fahrenheit kelvin degree percent permille milliwatt watt kilowatt
    megawatt gigawatt kilowatt-hour volt milliampere ampere ohm hertz kilohertz megahertz gigahertz
    millibar hectopascal kilopascal megapascal joule kilojoule kilocalorie byte kilobyte megabyte
    gigabyte terabyte megabit gigabit kilometer-per-hour meter-per-second newton-meter"""
_ALIKE = (
    {"ton", "tonne"}, {"mile", "nautical-mile"}, {"calorie", "kilocalorie"},
    {"milliliter", "cubic-centimeter"}, {"millibar", "hectopascal"},
)  # fmt: skip
_LOOSE = {"degree": {"celsius", "fahrenheit"}, "pound": {"GBP"}}
_WORDLIKE = {"in", "a", "an", "d", "j", "o", "y", "e", "u", "v", "na", "do", "po", "pi", "de", "se"}
_CURRENCIES = """USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD KRW INR RUB UAH PLN CZK HUF RON BGN
    SEK NOK DKK ISK TRY ILS BRL MXN ARS CLP COP ZAR THB VND IDR PHP EGP SAR AED"""
_DOLLARS = "USD CAD AUD NZD HKD SGD TWD"
_SIGNS = {
    "$ ＄": f"{_DOLLARS} MXN ARS CLP COP", "ドル 달러": _DOLLARS, "US$ U$S 美元 美金": "USD",
    "€": "EUR", "£ ￡ ポンド 파운드": "GBP EGP", "¥ ￥": "JPY CNY", "円 엔": "JPY", "₹": "INR",
    "元 RMB 위안": "CNY TWD HKD", "₩ 원": "KRW", "₽ руб": "RUB", "₴ грн": "UAH", "zł": "PLN",
    "Kč": "CZK", "₺": "TRY", "₪": "ILS", "R$": "BRL", "฿": "THB", "₫": "VND", "₱": "PHP",
    "kr": "SEK NOK DKK ISK",
}  # fmt: skip
# As newspapers shorten them, in any language that has no other meaning for them.
_MAGNITUDES = {
    12: "tn trn", 9: "bn b B Mrd Md Mds mld млрд", 7: "crore", 5: "lakh",
    6: "m M mn mln Mio Mill mil млн", 3: "k K Tsd tis tys тыс",
}  # fmt: skip


class Lexicon(Generic[Meaning]):
    """Symbols, which must stand as they are, and words, in any case and with any short ending."""

    def __init__(self) -> None:
        self._symbols: defaultdict[str, set[Meaning]] = defaultdict(set)
        self._words: defaultdict[str, set[Meaning]] = defaultdict(set)

    def add_symbol(self, symbol: str, meanings: Iterable[Meaning]) -> None:
        self._symbols[" ".join(symbol.split())].update(meanings)

    def add_word(self, word: str, meanings: Iterable[Meaning]) -> None:
        key = _key(word)
        self._words[key[:-1] if len(key) > 4 and key[-1] in "aeiouаыия" else key].update(meanings)

    def has_symbol(self, symbol: str) -> bool:
        return symbol in self._symbols

    def at(self, text: str, start: int) -> tuple[int, frozenset[Meaning]]:
        """The end and the meanings of the longest entry that starts there."""
        window = text[start : start + _LONGEST].replace("\u00a0", " ").replace("\u202f", " ")
        for end in range(len(window), 0, -1):
            part = window[:end]
            # Scripts without spaces, and Korean particles, mark no end of a word.
            if _WORD_END.match(window, end) or window[end] >= "\u0e00":
                found = self._symbols.get(part) or self._inflected(part)
                if found:
                    return start + end, frozenset(found)
        return start, frozenset()

    def _inflected(self, part: str) -> set[Meaning] | None:
        if not part[-1].isalpha() and not part[-1] >= "\u0900":
            return None
        key = _key(part)
        for cut in range(_ENDING + 1 if part[-1] < "\u0e00" else 1):
            stem, ending = key[: len(key) - cut], key[len(key) - cut :]
            fits = not cut or (ending.isalpha() and len(stem) >= 3 + (cut > 2))
            if fits and stem in self._words:
                return self._words[stem]
        return None


@cache
def magnitudes(language: str) -> Lexicon[int]:
    """Powers of ten: "billion" is 9 in English, and 12 in German."""
    lexicon: Lexicon[int] = Lexicon()
    for power, word, is_long in _compact_forms(language):
        (lexicon.add_word if is_long else lexicon.add_symbol)(word, [power])
    for power, symbols in _MAGNITUDES.items():
        for symbol in symbols.split():
            if not lexicon.at(symbol, 0)[1]:
                lexicon.add_symbol(symbol, [power])
    return lexicon


@cache
def measures(language: str) -> Lexicon[str]:
    """Units by their names in CLDR, and currencies by their ISO codes."""
    lexicon: Lexicon[str] = Lexicon()
    for entry in _METRIC.split(";"):
        symbol, unit, prefixes = entry.split()
        for prefix in ("", *prefixes):
            lexicon.add_symbol(prefix + symbol, _with_alike(_PREFIXES[prefix] + unit))
    for entry in _SYMBOLS.split(";"):
        symbol, unit = entry.strip().rsplit(" ", 1)
        lexicon.add_symbol(symbol, _with_alike(unit))
    for signs, codes in _SIGNS.items():
        for sign in signs.split():
            lexicon.add_symbol(sign, codes.split())
    for code in _CURRENCIES.split():
        lexicon.add_symbol(code, [code])
    for name, unit, is_long in _unit_names(language):
        if is_long:
            lexicon.add_word(name, _with_alike(unit))
        # A short form such as "in", "a" or "an" is more often a word.
        elif not lexicon.has_symbol(name) and name not in _WORDLIKE:
            lexicon.add_symbol(name, _with_alike(unit))
    for name, code in _currency_names(language):
        lexicon.add_word(name, [code])
    return lexicon


def _with_alike(unit: str) -> set[str]:
    loose = {unit, unit.partition("-per-")[0], *_LOOSE.get(unit, ())}
    return next((group for group in _ALIKE if unit in group), loose)


def _key(word: str) -> str:
    return " ".join(folded(word).replace("-", " ").split())


def _variants(language: str) -> list[str]:
    """People mix their region's words with those of the language at large."""
    more = {"en": "en-GB", "pt": "pt-PT", "zh": "zh-Hant"}.get(base := base_language(language))
    return [tag for tag in dict.fromkeys((language, base, more)) if tag and locale_of(tag)]


def _without_number(phrase: str) -> str:
    return _DIGITS.sub("", phrase).replace("'", "").strip(" .\u00a0\u202f\u200e\u200f")


def _compact_forms(language: str) -> Iterator[tuple[int, str, bool]]:
    for tag, length in product(_variants(language), ("long", "short")):
        locale = locale_of(tag)
        forms = locale.compact_decimal_formats.get(length, {}) if locale else {}
        for amount, form in (pair for plural in forms.values() for pair in plural.items()):
            word = _without_number(form.pattern)
            if word and "0" in form.pattern:
                power = len(amount) - form.pattern.count("0")
                yield power, word, length == "long" or counts_characters(word)


def _unit_names(language: str) -> Iterator[tuple[str, str, bool]]:
    from babel.units import UnknownUnitError, format_unit

    for tag, unit in product(_variants(language), _NAMED.split()):
        for amount in _SAMPLES:
            with suppress(UnknownUnitError):
                long, short = (
                    _without_number(format_unit(amount, unit, length, locale=locale_of(tag)))
                    for length in ("long", "short")
                )
                yield short, unit, False
                yield long, unit, long != short or len(long) > 3


def _currency_names(language: str) -> Iterator[tuple[str, str]]:
    """Whole names, and their nouns: "dollars" is any currency whose name has that word."""
    from babel.numbers import get_currency_name

    for tag, code in product(_variants(language), _CURRENCIES.split()):
        for name in {get_currency_name(code, count, locale_of(tag)) for count in _SAMPLES}:
            yield name, code
            words = re.split(r"[\s-]+", name)
            # The noun comes first where adjectives follow it, and last elsewhere.
            yield from ((word, code) for word in (words[0], words[-1]) if len(word) > 2)
