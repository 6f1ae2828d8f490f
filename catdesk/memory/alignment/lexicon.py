"""Which words translate which: those spelt alike, and those learnt from the documents themselves.

The model is IBM Model 1 (Brown and others, 1993), used for aligning as by Moore (2002).
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from catdesk.text.words import SPACELESS, without_hints

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

# A Chinese character is a word. Other scripts without spaces are read two letters at a time.
_WORD = regex.compile(
    rf"\d+|\p{{Han}}|{SPACELESS}{{1,2}}|[[\p{{L}}\p{{M}}]--{SPACELESS}]+|[?!:(%]", regex.VERSION1
)
_ACCENT = regex.compile("[\u0300-\u036f]")
_STEM_LETTERS = 5
_MAX_DIGITS = 20
_MAX_LINKS = 800_000
_MAX_LINKS_OF_A_PAIR = 6_000
_ROUNDS = 4
# Taken off every count, so that a pair of sentences cannot vouch for itself.
_DISCOUNT = 0.9
_SPELT_ALIKE = 1.0
_UNSEEN = 0.5
_TRANSLATED = 0.8
"""The share of a translation's words that its source's words account for."""


def words_of(plain: str) -> list[str]:
    return list(map(_stem, _WORD.findall(unicodedata.normalize("NFKC", without_hints(plain)))))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    if word.isdecimal():
        return str(int(word[:_MAX_DIGITS]))
    return _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))[:_STEM_LETTERS]


def word_counts(*documents: Sequence[Sequence[str]]) -> list[csr_array]:
    """For each document a matrix of sentences by words. All have the same columns."""
    words = dict.fromkeys(chain.from_iterable(chain.from_iterable(documents)))
    columns = {word: column for column, word in enumerate(words)}
    matrices = []
    for sentences in documents:
        found = np.array([columns[word] for each in sentences for word in each], np.int32)
        starts = np.cumsum([0, *map(len, sentences)])
        shape = len(sentences), len(columns)
        matrices.append(csr_array((np.ones(len(found), np.float32), found, starts), shape))
        matrices[-1].sum_duplicates()
    return matrices


class TranslationTable:
    """How well the sentences of one document account for the words of the other's."""

    def __init__(self, given: csr_array, other: csr_array, pairs: Integers) -> None:
        """`pairs` has a row for each pair to learn from: the numbers of its two sentences."""
        frequency = other.sum(axis=0)
        own_frequency = given.sum(axis=0)
        rarer, commoner = np.sort([frequency, own_frequency], axis=0)
        alike = diags_array(_SPELT_ALIKE * rarer / np.maximum(commoner, 1))
        counts = _expected_counts(given[pairs[:, 0]], other[pairs[:, 1]])
        totals = counts.sum(axis=1) + alike.diagonal() + _UNSEEN
        counts.data = np.maximum(counts.data - _DISCOUNT, 0)
        table = csr_array(diags_array(1 / totals) @ (counts + alike))
        table.eliminate_zeros()
        rarity = diags_array(frequency.sum() / np.maximum(frequency, 1))
        self._given = given
        self._gain = csr_array(table @ rarity, dtype=np.float32)
        self._words = np.maximum(given.sum(axis=1), 1e-3)
        self._unknown = given @ (1 - table.sum(axis=1)).astype(np.float32)
        # A word that nothing is known to translate is evidence of nothing.
        self._other = csr_array(other @ diags_array((table.sum(axis=0) > 0).astype(np.float32)))
        self._other.eliminate_zeros()

    def evidence(self, given: range, other: range, longest: int) -> list[Floats]:
        """Log odds that a sentence of `other` renders a run of sentences, against chance.

        There is a matrix for each length of run, whose rows are the runs' last sentences.
        """
        others = self._other[other.start : other.stop]
        words = np.unique(others.indices)
        others = others[:, words]
        rows = slice(given.start, given.stop)
        gain = (self._given[rows] @ self._gain)[:, words].toarray() + self._unknown[rows, None]
        size = self._words[rows, None]
        run_gain, run_size, matrices = gain.copy(), size.copy(), []
        for length in range(1, longest + 1):
            odds = np.log(1 - _TRANSLATED + run_gain * (_TRANSLATED / run_size))
            matrices.append((others @ odds.T).T)
            run_gain[length:] += gain[:-length]
            run_size[length:] += size[:-length]
        return matrices


def _expected_counts(given: csr_array, other: csr_array) -> csr_array:
    """How often each word is taken to be translated by each, in these pairs of sentences."""
    size = given.shape[1]
    links = np.diff(given.indptr).astype(np.int64) * np.diff(other.indptr)
    usable = np.flatnonzero(links <= _MAX_LINKS_OF_A_PAIR)
    usable = usable[:: 1 + int(links[usable].sum()) // _MAX_LINKS]
    given, other = given[usable], other[usable]
    sentence = np.repeat(np.arange(len(usable)), np.diff(other.indptr))
    choices = given[sentence]
    place = np.repeat(np.arange(len(sentence)), np.diff(choices.indptr))
    keys = choices.indices.astype(np.int64) * size + other.indices[place]
    keys, link = np.unique(keys, return_inverse=True)
    word, translation = np.divmod(keys, size)
    chance = np.bincount(other.indices, minlength=size)[other.indices] / max(other.nnz, 1)
    counts = np.where(word == translation, 5.0, 1.0)
    for _ in range(_ROUNDS):
        shares = (counts / np.bincount(word, counts)[word])[link]
        shares /= (np.bincount(place, shares, len(sentence)) + chance)[place]
        counts = np.bincount(link, shares).astype(float)
    return csr_array((counts, (word, translation)), (size, size))
