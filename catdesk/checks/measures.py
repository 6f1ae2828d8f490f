"""Checks of what stands beside a number: its magnitude, unit, currency, exponent and sign.

Each compares a number of the source with those of the target that have the same digits, and is
content if any of them agrees.
"""

import re
from collections.abc import Callable, Iterator

from catdesk.checks.cldr_words import cldr_words
from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.checks.lexicon import magnitudes
from catdesk.checks.quantities import Quantity, unit_at

_LONE_UNIT = re.compile(r"(?<=\s[(\[])[^\s\d()\[\]]{1,8}(?=[)\]])|[$€£¥₹₩₽]")
_SUPERSCRIPT = re.compile(r"(?<=(?<!\w)[a-ln-z)])[⁺⁻]?[⁰¹²³⁴-⁹]+")
_SIGN = r"<=|>=|[<>≤≥≦≧⩽⩾＜＞±≠]"
_SIGN_BEFORE = re.compile(rf"({_SIGN})\s?[-−]?$")
_SIGN_BETWEEN = re.compile(rf"(?<=\w )({_SIGN})(?= [^\W\d])")
_SAME_SIGNS = {"<=": "≤", "≦": "≤", "⩽": "≤", ">=": "≥", "≧": "≥", "⩾": "≥", "＜": "<", "＞": ">"}
_COMPARING = {
    "<≤": "less than|fewer than|below|under|at most|up to|weniger als|kleiner als|unter|höchstens|"
    "bis zu|moins de|inférieure? à|au plus|menos de|inferior a|meno di|inferiore a|minder dan|"
    "poniżej|mniej niż|méně než|менее|меньше|ниже",
    ">≥": "more than|greater than|above|over|at least|mehr als|größer als|über|mindestens|plus de|"
    "supérieure? à|au moins|más de|mais de|superior a|più di|superiore a|meer dan|powyżej|"
    "więcej niż|více než|более|больше|выше",
}
_WORD_BEFORE = {signs: re.compile(rf"\b(?:{words}) $", re.I) for signs, words in _COMPARING.items()}
_NEGATION = re.compile(
    r"(?i)\b(?:no|not|never|nicht|nie\w*|kein\w*|ne|pas|non|não|niet|geen|не)\b|n['’]"
)

Agreeing = Callable[[Quantity, Quantity], bool]


def changed_magnitudes(checked: CheckedSegment) -> Iterator[Fault]:
    languages = checked.settings.languages

    def may_have(prose: str, language: str, powers: frozenset[int]) -> bool:
        """The word may stand elsewhere, as in "of 5 million, 3 were spent", or be unknown."""
        starts = (word.start() for word in re.finditer(r"\b[^\W\d]{2}", prose))
        known = magnitudes(language)
        return not cldr_words(language) or any(powers & known.at(prose, at)[1] for at in starts)

    def agree(was: Quantity, now: Quantity) -> bool:
        if was.powers and now.powers:
            return not was.powers.isdisjoint(now.powers)
        if was.surely_scaled:
            return may_have(checked.target_prose, languages.target, was.powers)
        return not now.surely_scaled or may_have(checked.source_prose, languages.source, now.powers)

    return _changed(checked, agree, same_digits=True)


def changed_units(checked: CheckedSegment) -> Iterator[Fault]:
    def agree(was: Quantity, now: Quantity) -> bool:
        return _agree(was.units, now.units) and _agree(was.per, now.per)

    faults = list(_changed(checked, agree))
    languages = checked.settings.languages
    if not faults and (wanted := _lone_units(checked.source_prose, languages.source)):
        given = _lone_units(checked.target_prose, languages.target)
        if len(wanted) == len(given) == 1 and not _agree(wanted[0][1], given[0][1]):
            faults.append(_fault(wanted[0][0][0], given[0][0][0], given[0][0].span()))
    return iter(faults)


def changed_exponents(checked: CheckedSegment) -> Iterator[Fault]:
    def agree(was: Quantity, now: Quantity) -> bool:
        # After any other number than 10, a raised digit on one side only may be a footnote.
        optional = was.amount != 10 and None in (was.exponent, now.exponent)
        return was.exponent == now.exponent or optional

    yield from _changed(checked, agree, same_digits=True)
    yield from _changed_marks(checked, _SUPERSCRIPT)


def changed_signs(checked: CheckedSegment) -> Iterator[Fault]:
    source, target = checked.source_prose, checked.target_prose
    for was, others in _counterparts(checked):
        old, old_signs = _comparison(source, was)
        news = [(now, *_comparison(target, now)) for now in others]
        # Words are compared with signs only: between words, the rest of the sentence decides.
        if old_signs and all(
            signs and set(signs).isdisjoint(old_signs) and min(len(signs), len(old_signs)) == 1
            for _, _, signs in news
        ):
            now, new, _ = news[0]
            yield _fault(source[old : was.end], target[new : now.end], (new, now.end))
    yield from _changed_marks(checked, _SIGN_BETWEEN)


def _counterparts(
    checked: CheckedSegment, *, same_digits: bool = False
) -> Iterator[tuple[Quantity, list[Quantity]]]:
    for was in checked.source_quantities:
        same = [
            now
            for now in checked.target_quantities
            if (was.amount == now.amount is not None if same_digits else was.values & now.values)
        ]
        # 一 is more often part of a word than a number.
        if same and not (was.amount == 1 and any(each.spelled for each in (was, *same))):
            yield was, same


def _changed(
    checked: CheckedSegment, agree: Agreeing, *, same_digits: bool = False
) -> Iterator[Fault]:
    for was, others in _counterparts(checked, same_digits=same_digits):
        if not any(agree(was, now) for now in others):
            old, new = checked.source_prose[slice(*was.whole)], others[0].whole
            yield _fault(old, checked.target_prose[slice(*new)], new)


def _changed_marks(checked: CheckedSegment, pattern: re.Pattern[str]) -> Iterator[Fault]:
    """Where both sides have as many of these marks, but not the same ones."""
    old = [_SAME_SIGNS.get(mark, mark) for mark in pattern.findall(checked.source_prose)]
    found = list(pattern.finditer(checked.target_prose)) if old else []
    new = [_SAME_SIGNS.get(mark[0], mark[0]) for mark in found]
    if len(old) == len(new) and sorted(old) != sorted(new):
        at = next(at for at, mark in enumerate(new) if mark != old[at])
        yield _fault(old[at], new[at], found[at].span())


def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    return not (one and other and one.isdisjoint(other))


def _lone_units(prose: str, language: str) -> list[tuple[re.Match[str], frozenset[str]]]:
    """As in the head of a column: "Weight (kg)", "Price in €"."""
    read = ((each, *unit_at(prose, each.start(), language)) for each in _LONE_UNIT.finditer(prose))
    return [(each, units) for each, end, units in read if end == each.end()]


def _comparison(prose: str, number: Quantity) -> tuple[int, str]:
    """Where the sign or words before a number start, and the signs that they can mean."""
    end = number.whole[0]
    if sign := _SIGN_BEFORE.search(prose, max(0, end - 4), end):
        return sign.start(), _SAME_SIGNS.get(sign[1], sign[1])
    for signs, pattern in _WORD_BEFORE.items():
        if (words := pattern.search(prose, max(0, end - 20), end)) and not _NEGATION.search(prose):
            return words.start(), signs
    return end, ""


def _fault(old: str, new: str, span: tuple[int, int]) -> Fault:
    return Fault(f"The source has “{old}”, but the target has “{new}”.", f"{old} {new}", span)
