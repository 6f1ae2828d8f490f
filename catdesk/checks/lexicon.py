"""The words and symbols that stand beside a number: magnitudes, units and currencies.

Each language's come from CLDR. The tables here add what CLDR lacks.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

from catdesk.checks.cldr_words import CURRENCIES, cldr_words
from catdesk.memory.glossary.inflection import folded

Meaning = TypeVar("Meaning")

_LONGEST = 32
_ENDING = 3  # letters that inflection may add to a word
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
_ALIKE = (
    {"ton", "tonne"}, {"mile", "nautical-mile"}, {"calorie", "kilocalorie"},
    {"milliliter", "cubic-centimeter"}, {"millibar", "hectopascal"},
)  # fmt: skip
_LOOSE = {"degree": {"celsius", "fahrenheit"}, "pound": {"GBP"}}
_WORDLIKE = {"in", "a", "an", "d", "j", "o", "y", "e", "u", "v", "na", "do", "po", "pi", "de", "se"}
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

    def symbols(self) -> set[str]:
        return set(self._symbols)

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
    for kind, word, meaning, is_long in cldr_words(language):
        if kind == "magnitude":
            (lexicon.add_word if is_long else lexicon.add_symbol)(word, [int(meaning)])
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
    for code in CURRENCIES.split():
        lexicon.add_symbol(code, [code])
    fixed = lexicon.symbols()
    for _, name, unit, is_long in (w for w in cldr_words(language) if w.kind != "magnitude"):
        if is_long:
            lexicon.add_word(name, _with_alike(unit))
        # A short form such as "in", "a" or "an" is more often a word.
        elif name not in fixed and name not in _WORDLIKE:
            lexicon.add_symbol(name, _with_alike(unit))
    return lexicon


def _with_alike(unit: str) -> set[str]:
    loose = {unit, unit.partition("-per-")[0], *_LOOSE.get(unit, ())}
    return next((group for group in _ALIKE if unit in group), loose)


def _key(word: str) -> str:
    return " ".join(folded(word).replace("-", " ").split())
