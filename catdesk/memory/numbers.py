"""Putting a new source's numbers into an old translation, written the target language's way."""

import re
from collections import Counter
from collections.abc import Sequence

from catdesk.text.languages import LanguagePair, number_marks

NUMBER = re.compile(
    r"\d(?:\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?!\d)(?:[.,]\d+)?|\d*(?:[.,]\d+)*)"
)
_SEPARATOR = re.compile(r"\D")
# What follows is a name such as 2.5, not a quantity.
_LABEL = re.compile(
    r"(?i)(?:§|\b(?:v|version|release|(?:sub)?section|chapter|clause|paragraph|article|annex|"
    r"figure|fig\.|table|step|item|no\.)s?)\s*$"
)

Value = tuple[str, ...]


def with_new_numbers(
    target: str, changes: Sequence[tuple[str, re.Match[str] | None]], languages: LanguagePair
) -> str:
    """`changes` has every number of the old source, with the one in its place in the new source.

    A number stays as it is unless it is clear which number of the old source it renders.
    """
    successors: dict[Value, list[tuple[str, re.Match[str] | None]]] = {}
    for old, new in changes:
        successors.setdefault(_value(old), []).append((old, new))
    in_target = Counter(map(_value, NUMBER.findall(target)))
    agreed = {
        value
        for value, pairs in successors.items()
        if len({new and new[0] for _, new in pairs}) == 1
    }
    seen: Counter[Value] = Counter()

    def renewed(found: re.Match[str]) -> str:
        value = _value(found[0])
        pairs = successors.get(value, [])
        seen[value] += 1
        if value not in agreed and len(pairs) != in_target[value]:
            return found[0]
        old, new = pairs[0 if value in agreed else seen[value] - 1]
        if new is None or new[0] == old:
            return found[0]
        return _written(new, old, found[0], languages)

    return NUMBER.sub(renewed, target)


def localised(text: str, languages: LanguagePair) -> str:
    """With each quantity written the target language's way."""
    return NUMBER.sub(lambda found: _written(found, "", "", languages), text)


def _value(number: str) -> Value:
    """The same for 1,234.5 and 1 234,5 and 1234.5, but not for 1.5 and 15."""
    first, *rest = _SEPARATOR.split(number)
    while rest and len(rest[0]) == 3:
        first += rest.pop(0)
    return first, *rest


def _written(new: re.Match[str], old: str, old_rendering: str, languages: LanguagePair) -> str:
    """As the translator wrote the old number, or else as the target language does."""
    before, after = _SEPARATOR.findall(old), _SEPARATOR.findall(old_rendering)
    marks = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}
    source_decimal, _ = number_marks(languages.source)
    decimal, group = number_marks(languages.target)
    quantity = re.fullmatch(
        rf"(?:\d+|[1-9]\d{{0,2}}(?:[^\d{source_decimal}]\d{{3}})+)(?:[{source_decimal}]\d+)?",
        new[0],
    )
    if not quantity or _LABEL.search(new.string[max(0, new.start() - 20) : new.start()]):
        return _SEPARATOR.sub(lambda mark: marks.get(mark[0], mark[0]), new[0])
    return _SEPARATOR.sub(
        lambda mark: marks.get(mark[0], decimal if mark[0] == source_decimal else group), new[0]
    )
