"""The Marian family: OPUS-MT."""

import json
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor

from catdesk.predict.models.families import Config
from catdesk.predict.models.language_tokens import token_for
from catdesk.predict.networks.checkpoint import ACTIVATIONS, Checkpoint
from catdesk.predict.networks.transformer import Network, Stack, Sublayer
from catdesk.predict.tokens.vocabulary import Tokeniser, Vocabulary
from catdesk.text.languages import LanguagePair


def vocabulary(folder: Path, config: Config, languages: LanguagePair) -> Vocabulary:
    source_ids = target_ids = json.loads((folder / "vocab.json").read_bytes())
    if (folder / "target_vocab.json").exists():
        target_ids = json.loads((folder / "target_vocab.json").read_bytes())
    source, target = (
        Tokeniser(SentencePieceProcessor(model_proto=(folder / name).read_bytes()), ids)
        for name, ids in (("source.spm", source_ids), ("target.spm", target_ids))
    )
    token = token_for(languages.target, source_ids)
    return Vocabulary(
        source,
        target,
        prompt=[source_ids[token]] if token else [],
        start=config["decoder_start_token_id"],
        end=config["eos_token_id"],
        size=config.get("decoder_vocab_size") or config["vocab_size"],
    )


def network(checkpoint: Checkpoint) -> Network:
    config = checkpoint.config
    source = target = checkpoint.tensor("model.shared.weight", "model.encoder.embed_tokens.weight")
    if not config.get("share_encoder_decoder_embeddings", True):
        target = checkpoint.tensor("model.decoder.embed_tokens.weight", "lm_head.weight")
    head = (
        target if config.get("tie_word_embeddings", True) else checkpoint.tensor("lm_head.weight")
    )
    bias = checkpoint.tensor("final_logits_bias").flatten()
    cross = [f"model.decoder.layers.{i}.encoder_attn" for i in range(config["decoder_layers"])]
    heads = config["decoder_attention_heads"]
    if heads != config["encoder_attention_heads"]:
        raise ValueError("the encoder and the decoder have different numbers of heads")
    return Network(
        encoder=_stack(checkpoint, "encoder", source),
        decoder=_stack(checkpoint, "decoder", target),
        cross=[_attention(checkpoint, name, "q") for name in cross],
        cross_memory=[checkpoint.linear(f"{name}.k_proj", f"{name}.v_proj") for name in cross],
        head=checkpoint.linear_of(head, bias),
        batch_head=checkpoint.batch_head(head, bias),
        activation=ACTIVATIONS[config["activation_function"]],
        heads=heads,
        head_width=config["d_model"] // heads,
        attention_scale=(config["d_model"] // heads) ** -0.5,
    )


def _stack(checkpoint: Checkpoint, side: str, embeddings: Tensor) -> Stack:
    config = checkpoint.config
    width = config["d_model"]
    scale = width**0.5 if config.get("scale_embedding") else 1.0
    rates = 10_000 ** (-torch.arange(0, width, 2, dtype=torch.float64) / width)

    def embed(tokens: Tensor, positions: Tensor) -> Tensor:
        angles = positions[:, None] * rates
        waves = torch.cat([angles.sin(), angles.cos()], 1).float()
        return torch.add(waves, embeddings[tokens], alpha=scale)

    layers = [f"model.{side}.layers.{index}" for index in range(config[f"{side}_layers"])]
    return Stack(
        embed,
        own=[_attention(checkpoint, f"{name}.self_attn", "qkv") for name in layers],
        feed=[
            _block(checkpoint, [f"{name}.fc1"], f"{name}.fc2", f"{name}.final_layer_norm")
            for name in layers
        ],
    )


def _attention(checkpoint: Checkpoint, name: str, parts: str) -> Sublayer:
    inward = [f"{name}.{part}_proj" for part in parts]
    return _block(checkpoint, inward, f"{name}.out_proj", f"{name}_layer_norm")


def _block(checkpoint: Checkpoint, inward: list[str], outward: str, norm: str) -> Sublayer:
    weight, bias = checkpoint.tensor(f"{norm}.weight"), checkpoint.tensor(f"{norm}.bias")
    return Sublayer(
        checkpoint.linear(*inward),
        checkpoint.linear(outward),
        after=lambda rows: torch.layer_norm(rows, weight.shape, weight, bias),
    )
