"""The numbers in a text, and what each can mean in its language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from catdesk.text.languages import number_marks

_GAP = " \u00a0\u202f\u2009'’٬"
_NUMBER = re.compile(
    rf"\d{{1,3}}(?:[{_GAP}]\d{{3}}(?!\d)){{1,6}}(?:[.,٫]\d{{1,20}})?"
    r"|\d{1,30}(?:[.,:٫]\d{1,30}){0,8}"
)
_GROUPED = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{other}]\d\d)*(?:[{other}]\d{{3}})+|\d+)(?:[{mark}]\d+)?"
    )
    for mark, other in (".,", ",.")
}
_SCALES = (
    (12, r"tn\b|trillion|trilio"),
    (9, r"bn\b|b\b|billion|mil+iard|mrd|mld|md\b|mil millones|bilh|млрд|миллиард"),
    (8, r"亿|億|억"),
    (6, r"m\b|mn\b|mil+i[oó]|mill[oó]n|milh|miljo|mio\b|mil\b|mill?\.|mln|млн|миллион"),
    (4, r"万|萬|만"),
    (3, r"k\b|thousand|tausend|tsd|mille\b|tis\b|tisíc|tys|mii\b|mil\b|тыс"),
)
_SCALE = [(power, re.compile(rf"[\s-]?(?:de )?(?:{words})", re.I)) for power, words in _SCALES]
# Not the dash of a range or of a list item.
_MINUS = re.compile(r"(?:[^\d\s] |[(=])[-–]\Z|−\Z")
_HALF_DAY = re.compile(r"(?:\s?(?:-|–|to|and)\s?[\d:.]{1,5})?\s?([ap])\.?\s?m\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number as it stands in a text, with its possible readings."""

    text: str
    start: int
    end: int
    values: frozenset[Decimal]
    """What it means as one number; "1.5 million" is also 1500000, and "3 pm" also 15."""
    parts: tuple[frozenset[Decimal], ...]
    """What it means as several: a date, a time, a version, or numbers that only a space parts."""


def quantities(plain: str, language: str) -> Iterator[Quantity]:
    mark, _ = number_marks(language)
    other = "," if mark == "." else "."
    for found in _NUMBER.finditer(plain):
        text = "".join(str(int(each)) if each.isdecimal() else each for each in found[0])
        digits = re.sub(f"[{_GAP}]", "", text).replace("٫", mark)
        # The other language's marks are accepted where they cannot be misread.
        reading = next((m for m in (mark, other) if _GROUPED[m].fullmatch(digits)), None)
        values = set()
        if reading:
            value = Decimal(
                digits.replace(other if reading == mark else mark, "").replace(",", ".")
            )
            scales = (power for power, words in _SCALE if words.match(plain, found.end()))
            values = {value, *(value.scaleb(power) for power in scales)}
        parts = [{Decimal(part)} for part in re.findall(r"\d+", text)]
        if half_day := _HALF_DAY.match(plain, found.end()):
            hour = min(parts[0])
            parts[0].add((hour + 12) % 24 if half_day[1] in "pP" or hour == 12 else hour)
        if len(parts) == 1:
            values |= parts.pop()
        elif re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            parts = []  # 1,500 and 1.500 have the same parts, but a thousandfold difference.
        start = found.start()
        if values and _MINUS.search(plain, max(0, start - 3), start):
            start, values, parts = start - 1, {-value for value in values}, []
        readings = frozenset(values), tuple(map(frozenset, parts))
        yield Quantity(plain[start : found.end()], start, found.end(), *readings)
