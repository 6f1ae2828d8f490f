"""Weighs the datastore against the model: two tiny networks, fitted once and shipped.

They see only likenesses, counts and probabilities, never which token is meant, so the same weights
serve every model and language. Shapes are as in datastore.py, with J ways to weigh a neighbour.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import linear

from catdesk.folders import resource

WEIGHTS_FILE = "gate.json"


class Retrieval(NamedTuple):
    """The evidence about the next token of N rows."""

    candidates: Tensor
    """[N, C]: tokens, the model's first choice first; -1 where there are no more."""
    own: Tensor
    """[N, C]: the model's probabilities of them."""
    facts: Tensor
    """[N, C, features]"""
    neighbours: Tensor
    """[N, K, features]; the first is the cosine."""
    written: Tensor
    """[N, K]: the token that the translator wrote at each neighbour."""
    rejected: Tensor
    """[N, K]: the model's first choice there if that was another, or else -1."""


@dataclass(frozen=True, slots=True)
class Gate:
    """The networks that decide how far the neighbours, or a draft, move each token."""

    weights: Mapping[str, Tensor]

    def weigh(self, retrieval: Retrieval) -> tuple[Tensor, Tensor]:
        """What to add to each candidate's log probability, and its share of the votes: [N, C]."""
        neighbours, candidates = retrieval.neighbours, retrieval.candidates[:, :, None]
        prior = 8 * (neighbours[..., :1] - 0.6)
        votes = (3 * self._network("neighbour", neighbours) + prior).clamp(max=8).exp()  # [N, K, J]
        backing = (candidates == retrieval.written[:, None]).float() @ votes  # [N, C, J]
        against = (candidates == retrieval.rejected[:, None]).float() @ votes
        # The extra vote is for none of them, and wins where all neighbours are far off.
        total = votes.sum(1, keepdim=True) + 1
        shares = backing / total
        facts = torch.cat([retrieval.facts, shares, against / total, backing.log1p()], 2)
        return 3 * self._network("candidate", facts)[..., 0], shares.mean(2)

    def point(self, features: Tensor, absent: Tensor | float = 0) -> Tensor:
        """The log weights [N, T] of a draft's places [N, T, features]. `absent` masks padding."""
        alone = self._network("place", features)
        # Each place is judged again, beside those that seemed likeliest by themselves.
        scores = 3 * alone[..., :1] - 3 + absent
        rivals = (scores.softmax(1) * alone).sum(1, keepdim=True).expand_as(alone)
        again = self._network("rival", torch.cat([features, alone, rivals], 2))
        return (scores + 3 * again)[..., 0].clamp(max=12)

    def _network(self, name: str, inputs: Tensor) -> Tensor:
        weights = self.weights
        hidden = linear(inputs, weights[f"{name}.0.weight"], weights[f"{name}.0.bias"]).relu()
        return linear(hidden, weights[f"{name}.2.weight"], weights[f"{name}.2.bias"])


@cache
def shipped_gate(file: str = WEIGHTS_FILE) -> Gate:
    stored = json.loads(resource(file).read_bytes())
    return Gate({name: torch.tensor(values) for name, values in stored.items()})
