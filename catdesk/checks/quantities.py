"""The numbers in a text, and what each can mean in its language."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from catdesk.checks import cjk_numerals
from catdesk.checks.lexicon import magnitudes, measures
from catdesk.text.languages import number_marks

MAX_NUMBERS = 500
"""That are read in one text."""

_GAP = " \u00a0\u202f\u2009'’٬"
_NUMBER = re.compile(
    rf"(?P<mixed>{cjk_numerals.MIXED})|(?P<spelled>{cjk_numerals.SPELLED})"
    rf"|\d{{1,3}}(?:[{_GAP}]\d{{3}}(?!\d)){{1,6}}(?:[.,٫]\d{{1,20}})?"
    r"|\d{1,30}(?:[.,:٫．]\d{1,30}){0,8}"
)
_GROUPED = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{other}]\d\d)*(?:[{other}]\d{{3}})+|\d+)(?:[{mark}]\d+)?"
    )
    for mark, other in (".,", ",.")
}
_EXPONENT = re.compile(r"([⁺⁻]?[⁰¹²³⁴-⁹]{1,3})|(?:\^|[eE](?=[-+−]\d|\d\d?\b))([-+−]?\d{1,3})")
_LINK = re.compile(r"\.?[\s-]?(?:de |d['’]|di |of )?")
_RANGE = re.compile(r"\s?(?:[-–~〜～]|[^\W\d]{1,3})\s?")
# Not the dash of a range or of a list item.
_MINUS = re.compile(r"(?:[^\d\s] |[(=])[-–]\Z|−\Z")
_HALF_DAY = re.compile(r"(?:\s?(?:-|–|to|and)\s?[\d:.]{1,5})?\s?([ap])\.?\s?m\b", re.IGNORECASE)
_CURRENCY_BEFORE = re.compile(r"(?<![^\W\d])([A-Z]{0,3}[$€£¥￥＄￡₹₩₽₴₺₪฿₫₱]|[A-Z]{3})\s?$")
_POWERS = {"²": "square-", "2": "square-", "³": "cubic-", "3": "cubic-"}
_POWER = re.compile(r"\^?([²³23])(?!\d)")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number as it stands in a text, with its possible readings."""

    text: str
    start: int
    end: int
    values: frozenset[Decimal]
    """What it means as one number; "1.5 million" is also 1500000, and "3 pm" also 15."""
    parts: tuple[frozenset[Decimal], ...] = ()
    """What it means as several: a date, a time, a version, or numbers that only a space parts."""
    amount: Decimal | None = None
    """What the digits alone say."""
    exponent: int | None = None
    powers: frozenset[int] = frozenset()
    """Of ten, that the word after it can stand for."""
    surely_scaled: bool = False
    """That word can be nothing but a magnitude."""
    units: frozenset[str] = frozenset()
    """What its unit or currency can be."""
    per: frozenset[str] = frozenset()
    """The same for the unit after a slash."""
    whole: tuple[int, int] = (0, 0)
    """Its span with the magnitude and the unit."""
    spelled: bool = False
    """In characters that may as well belong to a word."""


def quantities(plain: str, language: str) -> list[Quantity]:
    found: list[Quantity] = []
    at = 0
    while len(found) < MAX_NUMBERS and (number := _NUMBER.search(plain, at)):
        read = _in_characters(number) if number.lastgroup else _in_digits(number, language)
        found.append(_with_words(read, plain, language))
        at = max(read.end, found[-1].whole[1])
    return list(_with_ranges(found, plain))


def unit_at(plain: str, at: int, language: str) -> tuple[int, frozenset[str]]:
    """The end and the meanings of the unit that starts there: m² is not m."""
    end, units = measures(language).at(plain, at)
    if units and (power := _POWER.match(plain, end)) and any(u.endswith("meter") for u in units):
        units = frozenset(_POWERS[power[1]] + unit for unit in units)
        return power.end(), units | {"milliliter"} if "cubic-centimeter" in units else units
    return end, units


def _in_characters(found: re.Match[str]) -> Quantity:
    text = found[0].rstrip()
    value = cjk_numerals.value_of(text)
    span = found.start(), found.start() + len(text)
    return Quantity(text, *span, frozenset([value]), amount=value, spelled=bool(found["spelled"]))


