"""Checks that a segment is translated, and as its twins are."""

from collections.abc import Iterator

import regex

from catdesk.checks.findings import CheckedSegment, Fault, wording
from catdesk.text.languages import base_language

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+|\p{Lo}")
_QUOTED_CHARACTERS = 80


def empty(checked: CheckedSegment) -> Iterator[Fault]:
    if checked.source.plain.strip():
        yield Fault("The target is empty.")


def untranslated(checked: CheckedSegment) -> Iterator[Fault]:
    """Names, single words and what the glossary leaves as it is are often rightly the same."""
    languages = checked.settings.languages
    if wording(checked.source) != wording(checked.target):
        return
    if base_language(languages.source) == base_language(languages.target):
        return
    kept = [m for m in checked.terms if any(t.source == t.target for t in m.terms)]
    words = [
        found[0]
        for found in _WORD.finditer(checked.source_prose)
        if not any(match.start <= found.start() < match.end for match in kept)
    ]
    if len(words) > 4 or (len(words) > 1 and not all(word[0].isupper() for word in words)):
        yield Fault("The target is the same as the source.")


def inconsistent(checked: CheckedSegment) -> Iterator[Fault]:
    """Where one translation is more common than any other, only the others are at fault."""
    own = wording(checked.target)
    for other, count in checked.translations.items():
        if other and other != own and count >= checked.translations.get(own, 1):
            shown = other if len(other) <= _QUOTED_CHARACTERS else other[:_QUOTED_CHARACTERS] + "…"
            yield Fault(f"The same source is also translated as “{shown}”.", own)
            return
