"""How alike two sources are: the one definition of a match's percentage."""

import re
import unicodedata
import zlib
from dataclasses import dataclass
from functools import lru_cache

import regex
from rapidfuzz.distance import Levenshtein

from catdesk.formats.embedded.strings import TaggedString
from catdesk.memory.numbers import NUMBER
from catdesk.text.tagged import Text
from catdesk.text.words import WORD, without_hints

# Memory files store sketches. A change to how they are made needs a new version of the file.
SKETCH_LETTERS = 0xD000
_ROOT_LETTERS = 4
SIGN = r"[\p{Sm}\p{Sc}\p{No}%‰％°℃℉]"
_WORD = regex.compile(rf"{WORD.pattern}|{SIGN}", regex.VERSION1)
_ASCII_WORD = re.compile(r"\w+|[$%+<=>|~]", re.ASCII)  # the same words, three times as fast
# Not the dash of a range or of a name such as B-52.
_MINUS = re.compile(r"(?<![^\s(=<>:≤≥])[-–](?=\d)")


@dataclass(frozen=True, slots=True)
class Wording:
    """A source, taken apart for comparison."""

    exact: str
    """What must be equal for an exact match."""
    plain: str
    words: list[str]
    """In lower case, with 0 for every number. A sign or currency is a word, and markup is none."""
    sketch: str
    """A letter for each word, made from its first four letters. Sketches are at least as alike
    as their sources, which lets the index rule entries out without reading them."""

    @staticmethod
    def of(source: Text) -> "Wording":
        exact = exact_form(source)
        plain = Text(exact).plain
        string = TaggedString.of(Text(exact))
        prose = _MINUS.sub("−", (string.text.plain if string else plain).casefold())
        prose = NUMBER.sub(" 0 ", prose)
        words = (_ASCII_WORD if prose.isascii() else _WORD).findall(prose)
        return Wording(exact, plain, words, "".join(map(_letter, words)))


def exact_form(source: Text) -> str:
    """Without outer spaces or soft hyphens, with accents composed and tags numbered in order."""
    if source.has_tags:
        source = source.renumbered(numbers_in_order(source))
    return unicodedata.normalize("NFC", without_hints(source.coded).strip())


def numbers_in_order(*texts: Text) -> dict[int, int]:
    """For each tag number, its rank by first appearance."""
    numbers = dict.fromkeys(tag.number for text in texts for tag in text.tags)
    return {number: rank for rank, number in enumerate(numbers, 1)}


def match_percent(wanted: Wording, found: Wording) -> int:
    """100 for the same text; otherwise the share of words that need no edit, rounded down.

    A word that differs only after its fourth letter is half an edit. Other numbers and other
    tags cost a point each, and so does other case, spacing or punctuation around the same words.
    """
    if wanted.exact == found.exact:
        return 100
    longest = max(len(wanted.words), len(found.words))
    if not longest:
        return 0
    half_edits = Levenshtein.distance(wanted.sketch, found.sketch) + Levenshtein.distance(
        wanted.words, found.words
    )
    penalty = NUMBER.findall(wanted.plain) != NUMBER.findall(found.plain)
    points = penalty + (Text(wanted.exact).tags != Text(found.exact).tags)
    if not half_edits:
        other_form = NUMBER.sub("0", wanted.plain) != NUMBER.sub("0", found.plain)
        points = max(1, points + other_form)
    return max(0, 100 * (2 * longest - half_edits) // (2 * longest) - points)


@lru_cache(maxsize=100_000)
def _letter(word: str) -> str:
    return chr(zlib.crc32(word[:_ROOT_LETTERS].encode()) % SKETCH_LETTERS)