def _in_digits(found: re.Match[str], language: str) -> Quantity:
    plain, (start, end) = found.string, found.span()
    mark, _ = number_marks(language)
    other = "," if mark == "." else "."
    text = "".join(str(int(each)) if each.isdecimal() else each for each in found[0])
    digits = re.sub(f"[{_GAP}]", "", text).replace("٫", mark).replace("．", ".")
    # The other language's marks are accepted where they cannot be misread.
    reading = next((m for m in (mark, other) if _GROUPED[m].fullmatch(digits)), None)
    amount = exponent = None
    if reading:
        amount = Decimal(digits.replace(other if reading == mark else mark, "").replace(",", "."))
    values = set() if amount is None else {amount}
    if amount and (raised := _EXPONENT.match(plain, end)):
        written = unicodedata.normalize("NFKC", raised[1] or raised[2]).replace("−", "-")
        exponent, end = int(written), raised.end()
        if raised[0][0] in "eE" or amount == 10:
            values.add(amount.scaleb(exponent - (raised[0][0] not in "eE")))
    parts = [{Decimal(part)} for part in re.findall(r"\d+", text)]
    if half_day := _HALF_DAY.match(plain, end):
        hour = min(parts[0])
        parts[0].add((hour + 12) % 24 if half_day[1] in "pP" or hour == 12 else hour)
    if len(parts) == 1:
        values |= parts.pop()
    elif re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        parts = []  # 1,500 and 1.500 have the same parts, but a thousandfold difference.
    if values and _MINUS.search(plain, max(0, start - 3), start):
        start, values, parts = start - 1, {-value for value in values}, []
    readings = frozenset(values), tuple(map(frozenset, parts))
    return Quantity(plain[start:end], start, end, *readings, amount, exponent)


def _with_words(read: Quantity, plain: str, language: str) -> Quantity:
    """With the magnitude, unit or currency that stands beside it."""
    start, at = read.start, _after_link(plain, read.end)
    currency: frozenset[str] = frozenset()
    if sign := _CURRENCY_BEFORE.search(plain, max(0, start - 5), start):
        end, currency = measures(language).at(plain, sign.start())
        start, currency = (sign.start(), currency) if end == sign.end(1) else (start, frozenset())
    scale_end, powers = magnitudes(language).at(plain, at)
    end, units = unit_at(plain, at, language)
    # "5 m" is a length, unless a currency makes it "£5m".
    sure = bool(powers) and (bool(currency) or (scale_end > end and scale_end - at > 1))
    if sure:
        end, units = unit_at(plain, _after_link(plain, scale_end), language)
        end = end if units else scale_end
    elif powers and scale_end < end:
        powers = frozenset()
    per: frozenset[str] = frozenset()
    if units and plain.startswith("/", end):
        below, per = unit_at(plain, end + 1, language)
        end = below if per else end
    return replace(
        read,
        values=_scaled(read.values, powers),
        powers=powers,
        surely_scaled=sure,
        units=currency or units,
        per=per,
        whole=(start, end if sure or (units and not currency) else read.end),
    )


def _with_ranges(found: list[Quantity], plain: str) -> Iterator[Quantity]:
    """In "3 to 5 million", the first number may have the magnitude of the second."""
    for first, second in zip(found, [*found[1:], None], strict=False):
        if second and not first.powers and _RANGE.fullmatch(plain, first.end, second.whole[0]):
            powers = second.powers or {cjk_numerals.LARGE.get(second.text[-1], 0)} - {0}
            yield replace(first, values=_scaled(first.values, frozenset(powers)))
        else:
            yield first


def _scaled(values: frozenset[Decimal], powers: frozenset[int]) -> frozenset[Decimal]:
    return values | {value.scaleb(power) for value in values for power in powers}


def _after_link(plain: str, at: int) -> int:
    link = _LINK.match(plain, at)
    assert link, "the pattern matches an empty text"
    # A stop after digits ends a sentence or makes an ordinal.
    return at if link[0].startswith(".") and plain[at - 1].isdigit() else link.end()
