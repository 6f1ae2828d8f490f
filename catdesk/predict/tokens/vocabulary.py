"""Between text and a model's tokens."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from catdesk.text.words import ends_in_word

Tokens = tuple[int, ...]

_SPACE_MARK = "▁"
_SPECIAL = re.compile(r"</?\w+>|>>\w+<<")
_LAST_CHARACTER = "\U0010ffff"


class Tokeniser:
    """One language's SentencePiece model, with the ids that the network uses for its pieces."""

    def __init__(self, pieces: SentencePieceProcessor, ids: Mapping[str, int]) -> None:
        self.ids = ids
        self.unknown = ids["<unk>"]
        self._pieces = pieces

    def encode(self, text: str) -> Tokens:
        return tuple(self.ids.get(piece, self.unknown) for piece in self._split(text))

    def spells(self, text: str) -> bool:
        return self.unknown not in self.encode(text)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each token of `encode(text)` is in the text, with any space before it."""
        return list(self._pieces.encode(text, out_type="offset_mapping")["offsets"])

    def _split(self, text: str) -> list[str]:
        return list(self._pieces.encode(text, out_type=str))


class Vocabulary:
    """A model's tokens for both languages, and what each writes."""

    def __init__(
        self,
        source: Tokeniser,
        target: Tokeniser,
        prompt: Sequence[int],
        start: int,
        end: int,
        size: int,
    ) -> None:
        self.source, self.target = source, target
        self.prompt = tuple(prompt)
        """What goes before each source."""
        self.start, self.end = start, end
        self.texts = [""] * size
        """What each target token writes, with a space where a word starts; special ones nothing."""
        for piece, token in target.ids.items():
            if token < size and not _SPECIAL.fullmatch(piece):
                self.texts[token] = piece.replace(_SPACE_MARK, " ")
        self._tokens = {text: token for token, text in enumerate(self.texts) if text}
        self._sorted = sorted(self._tokens)
        self._sorted_tokens = np.array([self._tokens[text] for text in self._sorted])

    def text(self, tokens: Sequence[int]) -> str:
        return "".join([self.texts[token] for token in tokens])

    def starting_with(self, text: str) -> NDArray[np.intp]:
        """The tokens that write `text`, and perhaps more."""
        first = bisect_left(self._sorted, text)
        return self._sorted_tokens[first : bisect_left(self._sorted, text + _LAST_CHARACTER, first)]

    def beginnings_of(self, text: str) -> list[int]:
        """The tokens that write the start of `text`, but not all of it."""
        starts = (text[:length] for length in range(1, len(text)))
        return [self._tokens[start] for start in starts if start in self._tokens]

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every character that some token writes."""
        return frozenset("".join(self.texts))

    @cached_property
    def word_enders(self) -> NDArray[np.intp]:
        """The tokens that do not continue a word."""
        others = [token for text, token in self._tokens.items() if not ends_in_word(text[0])]
        return np.array([*others, self.end])

    @cached_property
    def characters(self) -> NDArray[np.uint32]:
        """[V, longest + 1]: the code points of each token's text, then zeros."""
        width = max(map(len, self.texts)) + 1
        return np.array(self.texts, dtype=f"U{width}").view(np.uint32).reshape(-1, width)
