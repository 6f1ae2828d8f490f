"""An encoder-decoder transformer, for inference only. The families fill in its parts.

Shapes: B sentences, S source tokens, T new target tokens, N cache slots (the T new ones last),
L layers, H heads, D width of a head, W width, V vocabulary.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from catdesk.predict.networks.kernels import Linear
from catdesk.predict.networks.threads import ThreadTuner
from catdesk.progress import Progress, unwatched

Transform = Callable[[Tensor], Tensor]


def unchanged(rows: Tensor) -> Tensor:
    return rows


@dataclass(frozen=True, slots=True)
class Sublayer:
    """A residual block: after(x + outward(f(inward(before(x))))). One of the two is a norm."""

    inward: Linear
    outward: Linear
    before: Transform = unchanged
    after: Transform = unchanged


@dataclass(frozen=True, slots=True)
class Stack:
    """An encoder or a decoder; each sequence has one block a layer."""

    embed: Callable[[Tensor, Tensor], Tensor]
    """From tokens [B, T] and their positions [T] to [B, T, W]."""
    own: Sequence[Sublayer]
    """Self-attention; `inward` gives queries, keys and values."""
    feed: Sequence[Sublayer]
    finish: Transform = unchanged
    distance_bias: Transform | None = None
    """From key position minus query position [..., T, N] to [H, ..., T, N]."""


@dataclass(frozen=True, slots=True)
class Encoding:
    """The keys and values by which the decoder reads a batch of sources."""

    keys: Sequence[Tensor]
    """L times [B, H, S, D]."""
    values: Sequence[Tensor]
    padding: Tensor
    """[B, 1, 1, S]: minus infinity past a sentence's end, otherwise 0."""

    def map(self, change: Transform) -> "Encoding":
        return Encoding(
            [*map(change, self.keys)], [*map(change, self.values)], change(self.padding)
        )


@dataclass(frozen=True, slots=True)
class DecoderOutput:
    """What a pass of the decoder gives: one row for each of the B * T new tokens."""

    output: Tensor
    """[B * T, W]: what `Network.head` turns into logits."""
    state: Tensor
    """[B * T, W]: the normalised input of the last feed-forward block."""
    attention: Tensor
    """[B * T, S]: cross-attention in the aligning layer, averaged over its heads."""


