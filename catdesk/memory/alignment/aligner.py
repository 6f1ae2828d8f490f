"""Pairing two lists of sentences, and saying which pairs are doubtful."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from catdesk.memory.alignment.lattice import Lattice, SearchBand
from catdesk.memory.alignment.lexicon import Floats, Integers, word_counts, words_of
from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.memory.alignment.scoring import BeadModel, SentenceFeatures
from catdesk.memory.alignment.sentences import Sentence
from catdesk.progress import Progress, unwatched

SURE = 0.9
"""The probability from which a pair's place is not in doubt."""
MAX_DEVIATION = 3.0
MAX_DRIFT = 300
"""Sentences by which the first search may leave the line between two anchors."""

_RADIUS = 8
_MAX_PASSES = 6
_ANCHOR_OCCURRENCES = 3
_COPIED_WORDS = 4
_NEIGHBOURS = 8


def align(
    source: Sequence[Sentence], target: Sequence[Sentence], progress: Progress = unwatched
) -> list[AlignedPair]:
    """Every sentence is in exactly one pair, in order. A pair may have an empty side."""
    words = [[words_of(each.text.plain) for each in side] for side in (source, target)]
    counts = word_counts(*words)
    features = SentenceFeatures(source, counts[0]), SentenceFeatures(target, counts[1])
    model, lattice = _search(*features, progress)
    path = lattice.path()
    pairs = []
    for ((i, j), (k, m)), probability, deviation in zip(
        pairwise(path.tolist()), lattice.probabilities(path), model.deviations(path), strict=True
    ):
        own, theirs = list(chain(*words[0][i:k])), list(chain(*words[1][j:m]))
        doubt = _doubt(own, theirs, probability, deviation) if i < k and j < m else Doubt.UNPAIRED
        pairs.append(AlignedPair(tuple(source[i:k]), tuple(target[j:m]), doubt))
    return _doubting_stretches(pairs)


def _search(
    source: SentenceFeatures, target: SentenceFeatures, progress: Progress
) -> tuple[BeadModel, Lattice]:
    """Search widely by what any two languages share; then learn from the path, and search again."""

    def searched(model: BeadModel, band: SearchBand, passes: int) -> Lattice:
        def score(i: Integers, j: Integers) -> Floats:
            progress(passes * source.count + int(i[0]), max(3, passes + 1) * source.count)
            return model.score(i, j)

        return Lattice(band, score, keep_scores=passes > 1)

    band = _first_band(source.words, target.words)
    models = (BeadModel(source, target, ratio) for ratio in _length_ratios(source, target))
    tried = ((model, searched(model, band, 0)) for model in models)
    model, lattice = max(tried, key=lambda each: each[1].total)
    path, radius = lattice.path(), _RADIUS
    for passes in range(1, _MAX_PASSES):
        model.learn(path)
        band = SearchBand.around(path, radius)
        lattice = searched(model, band, passes)
        path = lattice.path()
        if band.hems_in(path):
            radius = min(2 * radius, 4 * _RADIUS)
        elif passes > 1:
            break
    return model, lattice


def _length_ratios(source: SentenceFeatures, target: SentenceFeatures) -> list[float]:
    """That of the documents misleads if one lacks a part; that of sentences if one's are longer."""
    whole = float(target.characters[-1] / source.characters[-1])
    counts = target.count / source.count
    return [whole] if 0.87 < counts < 1.15 else [whole, whole / counts]


def _first_band(source: csr_array, target: csr_array) -> SearchBand:
    """Narrow near anchors, and wider the further apart and the more unevenly they lie."""
    points = np.array([(0, 0), *_anchors(source, target), (source.shape[0], target.shape[0])])
    rows, columns = np.diff(points, axis=0).T
    drift = np.minimum(abs(rows - columns) + 3 * np.sqrt(rows), np.minimum(rows, columns))
    radius = 2 * _RADIUS + np.minimum(drift, MAX_DRIFT).astype(int) // 2
    return SearchBand.around(points, np.append(np.repeat(radius, rows), radius[-1]))


def _anchors(source: csr_array, target: csr_array) -> list[tuple[int, int]]:
    """The longest rising chain of places where both documents have the same rare word."""
    own, theirs = source.tocsc(), target.tocsc()
    times = np.diff(own.indptr)
    rare = (times == np.diff(theirs.indptr)) & (times <= _ANCHOR_OCCURRENCES)
    places = zip(own[:, rare].indices.tolist(), theirs[:, rare].indices.tolist(), strict=True)
    ends: list[int] = []
    ranked = []
    for i, j in sorted(set(places), key=lambda place: (place[0], -place[1])):
        rank = bisect_left(ends, j)
        ends[rank : rank + 1] = [j]
        ranked.append((rank, i, j))
    found: list[tuple[int, int]] = []
    for rank, i, j in reversed(ranked):
        if rank == len(ends) - len(found) - 1:
            found.append((i, j))
    return found[::-1]


def _doubt(
    source: list[str], target: list[str], probability: float, deviation: float
) -> Doubt | None:
    if source == target and sum(word.isalpha() for word in source) >= _COPIED_WORDS:
        return Doubt.UNTRANSLATED
    if probability < SURE:
        return Doubt.PLACE
    if abs(deviation) > MAX_DEVIATION:
        return Doubt.LENGTH
    own, theirs = (set(filter(str.isdecimal, words)) for words in (source, target))
    return Doubt.NUMBERS if own - theirs and theirs - own else None


def _doubting_stretches(pairs: list[AlignedPair]) -> list[AlignedPair]:
    """Where two texts have nothing to do with each other, some pairs look sure by chance."""
    paired = [at for at, pair in enumerate(pairs) if pair.doubt is not Doubt.UNPAIRED]
    lost = [pairs[at].doubt in (Doubt.PLACE, Doubt.LENGTH) for at in paired]
    for place, at in enumerate(paired):
        near = lost[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
        if pairs[at].doubt is None and 2 * sum(near) > len(near):
            pairs[at] = replace(pairs[at], doubt=Doubt.PLACE)
    return pairs
