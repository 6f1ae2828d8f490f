"""Machine translation: batched beam search. Shapes are as in transformer.py, with K beams."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor

from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job, batches
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.progress import Progress, unwatched

BEAM_WIDTH = 4
_BATCH_TOKENS = 1200
_BLOCK = 128
_COMPACT_EVERY = 3
"""Steps."""
_DEAD = -1e9


@dataclass(slots=True)
class _Beams:
    """The beams of one sentence."""

    source: Source
    beams: list[Tokens]
    ended: list[tuple[float, Tokens]] = field(default_factory=list)
    """With the mean log probability of their tokens."""
    done: bool = False

    def advance(
        self, candidates: Sequence[tuple[float, int, int]], end: int
    ) -> list[tuple[float, int, int]]:
        """Take the best of (score, beam, token), which are in order, and return those kept."""
        width, length = len(self.beams), len(self.beams[0]) + 1
        kept: list[tuple[float, int, int]] = []
        for score, beam, token in () if self.done else candidates:
            if len(kept) == width or score <= _DEAD:
                break
            if token == end:
                if length > 1:
                    self.ended.append((score / length, self.beams[beam]))
            elif not self.source.has_run_away((*self.beams[beam], token)):
                kept.append((score, beam, token))
        if not (kept or self.ended):
            self.ended.append((_DEAD, self.beams[0]))
        # A beam that goes on can still raise its mean, so it gets the benefit of two sure tokens.
        self.done = not kept or (
            bool(self.ended) and max(self.ended)[0] > kept[0][0] / (length + 2)
        )
        kept += [(_DEAD, 0, end)] * (width - len(kept))
        self.beams = [(*self.beams[beam], token) for _, beam, token in kept]
        return kept


def translate(
    engine: Engine,
    sources: Sequence[Source],
    progress: Progress = unwatched,
    width: int = BEAM_WIDTH,
) -> Job[list[list[str]]]:
    """For each source, which must fit, its translations, best first. Width 1 is greedy decoding."""
    searches = [_Beams(source, [()] * width) for source in sources]
    for batch in batches([len(source.tokens) for source in sources], _BATCH_TOKENS):
        before = sum(search.done for search in searches)
        members = [searches[index] for index in batch]
        for _ in _search(engine, members, width):
            progress(before + sum(search.done for search in members), len(sources))
            yield
    return [
        [
            search.source.written(
                "",
                " ".join(engine.vocabulary.text(tokens).split()),
                capitals=search.source.all_capitals,
            )
            for _, tokens in sorted(search.ended, reverse=True)
        ]
        for search in searches
    ]


def _search(engine: Engine, searches: list[_Beams], width: int) -> Job[None]:
    """Each step adds K slots to a sentence's cache. A mask says which of the earlier slots a beam
    descends from, so keys and values are not moved when beams change places."""
    network, vocabulary = engine.network, engine.vocabulary
    encoding = network.encode([search.source.tokens for search in searches])
    yield
    cache = network.new_cache(len(searches), 2 * len(searches[-1].source.tokens) + 8 * width)
    tokens = torch.full((len(searches), width), vocabulary.start)
    scores = torch.tensor([0.0] + [2 * _DEAD] * (width - 1)).expand(len(searches), -1)
    itself = torch.eye(width, dtype=torch.bool)
    ancestors = torch.zeros(len(searches), width, 0, dtype=torch.bool)
    positions = torch.zeros(len(searches), 0, dtype=torch.long)
    step = 0
    while searches:
        visible = torch.cat([ancestors, itself.expand(len(searches), -1, -1)], 2)
        positions, step = torch.cat([positions, torch.full_like(tokens, step)], 1), step + 1
        used = visible.shape[2]
        if used > cache.shape[4]:
            cache = torch.cat([cache, cache[..., : 16 * width, :]], 4)
        decoded = network.decode(encoding, cache, tokens, positions, visible)
        candidates = _candidates(engine.logits(decoded.output, rough=width > 1), scores)
        chosen = torch.tensor(
            [s.advance(c, vocabulary.end) for s, c in zip(searches, candidates, strict=True)]
        )
        scores, tokens = chosen[..., 0], chosen[..., 2].long()
        ancestors = visible.take_along_dim(chosen[..., 1:2].long(), 1)
        if any(search.done for search in searches):
            order = _closing_gaps([not search.done for search in searches])
            searches = [searches[row] for row in order]
            encoding = encoding.map(partial(_taken, order))
            _taken(order, cache[..., :used, :].movedim(2, 0))
            cache, positions = cache[:, :, : len(order)], positions[order]
            scores, tokens, ancestors = scores[order], tokens[order], ancestors[order]
        if searches and step % _COMPACT_EVERY == 0:
            positions, ancestors = _compacted(cache, positions, ancestors)
        yield


def _compacted(cache: Tensor, positions: Tensor, ancestors: Tensor) -> tuple[Tensor, Tensor]:
    """Beams soon share their past, and most slots are then no beam's. Move the last living slots
    into those, and return the fewer `positions` [B, N] and `ancestors` [B, K, N] that are left."""
    living = ancestors.any(1)
    size = int(living.sum(1).max())
    rows, late = living[:, size:].nonzero(as_tuple=True)
    free = ~living[:, :size]
    _, early = (free & (free.cumsum(1) <= living[:, size:].sum(1, True))).nonzero(as_tuple=True)
    cache[:, :, rows, :, early] = cache[:, :, rows, :, late + size]
    positions[rows, early] = positions[rows, late + size]
    ancestors[rows, :, early] = ancestors[rows, :, late + size]
    return positions[:, :size], ancestors[..., :size]


def _closing_gaps(going: list[bool]) -> list[int]:
    """The rows that go on, with the last of them in the places of those that do not."""
    rows = [row for row, goes in enumerate(going) if goes]
    last = reversed(rows)
    return [row if going[row] else next(last) for row in range(len(rows))]


def _taken(order: list[int], rows: Tensor) -> Tensor:
    """`rows[order]` in place, which copies only the few that move."""
    for place, row in enumerate(order):
        if row != place:
            rows[place] = rows[row]
    return rows[: len(order)]


def _candidates(logits: Tensor, scores: Tensor) -> list[list[tuple[float, int, int]]]:
    """From logits [B * K, V] and scores [B, K] to each sentence's best (score, beam, token)."""
    batch, width = scores.shape
    count = 2 * width
    best, tokens = _largest(logits.log_softmax(1), count)
    extended = best + scores.reshape(-1, 1)
    top, places = extended.view(batch, -1).topk(count)
    columns = (top, places // count, tokens.view(batch, -1).gather(1, places))
    return [
        list(zip(*row, strict=True)) for row in zip(*(c.tolist() for c in columns), strict=True)
    ]


def _largest(rows: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """`rows.topk(count)`, but faster: it looks only in the blocks with the largest maxima."""
    blocks = rows.unfold(1, _BLOCK, _BLOCK).amax(2)
    starts = blocks.topk(min(count, blocks.shape[1])).indices * _BLOCK
    inside = (starts[:, :, None] + torch.arange(_BLOCK)).flatten(1)
    leftover = torch.arange(blocks.shape[1] * _BLOCK, rows.shape[1]).expand(len(rows), -1)
    columns = torch.cat([inside, leftover], 1)
    values, places = rows.gather(1, columns).topk(count)
    return values, columns.gather(1, places)
