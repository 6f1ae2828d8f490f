"""The units that operations act on: words and punctuation marks."""

from dataclasses import dataclass

import regex

from catdesk.text.languages import base_language
from catdesk.text.words import accept_steps, counts_characters

# Alignment and TER take time that grows with the square of a segment's length.
MAX_TOKENS = 1000

_ELIDING_LANGUAGES = {"ca", "fr", "it"}
_NUMBER = r"\d+(?:[.,:]\d+)+(?!\w)"
_TOKEN = regex.compile(rf"{_NUMBER}|\w+(?:['’\-‑]\w+)*|(?=\S)\X")
# "l'eau" is an article and a noun, and a post-editor corrects them one by one.
_TOKEN_WITH_ELISION = regex.compile(rf"{_NUMBER}|\w+(?:[\-‑]\w+)*(?:['’](?=\w))?|(?=\S)\X")


@dataclass(frozen=True, slots=True)
class Tokenised:
    """A sentence split into words and punctuation marks."""

    text: str
    words: tuple[str, ...]
    """Punctuation marks are words of their own here."""
    starts: tuple[int, ...]

    def span(self, index: int) -> tuple[int, int]:
        return self.starts[index], self.starts[index] + len(self.words[index])

    def quote(self, indices: list[int]) -> str:
        """These words as they stand in the text, with an ellipsis where others come between."""
        parts, last = [], None
        for index in sorted(set(indices)):
            if last is not None:
                between = self.text[self.span(last)[1] : self.starts[index]]
                parts.append(between if index == last + 1 else " … ")
            parts.append(self.words[index])
            last = index
        return "".join(parts)


def split(text: str, language: str) -> Tokenised:
    """Scripts without spaces are split into characters."""
    eliding = base_language(language) in _ELIDING_LANGUAGES
    words = (_TOKEN_WITH_ELISION if eliding else _TOKEN).findall(text)
    if counts_characters(text):
        words = [
            part
            for word in words
            for part in (accept_steps(word) if counts_characters(word) else [word])
        ]
    starts, end = [], 0
    for word in words:
        starts.append(text.index(word, end))
        end = starts[-1] + len(word)
    return Tokenised(text, tuple(words), tuple(starts))


def is_too_long(text: str, language: str) -> bool:
    return len(text) > MAX_TOKENS and len(split(text, language).words) > MAX_TOKENS
