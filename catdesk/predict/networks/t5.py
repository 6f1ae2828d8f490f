"""The T5 family, FLAN-T5 included."""

import math
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.linalg import vector_norm

from catdesk.predict.models.families import Config
from catdesk.predict.networks.checkpoint import ACTIVATIONS, Checkpoint
from catdesk.predict.networks.transformer import Network, Stack, Sublayer, Transform
from catdesk.predict.tokens.vocabulary import Tokeniser, Vocabulary
from catdesk.text.languages import LanguagePair, base_language, language_name


def vocabulary(folder: Path, config: Config, languages: LanguagePair) -> Vocabulary:
    pieces = SentencePieceProcessor(model_proto=(folder / "spiece.model").read_bytes())
    tokeniser = Tokeniser(
        pieces, {pieces.id_to_piece(token): token for token in range(len(pieces))}
    )
    source, target = (
        language_name(base_language(code)) for code in (languages.source, languages.target)
    )
    return Vocabulary(
        tokeniser,
        tokeniser,
        prompt=tokeniser.encode(f"translate {source} to {target}:"),
        start=config.get("decoder_start_token_id") or 0,
        end=config.get("eos_token_id", 1),
        size=config["vocab_size"],
    )


def network(checkpoint: Checkpoint) -> Network:
    config = checkpoint.config
    embeddings = checkpoint.tensor("shared.weight", "encoder.embed_tokens.weight")
    # FLAN-T5 has a head of its own, though some of its configurations say that it is tied.
    head = checkpoint.tensor("lm_head.weight") if "lm_head.weight" in checkpoint else embeddings
    if config.get("scale_decoder_outputs", torch.equal(head, embeddings)):
        head = head * config["d_model"] ** -0.5
    depth = config.get("num_decoder_layers") or config["num_layers"]
    cross = [f"decoder.block.{index}.layer.1" for index in range(depth)]
    return Network(
        encoder=_stack(checkpoint, "encoder", config["num_layers"], embeddings),
        decoder=_stack(checkpoint, "decoder", depth, embeddings),
        cross=[_block(checkpoint, name, "EncDecAttention", ["q"], "o") for name in cross],
        cross_memory=[
            checkpoint.linear(f"{name}.EncDecAttention.k", f"{name}.EncDecAttention.v")
            for name in cross
        ],
        head=checkpoint.linear_of(head),
        batch_head=checkpoint.batch_head(head),
        activation=_activation(config.get("feed_forward_proj", "relu")),
        heads=config["num_heads"],
        head_width=config["d_kv"],
        attention_scale=1.0,
    )


def _stack(checkpoint: Checkpoint, side: str, depth: int, embeddings: Tensor) -> Stack:
    layers = [f"{side}.block.{index}.layer" for index in range(depth)]
    feeds = [f"{layer}.{1 if side == 'encoder' else 2}" for layer in layers]
    inward = ["wi"] if f"{feeds[0]}.DenseReluDense.wi.weight" in checkpoint else ["wi_0", "wi_1"]
    return Stack(
        embed=lambda tokens, _positions: embeddings[tokens],
        own=[
            _block(checkpoint, f"{layer}.0", "SelfAttention", ["q", "k", "v"], "o")
            for layer in layers
        ],
        feed=[_block(checkpoint, name, "DenseReluDense", inward, "wo") for name in feeds],
        finish=_norm(checkpoint, f"{side}.final_layer_norm"),
        distance_bias=_distance_bias(checkpoint, side),
    )


def _block(
    checkpoint: Checkpoint, name: str, kind: str, inward: list[str], outward: str
) -> Sublayer:
    return Sublayer(
        checkpoint.linear(*(f"{name}.{kind}.{part}" for part in inward)),
        checkpoint.linear(f"{name}.{kind}.{outward}"),
        before=_norm(checkpoint, f"{name}.layer_norm"),
    )


def _norm(checkpoint: Checkpoint, name: str) -> Transform:
    """torch.rms_norm, in half as many operations."""
    weight = checkpoint.tensor(f"{name}.weight")
    floor = torch.tensor(len(weight) * checkpoint.config.get("layer_norm_epsilon", 1e-6)).sqrt()
    weight *= len(weight) ** 0.5
    return lambda rows: (rows * weight).div_(vector_norm(rows, 2, 1, True).hypot_(floor))


def _activation(name: str) -> Transform:
    if not name.startswith("gated-"):
        return ACTIVATIONS[name]
    gate = ACTIVATIONS["gelu_new" if name == "gated-gelu" else name.removeprefix("gated-")]

    def gated(rows: Tensor) -> Tensor:
        opening, passed = rows.chunk(2, 1)
        return gate(opening) * passed

    return gated


def _distance_bias(checkpoint: Checkpoint, side: str) -> Transform:
    """Near distances have a bucket each; far ones share buckets that widen logarithmically."""
    name = f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
    by_bucket = checkpoint.tensor(name)  # [buckets, H]
    reach = checkpoint.config.get("relative_attention_max_distance", 128)
    offsets = torch.arange(-reach, reach + 1)
    # The encoder looks both ways, and has half of the buckets for each.
    buckets = len(by_bucket) // 2 if side == "encoder" else len(by_bucket)
    near, distances = buckets // 2, offsets.abs()
    far = near + (torch.log(distances / near) / math.log(reach / near) * (buckets - near)).long()
    bucket = torch.where(distances < near, distances, far.clamp(max=buckets - 1))
    if side == "encoder":
        bucket += (offsets > 0) * buckets
    by_offset = by_bucket[bucket].t().contiguous()  # [H, 2 * reach + 1]
    return lambda wanted: by_offset[:, wanted.clamp(-reach, reach).add_(reach)]
