"""Stand-ins for what a model would spoil: placeholders, URLs, code, and words it cannot spell.

The model reads a short name that it copies well, and the original is put back in what it writes.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from catdesk.predict.tokens.vocabulary import Tokeniser
from catdesk.text.placeholders import protected_spans
from catdesk.text.words import accept_steps, ends_in_word

_NUMBERED = "X{}"
# Quotation marks and dashes are the target language's own, and invisible characters nobody's.
_NOT_COPIED = ("Pi", "Pf", "Pd", "Cf", "Cc")
_SURE_START = 4
"""Plain letters that must be typed before an original is taken to be meant."""


class StandIns:
    """The stand-ins of one source."""

    def __init__(self, source: str, spells: Callable[[str], bool]) -> None:
        self._spells = spells
        protected = dict.fromkeys(source[start:end] for start, end in protected_spans(source))
        numbered = (name for number in count(1) if (name := _NUMBERED.format(number)) not in source)
        names = {original: next(numbered) for original in protected}
        rest = _Substitution(dict.fromkeys(names, " ")).apply(source)
        for word in () if spells(rest) else map(str.strip, accept_steps(rest)):
            if word in names or spells(word) or unicodedata.category(word[0]) in _NOT_COPIED:
                continue
            bare = "".join(c if spells(c) else unicodedata.normalize("NFD", c)[0] for c in word)
            usable = (
                len(bare) > 3 and spells(bare) and bare not in (source + " ".join(names.values()))
            )
            names[word] = bare if usable else next(numbered)
        self._originals = list(names)
        self._hiding = _Substitution(names)
        self._revealing = _Substitution({name: original for original, name in names.items()})

    def hide(self, text: str) -> str:
        return self._hiding.apply(text)

    def reveal(self, text: str) -> str:
        return self._revealing.apply(text)

    def token_spans(self, tokeniser: Tokeniser, text: str) -> list[tuple[int, int]]:
        """Where each token that the model reads for `text` is in it."""
        return self._hiding.trace(text, tokeniser.spans(self.hide(text)))

    def rest_of_original(self, typed: str) -> str:
        """What is missing of an original that `typed` has clearly begun; otherwise nothing."""
        rest, longest = "", 0
        for original in self._originals:
            for length in range(min(len(original) - 1, len(typed)), longest, -1):
                begun = original[:length]
                if typed.endswith(begun) and self._is_telling(begun, typed[:-length]):
                    rest, longest = original[length:], length
                    break
        closed = any(len(whole) >= longest and typed.endswith(whole) for whole in self._originals)
        return "" if closed else rest

    def _is_telling(self, begun: str, before: str) -> bool:
        if ends_in_word(before) and (ends_in_word(begun[0]) or before[-1].isdigit()):
            return False
        return len(begun) >= _SURE_START or not (begun.isalnum() and self._spells(begun))


class _Substitution:
    """A table of replacements, the longest first."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        keys = sorted(table, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, keys)) or "(?!)")

    def apply(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._table[found[0]], text)

    def trace(self, text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        origins: list[tuple[int, int]] = []
        done = 0
        for found in self._pattern.finditer(text):
            origins += ((index, index + 1) for index in range(done, found.start()))
            origins += [found.span()] * len(self._table[found[0]])
            done = found.end()
        origins += ((index, index + 1) for index in range(done, len(text) + 1))
        return [(origins[start][0], origins[max(start, end - 1)][1]) for start, end in spans]
