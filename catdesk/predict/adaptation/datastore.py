"""The remembered places that bear on one source, and what they say about each next token.

Shapes: N rows of a pass, M tokens kept for the source,
K neighbours of a row, C candidate tokens of a row, S source tokens, W width, V vocabulary.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from catdesk.predict.adaptation.entries import (
    ALIGNED,
    BEFORE,
    GUESS,
    HISTORY,
    TOKEN,
    DatastoreEntry,
    Ids,
    StateKeys,
    histories,
)
from catdesk.predict.adaptation.gate import Retrieval
from catdesk.predict.evidence import Floats
from catdesk.predict.tokens.vocabulary import Tokens

_KEPT = 2048
"""M at most. Every pass reads their states, so this bounds what learning costs a keystroke."""
NEIGHBOURS = 32
ATTENDED, SHARED, LIKELIER = 2, 7, 9
"""Three of a neighbour's features: the share of attention on the source token that it renders; that
on tokens that its source has; and a tenth of the log of its token's probability, now over then."""
_CANDIDATES = 18
_OWN_CANDIDATES = 5
_OWN_FLOOR = 0.005


class Datastore:
    """The remembered tokens for a source's `body`. `confirmed` has the latest last; `size` is V."""

    def __init__(
        self,
        matches: Sequence[DatastoreEntry],
        confirmed: Sequence[DatastoreEntry],
        body: Ids,
        size: int,
    ) -> None:
        entries = [*matches, *confirmed]
        lengths = np.array([len(entry.ids) for entry in entries])
        ids = np.concatenate([entry.ids for entry in entries])
        chances = np.concatenate([entry.chances for entry in entries])
        in_source = np.zeros(size, np.float32)
        in_source[body] = 1
        rarity, likeness, sharing = _likeness(entries, body, in_source)
        self.closest: Tokens = tuple(entries[int(likeness.argmax())].ids[:, TOKEN].tolist())
        """The target of the entry whose source is most like this one."""
        ages = np.arange(len(confirmed), 0, -1)
        recency = np.concatenate([np.zeros(len(matches)), ages**-0.5])
        likeness, recency = (np.repeat(x.astype(np.float32), lengths) for x in (likeness, recency))
        self._by_token = _token_facts(ids, chances, in_source, likeness, recency)

        # Like sources bring all their tokens; others only those that render a rare word of ours.
        merit = likeness + 0.15 * recency + 0.5 * (rarity * in_source)[ids[:, ALIGNED]]
        kept = np.sort(np.argpartition(merit, -min(_KEPT, len(merit)))[-_KEPT:])
        ids, likeness = ids[kept], likeness[kept]
        self._tokens = ids[:, TOKEN].astype(np.int64)
        self._guesses = ids[:, GUESS]
        self._before = np.ascontiguousarray(ids[:, BEFORE:].T)  # [HISTORY, M]
        self._aligned = torch.from_numpy(body[:, None] == ids[:, ALIGNED]).float()  # [S, M]
        owners = np.repeat(np.arange(len(entries)), lengths)[kept]
        self._shares_word = sharing[owners]  # [M, S]
        self._bonus = 0.1 * likeness
        shared = in_source[ids[:, ALIGNED]]
        self._facts = np.column_stack([likeness, recency[kept], shared, chances[kept]])
        """[M, 5]. The last but one is the probability that the model gave the written token."""

        starts = np.cumsum(lengths) - lengths
        places = zip(owners.tolist(), (kept - starts[owners]).tolist(), strict=True)
        states = torch.from_numpy(np.array([entries[at].states[row] for at, row in places])).float()
        self._keys = StateKeys(states)

    def search(
        self, prefixes: Sequence[Tokens], states: torch.Tensor, focus: Floats, probabilities: Floats
    ) -> Retrieval:
        """The evidence for N rows, from states [N, W], attention [N, S] and the model's [N, V]."""
        cosines = self._keys.cosines(states)  # [N, M], like the next two
        attended = torch.mm(torch.from_numpy(focus), self._aligned).numpy()
        agreeing = histories(prefixes).T[:, :, None] == self._before[:, None]
        for distance in range(1, HISTORY):
            agreeing[distance] &= agreeing[distance - 1]
        shared = agreeing.sum(0, dtype=np.int8)
        nearness = cosines + 0.15 * attended + np.float32(0.04) * shared + self._bonus
        near = torch.from_numpy(nearness).topk(min(NEIGHBOURS, len(self._tokens))).indices.numpy()

        rows, tokens = np.arange(len(near))[:, None], self._tokens[near]
        candidates, repeats = _candidates(prefixes, probabilities, tokens)
        cosines, shared, guesses = cosines[rows, near], shared[rows, near], self._guesses[near]
        then = self._facts[near]
        columns = (  # Each [N, K].
            cosines,
            cosines - cosines.max(1, keepdims=True),
            attended[rows, near],
            *(shared > 0, shared > 1, shared / HISTORY),
            np.broadcast_to(np.arange(1, near.shape[1] + 1) ** -0.5, near.shape),
            # These three tell a correction from a difference between the two sources.
            (self._shares_word[near] * focus[:, None]).sum(2),
            guesses == candidates[:, :1],
            np.log((probabilities[rows, tokens] + 1e-9) / (then[..., -2] + 1e-9)) / 10,
        )
        neighbours = np.dstack([*columns, then]).astype(np.float32)
        own = np.where(candidates < 0, 0, probabilities[rows, candidates])  # [N, C]
        best = np.broadcast_to(own[:, :1], own.shape)
        facts = [np.log(own + 1e-17) / 10, own, best, repeats, self._by_token[candidates]]
        rejected = np.where(guesses == tokens, -1, guesses)
        parts = (candidates, own, np.dstack(facts), neighbours, tokens, rejected)
        return Retrieval(*map(torch.from_numpy, parts))