@dataclass(frozen=True, slots=True)
class Network:
    """A transformer's layers, whatever its family."""

    encoder: Stack
    decoder: Stack
    cross: Sequence[Sublayer]
    """Cross-attention; `inward` gives the queries."""
    cross_memory: Sequence[Linear]
    """Its keys and values, from the encoder's output."""
    head: Linear
    batch_head: Linear | None
    """A little less exact, for beam search."""
    activation: Transform
    heads: int
    head_width: int
    attention_scale: float
    tuner: ThreadTuner = field(default_factory=ThreadTuner)

    def encode(self, sources: Sequence[Sequence[int]]) -> Encoding:
        with self.tuner.running(len(sources) * max(map(len, sources))):
            tokens, stack = padded(sources), self.encoder
            batch, length = tokens.shape
            positions = torch.arange(length)
            past_end = positions >= torch.tensor([len(source) for source in sources])[:, None]
            padding = torch.where(past_end, -torch.inf, 0.0)[:, None, None]
            bias = padding
            if stack.distance_bias:
                bias = padding + stack.distance_bias(positions - positions[:, None])
            x = stack.embed(tokens, positions).flatten(0, 1)
            for own, feed in zip(stack.own, stack.feed, strict=True):
                queries, keys, values = self._split(own.inward(own.before(x)), batch, length)
                heard = scaled_dot_product_attention(
                    queries, keys, values, bias, scale=self.attention_scale
                )
                x = _added(own, x, heard)
                x = feed.after(feed.outward(self.activation(feed.inward(feed.before(x)))).add_(x))
            x = stack.finish(x)
            memory = [
                self._split(part(x), batch, length).contiguous() for part in self.cross_memory
            ]
            return Encoding([pair[0] for pair in memory], [pair[1] for pair in memory], padding)

    def new_cache(self, batch: int, slots: int) -> Tensor:
        """Room for the decoder's keys and values: [L, 2, B, H, slots, D]."""
        return torch.empty(len(self.cross), 2, batch, self.heads, slots, self.head_width)

    def decode(
        self,
        encoding: Encoding,
        cache: Tensor,
        tokens: Tensor,
        positions: Tensor,
        visible: Tensor,
        progress: Progress = unwatched,
    ) -> DecoderOutput:
        """Feed `tokens` [B, T] into the last T of the cache's first N slots.

        `positions` [N] or [B, N] are the slots' places in their sentence, and `visible`
        [B or 1, T, N] says which slots each new token follows on from. The slots need not form
        one line: a pass can extend several branches of a tree, or several beams, at once.
        `progress` counts layers.
        """
        with self.tuner.running(tokens.numel()):
            batch, count = tokens.shape
            positions = positions.reshape(-1, used := positions.shape[-1])
            stack, scale, places = self.decoder, self.attention_scale, positions[0, -count:]
            bias: Tensor | float = 0.0
            if stack.distance_bias:
                bias = stack.distance_bias(positions[:, None] - places[:, None]).transpose(0, 1)
            mask = torch.where(visible[:, None], bias, -torch.inf)
            fresh = cache[..., used - count : used, :].unbind()
            keys, values = cache[:, 0, :, :, :used].unbind(), cache[:, 1, :, :, :used].unbind()
            # The last layer but one follows the translated word most closely.
            aligning = max(len(self.cross) - 2, 0)
            x = stack.embed(tokens, places).flatten(0, 1)
            for layer, (own, cross, feed) in enumerate(
                zip(stack.own, self.cross, stack.feed, strict=True)
            ):
                projected = self._split(own.inward(own.before(x)), batch, count)
                fresh[layer].copy_(projected[1:])
                x = _added(own, x, _heard(projected[0], keys[layer], values[layer], mask, scale))
                queries = cross.inward(cross.before(x)).view(batch, count, self.heads, -1)
                asked = queries.transpose(1, 2), encoding.keys[layer]
                if layer == aligning:
                    attention = _weights(*asked, encoding.padding, scale)
                    heard = attention @ encoding.values[layer]
                else:
                    heard = _heard(*asked, encoding.values[layer], encoding.padding, scale)
                x = _added(cross, x, heard)
                state = feed.before(x)
                x = feed.after(feed.outward(self.activation(feed.inward(state))).add_(x))
                progress(layer + 1, len(self.cross))
            return DecoderOutput(stack.finish(x), state, attention.mean(1).flatten(0, 1))

    def decode_whole(self, encoding: Encoding, tokens: Tensor) -> DecoderOutput:
        """Feed whole targets [B, T], each beginning with the start token."""
        batch, count = tokens.shape
        causal = torch.ones(1, count, count, dtype=torch.bool).tril()
        return self.decode(
            encoding, self.new_cache(batch, count), tokens, torch.arange(count), causal
        )

    def _split(self, rows: Tensor, batch: int, count: int) -> Tensor:
        """From [B * T, parts * H * D] to [parts, B, H, T, D]."""
        return rows.view(batch, count, -1, self.heads, self.head_width).permute(2, 0, 3, 1, 4)


def padded(sequences: Sequence[Sequence[int]]) -> Tensor:
    """[B, longest]. Nothing attends to the filling, so any token will do for it."""
    longest = max(map(len, sequences))
    return torch.tensor([[*tokens, *[0] * (longest - len(tokens))] for tokens in sequences])


def _weights(queries: Tensor, keys: Tensor, bias: Tensor, scale: float) -> Tensor:
    """[B, H, T, N]"""
    return torch.add(bias, queries @ keys.transpose(2, 3), alpha=scale).softmax(3)


def _heard(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor, scale: float) -> Tensor:
    """torch's fused attention saves calls, but is slow on many sentences with few queries each."""
    if len(queries) == 1:
        return scaled_dot_product_attention(queries, keys, values, bias, scale=scale)
    return _weights(queries, keys, bias, scale) @ values


def _added(block: Sublayer, x: Tensor, heard: Tensor) -> Tensor:
    """The end of an attention block, given what its heads found, [B, H, T, D]."""
    return block.after(block.outward(heard.transpose(1, 2).reshape(x.shape[0], -1)).add_(x))
