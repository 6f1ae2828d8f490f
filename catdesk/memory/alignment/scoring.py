"""The odds that runs of sentences translate each other, from lengths, edges and words."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from catdesk.memory.alignment.lattice import SHAPES
from catdesk.memory.alignment.lexicon import Floats, Integers, TranslationTable
from catdesk.memory.alignment.sentences import Sentence

_LONGEST = int(SHAPES.max())
_SHARES = np.array([0.85, 0.035, 0.035, 0.004, 0.004, 0.004, 0.001, 0.001, 0.033, 0.033])
"""Of each shape among the beads, until the documents show otherwise."""
_VARIANCE = 2.5
"""Of the difference in length, for each character (after Gale and Church, 1993)."""
_PRIOR_BEADS = 20
_TAILS = 30
"""Degrees of freedom of Student's t, since free translations are commoner than a normal allows."""
_RAREST_LENGTH = -12
"""A floor, or two very long sentences would pair for their length alone."""
_MARKS = (".。।։۔!", "?؟", ":", ";؛", ",、،")
_CLOSERS = " \u00a0\u202f\"'”’“«»」』"
_PRIOR_EDGES = 100
_EDGE_WEIGHT = 1.0
_WORD_WEIGHT = 0.3
"""For each direction. Words are not independent witnesses."""


class SentenceFeatures:
    """What the aligner knows of one document's sentences."""

    def __init__(self, sentences: Sequence[Sentence], words: csr_array) -> None:
        self.words = words
        self.count = len(sentences)
        self.plain = [each.text.plain for each in sentences]
        self.characters = np.cumsum([0, *map(len, self.plain)])
        """Before each point."""
        self.endings = np.array([0, *map(_ending, sentences)])
        """The kind of ending before each point."""
        self.openings = np.array([*map(_opening, self.plain), 0])
        """The kind of opening after each point."""

    def length(self, end: Integers, count: Integers) -> Floats:
        length: Floats = self.characters[end] - self.characters[(end - count).clip(0)]
        return length.clip(1)