def _likeness(
    entries: Sequence[DatastoreEntry], body: Ids, in_source: Floats
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Each token's rarity [V]; and for each entry, the share of rare tokens that are in both
    sources, and which of this source's tokens it has [entries, S]."""
    tokens = np.concatenate([entry.source_tokens for entry in entries])
    owners = np.repeat(np.arange(len(entries)), [len(entry.source_tokens) for entry in entries])
    counts = np.bincount(tokens, minlength=len(in_source)).astype(np.float32)
    rarity = (1 - np.log1p(counts) / np.log(len(entries) + 2)).astype(np.float32)
    ours = rarity * in_source
    likeness = (
        2 * np.bincount(owners, ours[tokens]) / (np.bincount(owners, rarity[tokens]) + ours.sum())
    )
    distinct, places = np.unique(body, return_inverse=True)
    shared = in_source[tokens] > 0
    sharing = np.zeros((len(entries), len(distinct)), bool)
    sharing[owners[shared], np.searchsorted(distinct, tokens[shared])] = True
    return rarity, likeness, sharing[:, places]


def _token_facts(
    ids: Ids, chances: Floats, in_source: Floats, likeness: Floats, recency: Floats
) -> Floats:
    """[V, 7]: what all the entries say of a token, wherever it stands."""
    tokens, guesses = ids[:, TOKEN].astype(np.intp), ids[:, GUESS].astype(np.intp)
    wrong = guesses != tokens

    def summed(by: Ids, weights: Floats | None = None) -> Floats:
        return np.bincount(by, weights, len(in_source)).astype(np.float32)

    written = summed(tokens)
    expected = np.add(summed(tokens, chances[:, 0]), summed(guesses, chances[:, 1] * wrong))
    closest = np.zeros_like(in_source)
    np.maximum.at(closest, tokens, likeness)
    return np.column_stack(
        [
            np.log((written + 0.5) / (expected + 0.5)),
            written / (written + 2),
            in_source,
            summed(tokens, in_source[ids[:, ALIGNED]]) / (written + 1),
            closest,
            np.log1p(summed(tokens, recency**2)),
            np.log1p(summed(guesses, recency**2 * wrong)),
        ]
    )


def _candidates(
    prefixes: Sequence[Tokens], probabilities: Floats, remembered: Ids
) -> tuple[Ids, Floats]:
    """The model's best tokens, then the neighbours' [N, C], filled up with -1; and whether each
    would repeat a token, or two, of its own prefix [N, C, 2]."""
    candidates = np.full((len(prefixes), _CANDIDATES), -1)
    repeats = np.zeros((*candidates.shape, 2), np.float32)
    for row, (prefix, own) in enumerate(zip(prefixes, probabilities, strict=True)):
        likely = np.flatnonzero(own > _OWN_FLOOR)
        best = likely[np.argsort(-own[likely])[:_OWN_CANDIDATES]].tolist() or [int(own.argmax())]
        chosen = list(dict.fromkeys(best + remembered[row].tolist()))[:_CANDIDATES]
        candidates[row, : len(chosen)] = chosen
        written, last = set(prefix), prefix[-1:]
        followers = {prefix[at + 1] for at in range(len(prefix) - 1) if prefix[at] == last[0]}
        repeats[row, : len(chosen)] = [(token in written, token in followers) for token in chosen]
    return candidates, repeats
