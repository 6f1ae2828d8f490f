"""Following another system's translation of the same source, and rejoining it after a departure.

A pointer network gives each place of the draft a weight, beside a weight of 1 for the model. It
sees likenesses and counts, never which token is meant, so one set of weights serves every model.
Shapes: N rows of a pass, T tokens of the draft, S source tokens, V vocabulary.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from catdesk.predict.adaptation.entries import HISTORY, Ids, StateKeys, focus_of, histories
from catdesk.predict.adaptation.gate import shipped_gate
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.jobs import Job
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens

POINTER_FILE = "pointer.json"
_TINY = 1e-9


class Draft:
    """A translation to follow, with what the model computes at each of its `tokens`."""

    def __init__(self, engine: Engine, tokens: Tokens, decoded: DecoderOutput) -> None:
        self.tokens, self._ids = tokens, np.array(tokens)
        self._places = np.arange(len(tokens))
        self._keys, self._focus = StateKeys(decoded.state), focus_of(decoded, engine.vocabulary)
        self._before = histories([tokens[:length] for length in range(len(tokens))])
        self._earlier = np.tril(self._ids == self._ids[:, None], -1).sum(1)
        """[T]: how often the draft has had each token before."""
        self._expected = engine.logits(decoded.output).softmax(1).numpy()
        self._chances = chances = self._expected[self._places, self._ids]
        self._guesses = self._expected.argmax(1)
        texts = [engine.vocabulary.texts[token] for token in tokens]
        self._facts = np.array(
            [
                np.log(chances + _TINY) / 10,
                [text[:1] == " " for text in texts],
                [text.strip().isalnum() for text in texts],
                [len(text.strip()) / 8 for text in texts],
                self._places == len(tokens) - 1,
                chances,
                self._guesses == self._ids,
            ]
        )
        self._costs: dict[Tokens, Ids] = {(): self._places}

    def follow(
        self, prefixes: Sequence[Tokens], states: Tensor, focus: Floats, rows: Floats
    ) -> Floats:
        """Change the distributions [N, V] in place. Returns the shares that were moved [N]."""
        features = torch.from_numpy(self.features(prefixes, states, focus, rows))
        weights = shipped_gate(POINTER_FILE).point(features).exp().numpy()  # [N, T]
        total = 1 + weights.sum(1, keepdims=True)
        rows /= total
        np.add.at(rows, (np.arange(len(rows))[:, None], self._ids), weights / total)
        moved: Floats = 1 - 1 / total[:, 0]
        return moved

    def features(
        self, prefixes: Sequence[Tokens], states: Tensor, focus: Floats, rows: Floats
    ) -> Floats:
        """[N, T, features]. Each row's prefix is compared with each beginning of the draft."""
        cosines = self._keys.cosines(states)
        agreeing = np.cumprod(histories(prefixes)[:, None] == self._before, 2).sum(2)
        costs = np.array([self._edit_costs(prefix) for prefix in prefixes])
        least, lengths = costs.min(1, keepdims=True), np.array([[len(p)] for p in prefixes])
        ahead = self._places - costs.argmin(1)[:, None]
        counts = [[count[t] for t in self.tokens] for count in map(Counter, prefixes)]
        unused = self._earlier >= np.array(counts)
        own, best = rows[:, self._ids], rows.max(1, keepdims=True)
        attended = np.sqrt(focus) @ np.sqrt(self._focus).T
        first = rows.argmax(1)
        columns = (
            # Whether the model wanted there what it wants now, and the draft overruled it.
            *(first[:, None] == self._guesses, self._expected[:, first].T),
            np.log((own + _TINY) / (self._chances + _TINY)) / 5,
            (first[:, None] == self._ids).any(1, keepdims=True),
            *(cosines, cosines - cosines.max(1, keepdims=True)),
            *(attended, attended - attended.max(1, keepdims=True)),
            *(agreeing > 0, agreeing > 1, agreeing / HISTORY),
            agreeing.max(1, keepdims=True) / HISTORY,
            *(np.exp(least - costs), least / (lengths + 2), lengths == 0),
            *(np.tanh(ahead / 2), np.tanh(ahead / 8)),
            *(unused, np.roll(unused, 1, 1), np.roll(unused, -1, 1)),
            np.tanh((unused.cumsum(1) - unused) / 4),
            unused.mean(1, keepdims=True),
            *(np.log(own + _TINY) / 10, own, best),
            ((own == best) & unused).any(1, keepdims=True),
            *self._facts,
        )
        return np.stack(np.broadcast_arrays(*columns), 2, dtype=np.float32)

    def _edit_costs(self, prefix: Tokens) -> Ids:
        """[T]: the edit distance between the prefix and the draft up to each place."""
        known = next(n for n in range(len(prefix), -1, -1) if prefix[:n] in self._costs)
        costs = self._costs[prefix[:known]]
        for token in prefix[known:]:
            replaced = costs[:-1] + (self._ids[:-1] != token)
            costs = np.minimum(costs + 1, np.append(costs[0] + 1, replaced))
            costs = np.minimum.accumulate(costs - self._places) + self._places
        self._costs[prefix] = costs
        return costs


def read_draft(engine: Engine, source: Source, text: str) -> Job[Draft | None]:
    """None for one that is too long for the model. What the model cannot spell is left out."""
    vocabulary = engine.vocabulary
    tokens = tuple(t for t in engine.target_tokens(source, text) if vocabulary.texts[t])
    if not (tokens and source.fits(tokens)):
        return None
    decoded = engine.forced(source, tokens)
    yield
    return Draft(engine, (*tokens, vocabulary.end), decoded)
