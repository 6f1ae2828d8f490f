"""Checks for slips of the hand: doubling, end punctuation and spelling."""

from collections.abc import Iterator

import regex

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.text.languages import base_language

_DOUBLED_WORD = regex.compile(r"(?<![\w'’-])(\p{L}[\p{L}\p{M}]*+)\s++(?i:\1)(?![\w'’-])")
_DOUBLED_SPACE = regex.compile(r"(?<=\S)[ \u00a0\u202f]{2,}+(?=\S)")
# Words that grammar often puts twice: "die Frau, die die Tür öffnet", "nous nous levons".
_RIGHTLY_DOUBLED = {
    "de": {"der", "die", "das", "den", "dem", "sie", "ihr"},
    "en": {"had", "that"},
    "fr": {"nous", "vous", "faire"},
    "nl": {"dat", "die", "je", "het", "zijn"},
    "ro": {"a", "mai", "o"},
}
_CLOSERS = " \t\n\u00a0\u202f\u200e\u200f\"'“”„‘’«»‹›)]」』）*_"
_ENDINGS = {
    "a full stop": ".。．।۔։።။។｡",
    "a question mark": "?？؟\u037e",
    "an exclamation mark": "!！",
    "a colon": ":：",
    "an ellipsis": "…",
    "a comma or semicolon": ",;，；、،؛",
}
_ENDING_OF = {mark: name for name, marks in _ENDINGS.items() for mark in marks}
_WITHOUT_FULL_STOPS = {"th", "lo"}


def doubled_words(checked: CheckedSegment) -> Iterator[Fault]:
    allowed = _RIGHTLY_DOUBLED.get(base_language(checked.settings.languages.target), ())
    doubled = list(_DOUBLED_WORD.finditer(checked.target_prose))
    if not doubled or _DOUBLED_WORD.search(checked.source_prose):
        return
    for found in doubled:
        if _has_single_tag(checked, found.span()):
            continue
        first, second = found[0].split()
        # "essen Essen": a capital on the second makes it another word.
        if first.lower() not in allowed and not (first.islower() and second[0].isupper()):
            yield Fault(f"“{first}” is there twice.", first.lower(), found.span())


def doubled_spaces(checked: CheckedSegment) -> Iterator[Fault]:
    if _DOUBLED_SPACE.search(checked.source.plain):
        return
    for found in _DOUBLED_SPACE.finditer(checked.target.plain):
        # Spaces on both sides of a picture or a field are not doubled.
        if not _has_single_tag(checked, found.span()):
            yield Fault("There are two spaces in a row.", span=found.span())


def _has_single_tag(checked: CheckedSegment, span: tuple[int, int]) -> bool:
    start, end = checked.target.span_of_plain(*span)
    return any(tag == tag.partner for tag in checked.target[start:end].tags)


def end_punctuation(checked: CheckedSegment) -> Iterator[Fault]:
    languages = checked.settings.languages
    wanted = ending(checked.source.plain, languages.source)
    given = ending(checked.target.plain, languages.target)
    if wanted == given or not _WITHOUT_FULL_STOPS.isdisjoint(
        map(base_language, (languages.source, languages.target))
    ):
        return
    asks = "a question mark" in (wanted, given)
    # Languages differ in how they end list items and orders, so one mark may stand for another.
    if wanted and given and not asks:
        return
    # Some close every list item with a mark, and put a colon before every list.
    if not asks and ("a comma or semicolon" in (wanted, given) or given == "a colon"):
        return
    if not given:
        yield Fault(f"The source ends with {wanted}, but the target does not.", wanted)
    elif not wanted:
        yield Fault(f"The target ends with {given}, but the source does not.", given)
    else:
        yield Fault(f"The source ends with {wanted}, but the target with {given}.", wanted)


def spelling(checked: CheckedSegment) -> Iterator[Fault]:
    if speller := checked.settings.speller:
        known = " ".join(text for match in checked.terms for text in match.approved)
        for start, end in speller.misspelled(checked.target_prose, checked.source_prose, known):
            word = checked.target_prose[start:end]
            yield Fault(f"“{word}” is not in the dictionary.", word, (start, end))


def ending(plain: str, language: str) -> str:
    """The name of the mark that ends the text; empty if none does."""
    last = plain.rstrip(_CLOSERS)[-1:]
    if last == ";" and base_language(language) == "el":
        return "a question mark"
    return _ENDING_OF.get(last, "")
