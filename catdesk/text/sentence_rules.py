"""Whether a full stop ends a sentence, by the word lists of resources/sentences.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache

import regex

from catdesk.folders import resource

_LAST_WORD = regex.compile(r"(?r)\w[\w°·]*(?:(?:\.-?|-(?=\w\.))\w+)*$")
# The first part of an abbreviation that is written with spaces: "z. B.", "EE. UU."
_FIRST_PARTS = regex.compile(r"(?r)(?<![\w.])(?:\p{L}{1,2}\.\s){1,2}$")
_PREVIOUS_WORD = regex.compile(r"(?r)(\w+|\S?)\s*$")
_NEXT_WORDS = regex.compile(r"[^\w§№#]*(?P<next>\w+|.?)(?P<stop>\.?)(?:\s+(?P<after>\w+))?")
_NUMBER = regex.compile(r"[\d½¼¾]+(?:[.,]\d+)*")
_ORDINAL = regex.compile(r"\d{1,3}|\d\d?\.\d\d?")
_SPACED_DATE = regex.compile(r"(?r)\d{4}\. \d\d?\. \d\d?$")
_ROMAN = regex.compile(r"[IVXL]{1,6}")
_CITED = regex.compile(r"[\d§№#].*|[IVXL]{1,6}|\p{L}\d*|\p{Lu}+\d.*")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.-?)+\p{L}{1,2}")
_NO_VOWEL = regex.compile(r"(?i)[b-df-hj-np-tv-xzčďřšťžłńśźżбвгджзклмнпрстфхцчшщ]+")
_CASELESS_INITIAL = regex.compile(r"[\p{Lo}--\p{Hangul}--\p{Han}--\p{Hiragana}]", regex.VERSION1)
_THAI = regex.compile(r"[\p{Thai}\p{Lao}]")
_HEADING = regex.compile(r"[^\d.!?\n]{1,55}(?:\n|$)")
_UNIT_LETTERS = "ABCFGJKLNVWΩАВЛ"
# As on a type plate: "Recomm. Torque 12 Nm".
_CLIPPED = regex.compile(r"\p{Lu}\p{Ll}*[^\Waeiouyаеиоуыэюя]")
_RATING = regex.compile(r"[^.!?]{1,30}\d[^.!?]{0,12}|\w{1,6}\.[^.!?]{1,20}\d[^.!?]{0,12}")


@dataclass(frozen=True, slots=True)
class _AroundStop:
    """The words around a full stop."""

    previous: str
    """The word or mark before the last word; empty at the start of a sentence."""
    last: str
    spellings: tuple[str, ...]
    """The last word, with and without the parts that spaces divide from it."""
    next: str
    next_has_stop: bool
    after: str

    @staticmethod
    def of(tail: str, head: str) -> "_AroundStop":
        last = found[0] if (found := _LAST_WORD.search(tail)) else ""
        rest = tail.removesuffix(last)
        parts = found[0] if (found := _FIRST_PARTS.search(rest)) else ""
        spellings: tuple[str, ...] = ("".join(parts.split()) + last, last)
        if "." in last and len(ending := last.rpartition(".")[2].lstrip("-")) > 1:
            spellings += (ending,)  # prof.dr.
        previous, ahead = _PREVIOUS_WORD.search(rest), _NEXT_WORDS.match(head)
        assert previous and ahead, "both patterns match an empty text"
        after = ahead["after"] or ""
        return _AroundStop(previous[1], last, spellings, ahead["next"], bool(ahead["stop"]), after)


class SentenceRules:
    """One language's abbreviations and telling words. The resource says what each list means."""

    def __init__(self, tables: list[dict[str, str]]) -> None:
        def words(key: str) -> frozenset[str]:
            return frozenset(word for table in tables for word in table.get(key, "").split())

        self._never, self._titles = words("never"), words("titles")
        self._references, self._units = words("references"), words("units")
        self._suffixes, self._sequels = words("suffixes"), words("sequels")
        self._openers, self._objects = words("openers"), words("objects")
        self._labels, self._leads = words("labels"), words("leads")
        self._counted = words("counted")
        commands = ("".join(table["commands"].split()) for table in tables if "commands" in table)
        self._commands = regex.compile("|".join(commands) or "(?!)")
        self._ordinals = tables[0].get("ordinals", "")
        self.has_ordinals = bool(self._ordinals)
        self._longest_unlisted = int(next(t["unlisted"] for t in tables if "unlisted" in t))
        self._letters = next(table["letters"] for table in tables if "letters" in table)

    def stop_ends(self, tail: str, head: str) -> bool:
        """Whether a stop between `tail`, the end of a sentence so far, and `head` ends it."""
        at = _AroundStop.of(tail, head)
        if _THAI.match(at.last[-1:]) or _CASELESS_INITIAL.fullmatch(at.last):
            return False
        if _NUMBER.fullmatch(at.last):
            return not _SPACED_DATE.search(tail) and self._number_ends(at)
        counted = _NUMBER.fullmatch(at.previous) is not None
        if counted and self._is_unit(at):
            return self._unit_ends(at)
        if self._listed(at, self._never):
            return False
        if self._listed(at, self._references) and _CITED.fullmatch(at.next):
            return at.next in self._openers and at.after.islower()
        if self._listed(at, self._titles):
            return not at.next_has_stop and (at.next in self._openers or self._clear_command(at))
        if self._listed(at, self._suffixes):
            return self._starts(at) or (at.next.istitle() and not self._name_goes_on(at))
        if len(at.last) == 1 and at.last.isalpha():
            return self._letter_ends(at)
        if _DOTTED.fullmatch(at.last):
            return self._starts(at)
        if self._ordinals and _ROMAN.fullmatch(at.last):
            return self._starts(at) or at.previous.istitle()
        is_clipped = not at.previous and _CLIPPED.fullmatch(at.last) and _RATING.fullmatch(head)
        if is_clipped or (at.last.istitle() and _NO_VOWEL.fullmatch(at.last) and not counted):
            return self._starts(at)
        # Few sentences start with a number, and many abbreviations stand before one.
        is_short = len(at.last) <= self._longest_unlisted or _NO_VOWEL.fullmatch(at.last)
        is_cased = at.last.islower() or at.last.istitle()
        return not (at.next[:1].isdigit() and is_short and is_cased and not counted)

    def is_ordinal(self, head: str) -> bool:
        """Whether a number with a stop, first in a paragraph, is part of the text `head`."""
        at = _AroundStop.of("", head)
        goes_on = at.next.islower() or at.next in self._sequels
        return self.has_ordinals and (goes_on or (at.next.isdigit() and at.next_has_stop))

    def follows_section_number(self, head: str) -> bool:
        """Whether "1.5" before `head` is no amount: a heading or a clear sentence follows."""
        at = _AroundStop.of("", head)
        is_counted = not self._counted.isdisjoint((at.next, at.next.removesuffix("s")))
        return not is_counted and (self._starts(at) or _HEADING.match(head) is not None)

    def starts_sentence(self, head: str) -> bool:
        """Whether `head` starts with words that are clearly no name."""
        return self._starts(_AroundStop.of("", head))

    def _starts(self, at: _AroundStop) -> bool:
        if at.next_has_stop:
            return False
        return at.next in self._openers or at.after in self._objects or self._is_command(at)

    def _is_command(self, at: _AroundStop) -> bool:
        return at.next.istitle() and self._commands.fullmatch(at.next) is not None

    def _clear_command(self, at: _AroundStop) -> bool:
        """After a title, "Dr. Press" is a name, so a command must have its object too."""
        return at.after in self._objects and (self._is_command(at) or at.after.istitle())

    def _name_goes_on(self, at: _AroundStop) -> bool:
        if at.next in self._sequels or at.next in self._suffixes:
            return True
        return at.after.istitle() and self._ordinals != "capital"

    def _listed(self, at: _AroundStop, words: frozenset[str]) -> bool:
        # "MS" is an acronym, unless it stands among capitals: "MAX. LOAD".
        is_acronym = at.last.isupper() and (len(at.last) == 1 or at.next.upper() != at.next)
        for word in at.spellings:
            if word in words or (word.lower() in words and ("." in word or not is_acronym)):
                return True
        return at.last.isupper() and not is_acronym and at.last.title() in words

    def _is_unit(self, at: _AroundStop) -> bool:
        if len(at.last) == 1:
            return at.last in self._units or (at.last in _UNIT_LETTERS and not at.next_has_stop)
        return at.last.lower() in self._units or at.last in self._units

    def _unit_ends(self, at: _AroundStop) -> bool:
        if at.next[:1].isdigit():
            return not self._listed(at, self._titles | self._references) and not self._ordinals
        if at.next in self._sequels or (at.next.isupper() and len(at.next) > 1):
            return False
        # Where nouns have capitals, one may follow: "10 Min. Pause", "3 Mio. Euro".
        if self._ordinals == "capital" and at.last.istitle() and len(at.last) > 1:
            return self._starts(at)
        return True

    def _number_ends(self, at: _AroundStop) -> bool:
        if not (self._ordinals and _ORDINAL.fullmatch(at.last)):
            return not (at.next.isdigit() and at.next_has_stop)
        if at.next in self._sequels or at.next[:1].isdigit():
            return False
        if self._ordinals == "lower" or self._starts(at):
            return True
        return at.previous.isalnum() and at.previous.lower() not in self._leads

    def _letter_ends(self, at: _AroundStop) -> bool:
        """A single letter is an initial, part of a unit ("°C") or a label ("port A")."""
        if at.next_has_stop and len(at.next) <= 2:
            return False
        if at.previous == "°" or at.previous.lower() in self._labels or self._starts(at):
            return True
        if at.last.islower():
            return not at.next[:1].isdigit() and at.previous not in ("", ".")
        if at.previous == "/":
            return at.last in _UNIT_LETTERS
        is_noun = at.previous.islower() and at.previous not in self._leads
        return at.last in self._letters and (is_noun or at.next[:1].isdigit())


@cache
def sentence_rules(language: str) -> SentenceRules:
    """For a base language. One with no lists of its own gets those that hold everywhere."""
    tables = _tables()
    own = [tables.get(language, {})]
    while "like" in own[-1]:
        own.append(tables[own[-1]["like"]])
    return SentenceRules([*own, tables["all"]])


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("sentences.toml").read_text("utf-8"))
