"""Stand-ins for what a model would spoil: placeholders, URLs, code, long numbers, formulas,
trade marks, and words that it cannot spell.

The model reads a short name or number that it copies well, and the original is put back in what it
writes. Characters that only look different, such as a no-break hyphen, get their plain form.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

import regex

from catdesk.memory.numbers import NUMBER, localised
from catdesk.predict.tokens.capitals import CAPITALS, capital_words, in_ordinary_case
from catdesk.predict.tokens.vocabulary import Tokeniser, Vocabulary
from catdesk.text.languages import LanguagePair
from catdesk.text.placeholders import masked, protected_spans
from catdesk.text.segmentation import Span
from catdesk.text.words import accept_steps, ends_in_word

_SURE_START = 4
"""Plain letters that must be typed before an original is taken to be meant."""
# A tokeniser reads these as ordinary digits: 10⁶ as 106.
_RAISED = "[⁰¹²³⁴-⁾₀-₎]"
_FIGURE = rf"(?:(?:{NUMBER.pattern})(?:{_RAISED}+| ?\p{{No}})?|[¼-¾⅐-⅞])"
_FORMULA = regex.compile(rf"(?<![\w.,])[−±≤≥≈]?{_FIGURE}(?:\s?[×÷±·⁄]\s?{_FIGURE})*(?![\d])")
_EASY_NUMBER = regex.compile(r"[0-9]+(?:[., ][0-9]+)?|[0-9]{1,2}(?:\.[0-9]{1,2})+(?:\.[0-9]{4})?")
_TRADE_MARK = regex.compile(r"\w+(?:[-.]\w+){0,3}[™®℠]")
_FOOTNOTE = regex.compile(rf"(?<=\p{{L}}{{4}}|[.,;:!?)”]){_RAISED}+(?!\w)")
_RAISED_WORD = regex.compile(rf"\p{{L}}+(?:{_RAISED}+\p{{L}}*)+")
_LOOKALIKE = regex.compile(r"[\p{Pd}\p{Pi}\p{Pf}\p{Cf}−„‚]")

_Replacement = tuple[int, int, str]


class StandIns:
    """The stand-ins of one source. `hide` serves for that source and for its translations."""

    def __init__(self, source: str, vocabulary: Vocabulary, languages: LanguagePair) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._hiding: dict[str, str] = {}
        self._revealing: dict[str, str] = {}
        self.copied: dict[str, str] = {}
        """What must come through translation, as the source has it and as it is to be written."""
        self._names = (name for n in count(1) if (name := f"X{n}") not in source)
        # Models copy two digits well, and spell out only small or round numbers.
        numbers = map(str, chain((47, 63, 58, 72, 86, 39, 94), count(213, 7)))
        self._numbers = (number for number in numbers if number not in source)
        for start, end in protected_spans(source):
            self._stand_in(source[start:end], self._names)
        rest = masked(source, " ", " ")
        rest = self._take(_TRADE_MARK, rest)
        rest = _FORMULA.sub(lambda found: self._formula(found, languages), rest)
        self._footnotes = set(_FOOTNOTE.findall(rest))
        rest = self._take(_FOOTNOTE, rest)
        rest = _RAISED_WORD.sub(lambda found: self._respell(found[0]), rest)
        self.capitals = capital_words(rest, vocabulary.source)
        """Where the source has words in capitals, and how the model reads each."""
        self._kept_capitals = {
            m[0] for m in CAPITALS.finditer(rest) if m.span() not in self.capitals
        }
        rest = _LOOKALIKE.sub(lambda found: self._lookalike(found[0]), rest)
        for word in () if vocabulary.source.spells(rest) else map(str.strip, accept_steps(rest)):
            if not vocabulary.source.spells(word) and unicodedata.category(word[0]) != "Cc":
                self._respell(word)
        self._hidden, self._revealed = _any_of(self._hiding), _any_of(self._revealing)

    def hide(self, text: str) -> str:
        parts, done = [], 0
        for start, end, replacement in self._replacements(text):
            parts += [text[done:start], replacement]
            done = end
        return "".join([*parts, text[done:]])

    def reveal(self, text: str) -> str:
        text = self._revealed.sub(lambda found: self._revealing[found[0]], text)
        for mark in self._footnotes:
            text = text.replace(f" {mark}", mark)
        return text

    def token_spans(self, tokeniser: Tokeniser, text: str) -> list[Span]:
        """Where each token that the model reads for `text` is in it."""
        origins: list[Span] = []
        done = 0
        for start, end, replacement in self._replacements(text):
            origins += ((index, index + 1) for index in range(done, start))
            origins += [(start, end)] * len(replacement)
            done = end
        origins += ((index, index + 1) for index in range(done, len(text) + 1))
        spans = tokeniser.spans(self.hide(text))
        return [(origins[start][0], origins[max(start, end - 1)][1]) for start, end in spans]

    def rest_of_original(self, typed: str) -> str:
        """What is missing of an original that `typed` has clearly begun; otherwise nothing."""
        rest, longest, originals = "", 0, self.copied.values()
        for original in originals:
            for length in range(min(len(original) - 1, len(typed)), longest, -1):
                begun = original[:length]
                if typed.endswith(begun) and self._is_telling(begun, typed[:-length]):
                    rest, longest = original[length:], length
                    break
        closed = any(len(whole) >= longest and typed.endswith(whole) for whole in originals)
        return "" if closed else rest

    def _is_telling(self, begun: str, before: str) -> bool:
        if ends_in_word(before) and (ends_in_word(begun[0]) or before[-1].isdigit()):
            return False
        if begun.isdecimal():  # The model would go on to the stand-in, or to another number.
            others = NUMBER.findall(self.hide(self._source))
            unrivalled = not any(n.startswith(begun) for n in others if n not in self._revealing)
            return unrivalled and not regex.search(r"\d[.,]\Z", before)
        spelled = begun.isalnum() and self._vocabulary.source.spells(begun)
        return len(begun) >= _SURE_START or not spelled

    def _stand_in(self, original: str, names: Iterator[str], written: str = "") -> None:
        if original not in self.copied:
            self.copied[original] = written = written or original
            self._hiding[original] = self._hiding[written] = name = next(names)
            self._revealing[name] = written

    def _take(self, pattern: regex.Pattern[str], text: str) -> str:
        """Give each match a name. Returns the text with spaces in their places."""
        for original in pattern.findall(text):
            self._stand_in(original, self._names)
        return pattern.sub(lambda found: " " * len(found[0]), text)

    def _formula(self, found: regex.Match[str], languages: LanguagePair) -> str:
        if _EASY_NUMBER.fullmatch(found[0]) or found[0].isdecimal():
            return found[0]
        self._stand_in(found[0], self._numbers, localised(found[0], languages))
        return " " * len(found[0])

    def _respell(self, word: str) -> str:
        """Without its accents or raised figures if that is still its own, or else by a name."""
        spells = self._vocabulary.source.spells
        lowered = unicodedata.normalize("NFKC", word)
        bare = "".join(c if spells(c) else unicodedata.normalize("NFD", c)[0] for c in lowered)
        own = bare not in self._source and bare not in self._revealing
        usable = own and spells(bare) and (len(bare) > 3 or (lowered != word and len(bare) > 1))
        self._stand_in(word, iter([bare]) if usable else self._names)
        return " " * len(word)

    def _lookalike(self, character: str) -> str:
        category, tokeniser = unicodedata.category(character), self._vocabulary.source
        if category == "Cf":
            # A tokeniser may turn one that it has no token for into a space.
            joins = character in "\u200c\u200d" and character in self._vocabulary.alphabet
            return character if joins else ""
        if tokeniser.spells(character):
            return character
        if character in "‒–—―":
            return " - " if character in "—―" else "-"
        return "-" if category in ("Pd", "Sm") else "'" if character in "‘’‚" else '"'

    def _replacements(self, text: str) -> list[_Replacement]:
        """In order, and never overlapping."""
        found = [(*each.span(), self._name_of(each)) for each in self._hidden.finditer(text)]
        found += ((*each.span(), self._lookalike(each[0])) for each in _LOOKALIKE.finditer(text))
        if text == self._source:
            found += ((*span, spelling) for span, spelling in self.capitals.items())
        elif self.capitals:
            words = (w for w in CAPITALS.finditer(text) if w[0] not in self._kept_capitals)
            found += ((*w.span(), in_ordinary_case(w, self._vocabulary.target)) for w in words)
        kept: list[_Replacement] = []
        for each in sorted(found, key=lambda each: (each[0], -each[1])):
            if not kept or each[0] >= kept[-1][1]:
                kept.append(each)
        return kept

    def _name_of(self, found: regex.Match[str]) -> str:
        """A name must not run into a digit after it, nor a footnote's into its word."""
        before = " " * (found[0] in self._footnotes)
        return before + self._hiding[found[0]] + " " * found.string[found.end() :][:1].isdecimal()


def _any_of(table: Mapping[str, str]) -> regex.Pattern[str]:
    """The longest first. One that begins or ends in a digit is never part of a longer number."""

    def bounded(key: str) -> str:
        before = r"(?<![0-9]|[0-9][.,])" * key[0].isdecimal()
        is_number = key[0].isdecimal() or regex.fullmatch(r"X\d+", key)
        return before + regex.escape(key) + r"(?![0-9])" * bool(is_number and key[-1].isdecimal())

    keys: Iterable[str] = sorted(table, key=len, reverse=True)
    return regex.compile("|".join(map(bounded, keys)) or "(?!)")
