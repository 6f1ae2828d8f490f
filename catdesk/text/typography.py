"""A language's quotation marks, apostrophe and no-break spaces, in place of the keyboard's."""

import re
from dataclasses import dataclass
from functools import cache

from catdesk.text.languages import base_language

APOSTROPHE = "’"
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"

# The outer pair, then the inner one. These follow CLDR, but for the national customs of Spain,
# Portugal, Switzerland and the Netherlands, and for the inner marks of French.
_QUOTES = {
    "„“‚‘": "bg cs de et hr is lt mk sk sl",
    "„“«»": "ka",
    "„”‘’": "bs",
    "„”’’": "sr",
    "„”«»": "pl ro",
    "„”»«": "hu",
    "«»“”": "ca el es eu fr hy it kk pt",
    "«»„“": "be ru uk",
    "«»‘’": "nb nn no",
    "«»‹›": "de-CH de-LI fa fr-CH it-CH",
    "””’’": "fi he sv",
    "”“’‘": "ar ur",
    "「」『』": "ja zh-Hant zh-HK zh-TW",
    "“”‘’": "es-419 es-MX es-US pt-BR",
}
_BY_LANGUAGE = {code: marks for marks, codes in _QUOTES.items() for code in codes.split()}
# Canada and Switzerland put no full space before the other three.
_SPACED = {"fr": ":;?!", "fr-CA": ":", "fr-CH": ":"}
_SINGLE = "‘’‚‹›"
_BEFORE_OPENING = "([{–—/"
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_AN_ADDRESS_BEGINS = re.compile(r"(?i)(?<!\w)(?:https?|ftps?|file|mailto|(?-i:[C-H]))$|\d$")
"""A scheme, a drive's letter, or the hour of a time."""
_IN_CODE = re.compile(
    r"(?i)(?:://|www\.|mailto:)\S*$"
    r"|</?[a-z][^<>]*$"  # a tag that is typed out
    r"|\{[^{}]*$|\w=\S*$|&#?\w+$"
)
_LOOK_BACK = 1000


@dataclass(frozen=True, slots=True)
class Conventions:
    """How a language sets its marks."""

    outer: str
    """The opening and the closing quotation mark."""
    inner: str
    spaced: str
    """The marks that follow a no-break space. With any, guillemets have one inside too."""


@cache
def conventions_of(language: str) -> Conventions:
    codes = ("-".join(language.split("-")[:2]), base_language(language))
    marks = next((_BY_LANGUAGE[code] for code in codes if code in _BY_LANGUAGE), "“”‘’")
    spaced = next((_SPACED[code] for code in codes if code in _SPACED), "")
    return Conventions(marks[:2], marks[2:], spaced)


def typeset(before: str, key: str, language: str) -> tuple[int, str] | None:
    """For a key typed after `before`: how many characters go, and what comes in the key's place.

    None where the key is right as it is.
    """
    conventions, before = conventions_of(language), before[-_LOOK_BACK:]
    if key not in ('"', "'", "»", *conventions.spaced) or _is_in_code(before):
        return None
    if key == '"':
        mark = _double_quote(before, conventions)
    elif key == "'":
        mark = _single_quote(before, conventions)
    else:
        mark = key
    gone, written = _spaced(before, mark, conventions)
    return None if (gone, written) == (0, key) else (gone, written)


def _is_in_code(before: str) -> bool:
    return before.count("`") % 2 == 1 or _IN_CODE.search(before) is not None


def _double_quote(before: str, conventions: Conventions) -> str:
    outer, inner = conventions.outer, conventions.inner
    nests = inner[0] not in _SINGLE and _is_open(before, outer)
    if nests and _is_open(before, inner):
        return inner[1]
    if _is_open(before, outer):
        # A French typist puts the space before the closing mark by habit.
        opens = nests and _at_word_start(before, conventions) and not conventions.spaced
        return inner[0] if opens else outer[1]
    if _at_word_start(before, conventions):
        return outer[0]
    if _UNSPACED_SCRIPT.match(before[-1]):
        return outer[before[-1] in "。！？"]
    return '"' if before[-1].isdigit() else outer[1]  # inches, or the end of an earlier quotation


def _single_quote(before: str, conventions: Conventions) -> str:
    opening, closing = conventions.inner[0], conventions.inner[1]
    if opening not in (*_SINGLE, "『"):
        return APOSTROPHE
    if _is_open(before, conventions.inner):
        return closing
    if _at_word_start(before, conventions) or _UNSPACED_SCRIPT.match(before[-1]):
        return opening
    return APOSTROPHE


def _at_word_start(before: str, conventions: Conventions) -> bool:
    pairs = (conventions.outer, conventions.inner)
    just_opened = any(before.endswith(pair[0]) and _is_open(before, pair) for pair in pairs)
    elided = bool(conventions.spaced) and before.endswith(APOSTROPHE)
    return not before[-1:].strip() or before[-1] in _BEFORE_OPENING or just_opened or elided


def _is_open(before: str, pair: str) -> bool:
    if pair[0] == pair[1]:
        return len(re.findall(rf"(?<!\w){pair[0]}|{pair[0]}(?!\w)", before)) % 2 == 1
    return before.rfind(pair[0]) > before.rfind(pair[1])


def _spaced(before: str, mark: str, conventions: Conventions) -> tuple[int, str]:
    last = before[-1:]
    if conventions.spaced and mark == "«":
        return 0, mark + NO_BREAK_SPACE
    if not conventions.spaced or mark not in (*conventions.spaced, "»") or not last:
        return 0, mark
    if last == " ":
        return 1, NO_BREAK_SPACE + mark
    joined = mark != "»" and (
        last in "?!:;(" or (mark == ":" and _AN_ADDRESS_BEGINS.search(before))
    )
    return 0, mark if joined or last.isspace() else NO_BREAK_SPACE + mark
