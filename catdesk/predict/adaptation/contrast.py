"""The guard on meaning: a close match has no say where its source differs from the new one.

The match's target is forced once under the new source, so a keystroke needs no second pass. A token
is stale if that makes its word much less likely than the old source did. Where a stale token would
win, or the model attends to words that the old source lacks, the model chooses alone.

Shapes are as in datastore.py, with T tokens of the match's target.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel
from torch import Tensor

from catdesk.predict.adaptation.datastore import ATTENDED, LIKELIER, SHARED
from catdesk.predict.adaptation.entries import (
    ALIGNED,
    TOKEN,
    WORD,
    DatastoreEntry,
    Ids,
    StateKeys,
    body_of,
    focus_of,
    words_of,
)
from catdesk.predict.adaptation.gate import Retrieval
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.jobs import Job
from catdesk.predict.tokens.source import Source
from catdesk.text.words import ends_in_word

Mask = NDArray[np.bool_]

_CONTRASTED = 3
_CLOSE = 64
"""The percentage of words in common, in order, from which an entry is a close match."""
_STALE, _SUSPECT = -1.2, -0.7
"""The log ratios below which a word gets no help, and is not shown as likely."""
_PLAIN = -4
"""The log ratio that leaves no doubt where in the match the change is."""
_RARE = -3
"""The log probability below which a token was the translator's own choice."""
_ON_CHANGE = 0.3
"""The share of attention on changed words from which the model chooses alone."""
_VOUCHING = 0.6
"""The share of attention on words that a neighbour's source has, from which it still has a say."""
_NEAR, _HERE = 0.2, 0.5
"""The cosines from which a place of the match may be meant, and is meant."""
_UNWARRANTED = -2.5
"""The log ratio below which a token has lost the reason that it had in another segment."""
_TINY = 1e-12


@dataclass(frozen=True, slots=True, eq=False)
class Contrast:
    """What the change of source does to each token of one close match."""

    tokens: Ids
    then: Floats
    """[T]: their log probabilities under the old source."""
    shift: Floats
    """[T]: what the new source adds to those."""
    later: Floats
    """[T]: what it takes from the rest of the word."""
    orphaned: Mask
    """[T]: they render a token that the new source lacks."""
    changed: Floats
    """[S]: 1 for the new source's tokens whose words the old one lacks in that place."""
    keys: StateKeys
    """The states under the new source."""

    def compare(self, states: Tensor, candidates: Ids, own: Floats) -> tuple[Floats, Floats, Mask]:
        """For the place where the match has each candidate [N, C]: its cosine with the present one,
        the word's log ratio, and whether it is orphaned."""
        cosines = self.keys.cosines(states)
        cosines = np.where(candidates[:, :, None] == self.tokens, cosines[:, None], -1)
        place = cosines.argmax(2)
        # Once a missing word has been put in, the one that it displaced is as likely as before.
        shift = np.maximum(self.shift[place], np.log(own + _TINY) - self.then[place])
        return cosines.max(2), shift + self.later[place], self.orphaned[place]


def close_matches(
    text: str, entries: Sequence[DatastoreEntry], most: int | None = _CONTRASTED
) -> list[DatastoreEntry]:
    """The closest first; of equally close ones, the earliest."""
    others = [entry.source_words for entry in entries]
    found = process.extract(
        words_of(text), others, scorer=fuzz.ratio, limit=most, score_cutoff=_CLOSE
    )
    return [entries[index] for _, _, index in found]


