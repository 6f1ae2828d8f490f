"""The check that source and target have the same numbers, each written its own way."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.checks.measures import changed_exponents, changed_magnitudes
from catdesk.checks.number_words import is_spelled
from catdesk.checks.quantities import Quantity
from catdesk.text.languages import base_language

_IMPERIAL = re.compile(
    r"(?:\s?(?:-|–|to|by|and|or)\s?[\d.,]{1,9})?[\s-]?(?:square[ -]|sq\.? ?)?"
    r"(?:miles?|mph|f[eo]{2}t|ft|inch|in\.|yards?|pounds?|lbs?|ounces?|oz|stone|acres?|gallons?"
    r"|°\s?F|F\b|degrees)",
)
_BELOW_ZERO = re.compile(r"\b(?:m[ií]nus|moins|menos|meno|negati|zero|zéro|null|минус)", re.I)
_DECADES = frozenset(range(1920, 2000, 10))


def numbers(checked: CheckedSegment) -> Iterator[Fault]:
    yield from changed_magnitudes(checked)
    yield from changed_exponents(checked)
    languages = checked.settings.languages
    source, target = checked.source_prose, checked.target_prose
    wanted, given = checked.source_quantities, checked.target_quantities
    missing = _unmatched(wanted, source, given, checked.target.plain, languages.target)
    extra = _unmatched(given, target, wanted, checked.source.plain, languages.source)
    # A measure that was converted is missing on one side and extra on the other.
    if extra:
        kept = [each for each in missing if not _IMPERIAL.match(source, each.end)]
        missing, extra = kept, extra[len(missing) - len(kept) :]
    if len(missing) == len(extra) == 1:
        was, now = missing[0], extra[0]
        message = f"The source has {was.text}, but the target has {now.text}."
        if was.text == now.text:
            message = f"{was.text} means another number in the target language."
        yield Fault(message, f"{was.text} {now.text}", (now.start, now.end))
        return
    for text in dict.fromkeys(each.text for each in missing):
        yield Fault(f"The number {text} is missing.", text)
    for each in extra:
        message = f"The number {each.text} is not in the source."
        yield Fault(message, f"extra {each.text}", (each.start, each.end))


def _unmatched(
    own: list[Quantity], own_text: str, others: list[Quantity], other_text: str, other_language: str
) -> list[Quantity]:
    if not own:
        return []
    # The sign may be put in words: "18 below zero".
    signed = any(value < 0 for each in (*own, *others) for value in each.values)
    if signed and (_BELOW_ZERO.search(other_text) or _BELOW_ZERO.search(own_text)):
        others = [replace(o, values=o.values | {-value for value in o.values}) for o in others]
    wholes = {value for other in others for value in other.values}
    pieces = wholes.union(*(part for other in others for part in other.parts))
    # Years and decades are often shortened: 2015-16, the '90s.
    centuries = {value % 100 for value in pieces if 1900 <= value < 2100}
    language = base_language(other_language)

    def is_there(values: frozenset[Decimal]) -> bool:
        return any(
            value in pieces
            or value in centuries
            or (1900 <= value < 2100 and value % 100 in wholes)
            or (value in _DECADES and is_spelled(int(value) % 100, other_text, language))
            or (value == int(value) >= 0 and is_spelled(int(value), other_text, language))
            for value in values
        )

    def has_parts(quantity: Quantity) -> bool:
        """Whether all the pieces of a time or date are there; 15:00 needs only its 15."""
        parts = [part for part in quantity.parts if part != {0}]
        if quantity.values and not re.search(r"\s|[.,]\d\d$", quantity.text):
            return any(quantity.parts == other.parts != () for other in others) or (
                bool(parts) and all(not wholes.isdisjoint(part) for part in parts)
            )
        return bool(quantity.parts) and all(map(is_there, parts))

    return [each for each in own if not (each.spelled or is_there(each.values) or has_parts(each))]
