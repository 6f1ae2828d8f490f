"""Which source words each word of a translation comes from, going by the model's attention."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from catdesk.predict.engine import Engine
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokeniser
from catdesk.text.placeholders import protected_spans
from catdesk.text.segmentation import Span
from catdesk.text.words import accept_steps

# Attention blurs over neighbours, and a word that was copied leaves no doubt.
_COPY_FLOOR, _COPY_FACTOR = 0.02, 20


@dataclass(frozen=True, slots=True, eq=False)
class AttentionAlignment:
    """The share that each source word has in each target word."""

    source: str
    target: str
    source_words: Sequence[Span]
    """Words, punctuation marks and whole placeholders, without spaces."""
    target_words: Sequence[Span]
    shares: NDArray[np.float64]
    """[target words, source words]; each row sums to 1."""


def align(
    engine: Engine, source: Source, target: str, cuts: Collection[int] = ()
) -> AttentionAlignment:
    """Source words are also cut at `cuts`, and so are their copies in the target: H|2|O."""
    text, vocabulary = source.text, engine.vocabulary
    inner_cuts: dict[str, list[int]] = {}
    for start, end in _words(text):
        if inside := [place - start for place in range(start + 1, end) if place in cuts]:
            inner_cuts[text[start:end]] = inside
    source_words, target_words = _cut(text, inner_cuts), _cut(target, inner_cuts)
    decoded = engine.forced(source, engine.target_tokens(source, target))
    attention = decoded.attention.numpy()[:-1, len(vocabulary.prompt) : -1]
    shares = (
        _overlaps(source, vocabulary.target, target, target_words).T
        @ attention
        @ _overlaps(source, vocabulary.source, text, source_words)
    ) + 1e-9
    shares /= shares.sum(1, keepdims=True)
    copied = np.equal.outer(_spellings(target, target_words), _spellings(text, source_words))
    shares = np.where(copied, (shares + _COPY_FLOOR) * _COPY_FACTOR, shares)
    return AttentionAlignment(
        text, target, source_words, target_words, shares / shares.sum(1)[:, None]
    )


def _words(text: str) -> list[Span]:
    protected = protected_spans(text)
    steps = accept_steps(text)
    ends = accumulate(map(len, steps))
    words = [(end - len(step.strip()), end) for step, end in zip(steps, ends, strict=True)]
    for first, last in protected:
        around = [(start, min(end, first)) for start, end in words if start < first]
        words = [*around, (first, last), *((max(s, last), e) for s, e in words if e > last)]
    return [(start, end) for start, end in words if text[start:end].strip()]


def _cut(text: str, inner_cuts: dict[str, list[int]]) -> list[Span]:
    return [
        (start + first, start + last)
        for start, end in _words(text)
        for first, last in pairwise([0, *inner_cuts.get(text[start:end], ()), end - start])
    ]


def _overlaps(
    source: Source, tokeniser: Tokeniser, text: str, words: list[Span]
) -> NDArray[np.float64]:
    """[tokens, words]: the share of each token that belongs to each word."""
    tokens = np.array(source.stand_ins.token_spans(tokeniser, text)).reshape(-1, 1, 2)
    # A token that is only a space belongs to the word after it.
    reach = np.array([(end, stop) for (_, end), (_, stop) in pairwise([(0, 0), *words])])
    common = np.minimum(tokens[..., 1], reach[:, 1]) - np.maximum(tokens[..., 0], reach[:, 0])
    touched = (common > 0).astype(np.float64)
    return np.asarray(touched / touched.sum(1, keepdims=True).clip(1))


def _spellings(text: str, words: list[Span]) -> NDArray[np.str_]:
    return np.array([text[start:end] for start, end in words])