def contrast(engine: Engine, source: Source, entry: DatastoreEntry) -> Job[Contrast]:
    tokens, texts = entry.ids[:, TOKEN], engine.vocabulary.texts
    decoded = engine.forced(source, tuple(tokens[:-1].tolist()))
    yield
    now = engine.logits(decoded.output).log_softmax(1).numpy()[np.arange(len(tokens)), tokens]
    then = np.log(entry.chances[:, 0] + _TINY)
    shift, later = now - then, np.zeros_like(now)
    changed = _changed(engine, source, entry)
    if changed.any() and shift.min() > _STALE:
        # The model cannot read this wording, yet the change must show somewhere.
        later[(focus_of(decoded, engine.vocabulary) @ changed).argmax()] = 4 * _STALE
    orphaned = ~np.isin(entry.ids[:, ALIGNED], body_of(source, engine.vocabulary))
    for place in reversed(range(1, len(tokens))):
        before, text = texts[tokens[place - 1]], texts[tokens[place]]
        if before == " " or (ends_in_word(before) and ends_in_word(text[:1])):
            later[place - 1] += min(0, later[place] + shift[place])
            orphaned[place] &= before == " "  # At a word's end, attention has moved on.
    if shift.min() < _PLAIN:
        # Any change of source sways a word that the model hardly knows. It stays, as suspect.
        swayed = (then < _RARE) & ~orphaned & (shift + later > 2 * _STALE)
        later[swayed] = np.maximum(later, (_STALE + _SUSPECT) / 2 - shift)[swayed]
    return Contrast(tokens, then, shift, later, orphaned, changed, StateKeys(decoded.state))


def _changed(engine: Engine, source: Source, old: DatastoreEntry) -> Floats:
    words = list(WORD.finditer(source.text))
    edits = Indel.editops(old.source_words[2:], words_of(source.text)[2:])
    new = np.zeros(len(source.text) + 1, bool)
    for word in (words[edit.dest_pos] for edit in edits if edit.tag == "insert"):
        new[word.start() : word.end()] = ends_in_word(word[0])
    spans = source.stand_ins.token_spans(engine.vocabulary.source, source.text)
    return np.array([new[start:end].any() for start, end in spans], np.float32)


def guarded(
    contrasts: Sequence[Contrast],
    retrieval: Retrieval,
    boosts: Floats,
    states: Tensor,
    focus: Floats,
) -> tuple[Floats, Mask, Mask]:
    """The boosts [N, C] that may stand, the candidates that would be carried over, and those that
    a match has here for the same source words."""
    candidates, own = retrieval.candidates.numpy(), retrieval.own.numpy()
    stale, carried, confirmed = np.zeros((3, *boosts.shape), bool)
    alone = np.zeros(len(boosts), bool)
    for one in contrasts:
        cosines, shift, orphaned = one.compare(states, candidates, own)
        on_change = focus @ one.changed > _ON_CHANGE
        suspect = (shift < _SUSPECT) | orphaned
        stale |= (cosines > _NEAR) & (shift < _STALE)
        carried |= (cosines > _NEAR) & suspect
        # Another match may have this part of the source unchanged.
        confirmed |= (cosines > _HERE) & ~suspect & ~on_change[:, None]
        alone |= on_change
    stale &= ~confirmed
    alone |= stale[np.arange(len(boosts)), (own * np.exp(boosts)).argmax(1)]
    # What was learned about the new words themselves, in other segments, still holds.
    neighbours = retrieval.neighbours.numpy()
    about = (neighbours[..., ATTENDED] > _ON_CHANGE) & (neighbours[..., SHARED] > _VOUCHING)
    vouched = confirmed.copy()
    for voted in (retrieval.written.numpy(), retrieval.rejected.numpy()):
        vouched |= ((candidates[:, :, None] == voted[:, None]) & about[:, None]).any(2)
    return np.where(stale | (alone[:, None] & ~vouched), 0, boosts), carried & ~confirmed, confirmed


def unwarranted(retrieval: Retrieval) -> Mask:
    """The candidates [N, C] that the model found far likelier wherever they are remembered. Those
    sources had a reason that this one lacks, as "must not" is a reason for "interdit"."""
    votes = retrieval.candidates.numpy()[:, :, None] == retrieval.written.numpy()[:, None]
    warranted = 10 * retrieval.neighbours.numpy()[:, None, :, LIKELIER] >= _UNWARRANTED
    return np.asarray(votes.any(2) & ~(votes & warranted).any(2))
