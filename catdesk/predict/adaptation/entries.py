"""What one forced pass over a translation leaves to remember.

Shapes: T target tokens, S source tokens, W width, V vocabulary.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import normalize

from catdesk.predict.adaptation.knowledge import SentencePair
from catdesk.predict.adaptation.typography import Habits, habits_in
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.jobs import Job
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary

Ids = NDArray[np.integer]

WORD = re.compile(r"\w+|\S")
HISTORY = 4
"""How many tokens before a place are compared."""
TOKEN, GUESS, ALIGNED, BEFORE = range(4)
"""The columns of `ids`: the token, the model's first choice in its place, the source token
that the model attended to most, and from BEFORE on the tokens before it, nearest first."""
_ROWS_IN_A_SLICE = 48
_PRIOR_ROWS = 8
"""Steadies the mean and spread of the states while there are few."""


@dataclass(frozen=True, slots=True, eq=False)
class DatastoreEntry:
    """One translation's keys and values: a state and a token for each place in its target."""

    pair: SentencePair
    habits: Habits
    source_words: Sequence[str]
    source_tokens: Ids
    """Each once."""
    ids: Ids
    """[T, BEFORE + HISTORY]"""
    chances: Floats
    """[T, 2]: the model's probability of the token, and of its first choice."""
    states: NDArray[np.float16]
    """[T, W]"""


class StateKeys:
    """Decoder states to compare others with. Each dimension is standardised over them, since some
    are large whatever the text, and would drown the others."""

    def __init__(self, states: torch.Tensor) -> None:
        self._mean = states.sum(0) / (len(states) + _PRIOR_ROWS)
        keys = states - self._mean
        squares = keys.square()
        self._scale = (squares.sum(0) + _PRIOR_ROWS * squares.mean() + 1e-12).rsqrt()
        self._keys = normalize(keys.mul_(self._scale), out=keys)

    def cosines(self, states: torch.Tensor) -> Floats:
        """From [N, W] to [N, keys]."""
        return torch.mm(normalize((states - self._mean) * self._scale), self._keys.t()).numpy()


def make_entry(engine: Engine, pair: SentencePair) -> Job[DatastoreEntry | None]:
    """None for a pair that is too long for the model, or in which it can read nothing."""
    source, vocabulary = engine.source(pair.source), engine.vocabulary
    tokens = (*engine.target_tokens(source, pair.target), vocabulary.end)
    body = body_of(source, vocabulary)
    if not (source.fits(tokens) and len(body)):
        return None
    engine.encoded(source)
    yield
    decoded = engine.forced(source, tokens[:-1])
    ids = np.empty((len(tokens), BEFORE + HISTORY), np.int32)
    ids[:, TOKEN] = tokens
    ids[:, ALIGNED] = body[focus_of(decoded, vocabulary).argmax(1)]
    ids[:, BEFORE:] = histories([tokens[:length] for length in range(len(tokens))])
    chances = np.empty((len(tokens), 2), np.float32)
    for start in range(0, len(tokens), _ROWS_IN_A_SLICE):
        yield
        rows = slice(start, start + _ROWS_IN_A_SLICE)
        probabilities = engine.logits(decoded.output[rows]).softmax(1).numpy()
        ids[rows, GUESS] = probabilities.argmax(1)
        chances[rows] = np.take_along_axis(probabilities, ids[rows, :ALIGNED], 1)
    limit = torch.finfo(torch.float16).max
    states = decoded.state.clamp(-limit, limit).half().numpy()
    habits, words = habits_in(pair.target), words_of(pair.source)
    return DatastoreEntry(pair, habits, words, np.unique(body), ids, chances, states)


def words_of(text: str) -> list[str]:
    """As two sources are compared. The two empty ones make "Enable" close to "Disable"."""
    return ["", "", *(word.lower() for word in WORD.findall(text))]


def body_of(source: Source, vocabulary: Vocabulary) -> Ids:
    """The source's tokens, without the prompt and the end token."""
    return np.array(source.tokens[len(vocabulary.prompt) : -1], np.int32)


def focus_of(decoded: DecoderOutput, vocabulary: Vocabulary) -> Floats:
    """Attention as shares of the source's body. Models park much of it on the end token."""
    attention = decoded.attention.numpy()[:, len(vocabulary.prompt) : -1]
    shares: Floats = attention / (attention.sum(1, keepdims=True) + 1e-6)
    return shares


def histories(prefixes: Sequence[Tokens]) -> Ids:
    """[N, HISTORY]: the last tokens of each prefix, nearest first, with -1 before its start."""
    filling = (-1,) * HISTORY
    return np.array([(p[: -HISTORY - 1 : -1] + filling)[:HISTORY] for p in prefixes], np.int32)
