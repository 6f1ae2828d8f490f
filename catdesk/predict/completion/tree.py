"""Everything computed for one segment: a tree of token prefixes with a prediction at each.

Nothing is rolled back after an edit. The new prefix is another branch, and shares its trunk.
"""

from collections.abc import Callable, Generator, Iterable
from copy import copy
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Prediction
from catdesk.predict.jobs import Job, Result
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.progress import Progress, unwatched

Steps = Generator[list[Tokens], None, Result]
"""A search that yields the prefixes it wants computed, so that several can share a pass."""

_MAX_ROWS = 32
"""Of one pass."""
_MAX_PREFIXES = 240
"""Beside those of the suggestion itself. Each holds a whole distribution."""


def run_search(search: Steps[Result], grow: Callable[[list[Tokens]], object]) -> Job[Result]:
    """Give a search the passes that it wants, each as one call of `grow`."""
    while True:
        try:
            wanted = next(search)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield
        grow(wanted)


class PrefixTree:
    """The predictions and cached keys and values of every prefix computed for a source."""

    def __init__(self, engine: Engine, source: Source, guide: Guide) -> None:
        self.engine, self.source, self.guide = engine, source, guide
        self._encoding = engine.encoded(source)
        self.predictions: dict[Tokens, Prediction] = {}
        """A prefix is here only if all of its own prefixes are."""
        self._memory: dict[Tokens, Tensor] = {}
        """The keys and values of each prefix's last token, [L, 2, 1, H, D]."""
        self._cache = engine.network.new_cache(1, 0)
        self._slots: list[Tokens] = []

    def reach(self, prefix: Tokens, riders: Iterable[Tokens] = ()) -> Steps[Prediction]:
        """The prediction after `prefix`. If that takes a pass, `riders` go into it too."""
        while prefix not in self.predictions:
            yield [prefix, *riders]
        return self.predictions[prefix]

    def grow(self, wanted: Iterable[Tokens], progress: Progress = unwatched) -> list[Tokens]:
        """One pass of the decoder towards `wanted`. Returns the prefixes that it computed.

        If `progress` cancels the pass, the tree is as it was.
        """
        needed = sorted(_with_prefixes(wanted), key=len)
        fresh = [prefix for prefix in needed if prefix not in self._memory][:_MAX_ROWS]
        slots = [prefix for prefix in needed if prefix in self._memory]
        self._lay_out(slots, room=len(fresh))
        old, slots = len(slots), slots + fresh
        index = {prefix: slot for slot, prefix in enumerate(slots)}
        visible = np.eye(len(slots), dtype=bool)
        for slot, prefix in enumerate(slots[1:], 1):
            visible[slot] |= visible[index[prefix[:-1]]]
        tokens = [prefix[-1] if prefix else self.engine.vocabulary.start for prefix in fresh]
        decoded = self.engine.network.decode(
            self._encoding,
            self._cache,
            torch.tensor([tokens]),
            torch.from_numpy(np.array([len(prefix) for prefix in slots], dtype=np.int64)),
            torch.from_numpy(visible[None, old:]),
            progress,
        )
        predictions = self.engine.predictions(decoded, fresh, self.guide)
        memories = self._cache[..., old : len(slots), :].unbind(4)
        for prefix, prediction, memory in zip(fresh, predictions, memories, strict=True):
            self.predictions[prefix], self._memory[prefix] = prediction, memory.clone()
        self._slots = slots
        return fresh

    def prune(self, suggestion: Tokens) -> None:
        """Bound the memory, keeping the suggestion and what is newest. No search may be running."""
        if len(self.predictions) > _MAX_PREFIXES + len(suggestion):
            kept = _with_prefixes([suggestion, *islice(reversed(self._memory), _MAX_PREFIXES // 2)])
            for prefix in self._memory.keys() - kept.keys():
                del self._memory[prefix], self.predictions[prefix]
            self._slots = []

    def trunk(self, suggestion: Tokens) -> "PrefixTree":
        """A tree of the suggestion alone. A search that is running keeps this one."""
        kept = [prefix for prefix in _with_prefixes([suggestion]) if prefix in self._memory]
        trunk = copy(self)
        trunk.predictions = {prefix: self.predictions[prefix] for prefix in kept}
        trunk._memory = {prefix: self._memory[prefix] for prefix in kept}
        trunk._cache, trunk._slots = self.engine.network.new_cache(1, 0), []
        return trunk

    def _lay_out(self, slots: list[Tokens], room: int) -> None:
        """Put these prefixes in the cache's first slots. Most are there from the last pass."""
        if len(slots) + room > self._cache.shape[4]:
            self._cache, self._slots = self.engine.network.new_cache(1, 2 * len(slots) + 64), []
        present, self._slots = self._slots, []
        for slot, prefix in enumerate(slots):
            if slot >= len(present) or present[slot] != prefix:
                self._cache.select(4, slot).copy_(self._memory[prefix])


def _with_prefixes(paths: Iterable[Tokens]) -> dict[Tokens, None]:
    found: dict[Tokens, None] = {(): None}
    for path in paths:
        while path not in found:
            found[path] = None
            path = path[:-1]
    return found