class BeadModel:
    """A scorer of beads, which a path through the documents can teach."""

    def __init__(self, source: SentenceFeatures, target: SentenceFeatures, ratio: float) -> None:
        """`ratio` is that of the target's length to the source's."""
        self._source, self._target, self._ratio = source, target, ratio
        self._shares, self._variance = _SHARES, _VARIANCE
        nothing = np.empty((0, 2), int)
        self._learn_edges(nothing, nothing)
        self._learn_words(nothing)

    def learn(self, path: Integers) -> None:
        shapes = np.diff(path, axis=0)
        counts = (shapes[:, None] == SHAPES).all(axis=2).sum(axis=0)
        self._shares = (counts + _PRIOR_BEADS * _SHARES) / (len(shapes) + _PRIOR_BEADS)
        paired = shapes.all(axis=1)
        if not paired.any():
            return
        source, target = self._lengths(path[1:][paired].T, shapes[paired].T)
        self._ratio *= float(target.sum() / source.sum())
        deviations = self.deviations(path)[paired]
        # Half of a normal distribution's squares are below 0.455.
        found, beads = self._variance * float(np.median(deviations**2)) / 0.455, len(deviations)
        self._variance = (beads * found + _PRIOR_BEADS * _VARIANCE) / (beads + _PRIOR_BEADS)
        self._learn_edges(path[:-1][paired], path[1:][paired])
        self._learn_words(path[:-1][(shapes == 1).all(axis=1)])

    def deviations(self, path: Integers) -> Floats:
        """How far the two lengths of each bead differ, in standard deviations."""
        source, target = self._lengths(path[1:].T, np.diff(path, axis=0).T)
        return (target - source) / self._spread(source, target)

    def score(self, i: Integers, j: Integers) -> Floats:
        scores = np.repeat(np.log(self._shares, dtype=np.float32)[:, None], len(i), axis=1)
        scores[:-2] += self._length_odds(i, j) + _WORD_WEIGHT * self._word_odds(i, j)
        source, target = self._source, self._target
        scores[:-2] += self._endings[source.endings[i], target.endings[j]]
        first, other = (i - SHAPES[:-2, :1]).clip(0), (j - SHAPES[:-2, 1:]).clip(0)
        scores[:-2] += self._openings[source.openings[first], target.openings[other]]
        return scores

    def _lengths(
        self, ends: Sequence[Integers] | Integers, counts: Sequence[Integers] | Integers
    ) -> tuple[Floats, Floats]:
        """In characters of the wordier language."""
        source = self._source.length(ends[0], counts[0]) * max(self._ratio, 1)
        target = self._target.length(ends[1], counts[1]) * max(1 / self._ratio, 1)
        return source.astype(np.float32), target.astype(np.float32)

    def _spread(self, source: Floats, target: Floats) -> Floats:
        return np.sqrt(self._variance * ((source + target) / 2 + 10))

    def _length_odds(self, i: Integers, j: Integers) -> Floats:
        """Against lengths that have nothing to do with each other, which are taken as gamma."""
        down, across = SHAPES[:-2, :1], SHAPES[:-2, 1:]
        source, target = self._lengths((i, j), (down, across))
        spread = self._spread(source, target)
        fit = -(_TAILS + 1) / 2 * np.log1p(((target - source) / spread) ** 2 / _TAILS)
        mean = self._source.characters[-1] / self._source.count * max(self._ratio, 1)
        chance = _log_gamma(source, down, mean) + _log_gamma(target, across, mean)
        odds: Floats = fit - np.log(2.6 * spread) - chance / 2
        return odds

    def _word_odds(self, i: Integers, j: Integers) -> Floats:
        rows = range(max(int(i.min()) - _LONGEST, 0), max(int(i.max()), 1))
        columns = range(max(int(j.min()) - _LONGEST, 0), max(int(j.max()), 1))
        forward = self._forward.evidence(rows, columns, _LONGEST)
        backward = self._backward.evidence(columns, rows, _LONGEST)
        row = [(i - back - rows.start).clip(0) for back in range(1, _LONGEST + 1)]
        column = [(j - back - columns.start).clip(0) for back in range(1, _LONGEST + 1)]
        return np.array(
            [
                sum(forward[down - 1][row[0], each] for each in column[:across])
                + sum(backward[across - 1][column[0], each] for each in row[:down])
                for down, across in SHAPES[:-2]
            ]
        )

    def _learn_edges(self, starts: Integers, ends: Integers) -> None:
        self._openings = _agreement(self._source.openings, self._target.openings, starts)
        self._endings = _agreement(self._source.endings, self._target.endings, ends)

    def _learn_words(self, pairs: Integers) -> None:
        source, target = self._source, self._target
        distinct = {(source.plain[i], target.plain[j]): (i, j) for i, j in pairs.tolist()}
        pairs = np.array(list(distinct.values()), int).reshape(-1, 2)
        self._forward = TranslationTable(source.words, target.words, pairs)
        self._backward = TranslationTable(target.words, source.words, pairs[:, ::-1])


def _ending(sentence: Sentence) -> int:
    """By its last mark, and by whether its paragraph ends too."""
    mark = unicodedata.normalize("NFKC", sentence.text.plain.rstrip(_CLOSERS)[-1:])
    kind = next((kind for kind, marks in enumerate(_MARKS, 1) if mark and mark in marks), 0)
    return 2 * kind + (not sentence.ends_paragraph)


def _opening(plain: str) -> int:
    return 1 if plain[:1].islower() else 2 if plain[:1].isdecimal() else 0


def _agreement(source: Integers, target: Integers, points: Integers) -> Floats:
    """Log odds for each two kinds of edge. Like goes with like, until `points` show otherwise."""
    size = max(source.max(), target.max()) + 1
    shares = [np.bincount(each, minlength=size) + 0.1 for each in (source, target)]
    chance = np.outer(*(each / each.sum() for each in shares))
    expected = chance * (1 + 4 * np.eye(size))
    counts = _PRIOR_EDGES * expected / expected.sum()
    np.add.at(counts, (source[points[:, 0]], target[points[:, 1]]), 1)
    odds: Floats = _EDGE_WEIGHT * np.log(counts / counts.sum() / chance)
    return odds


def _log_gamma(length: Floats, sentences: Integers, mean: float) -> Floats:
    """The log density of the length of so many sentences, each gamma with shape 2."""
    factorials = np.log([1, 1, 6, 120, 5040], dtype=np.float32)[sentences]
    rate = np.float32(2 / mean)
    power = (2 * sentences - 1).astype(np.float32)
    density: Floats = np.log(rate) + power * np.log(rate * length) - rate * length - factorials
    return density.clip(_RAREST_LENGTH)
