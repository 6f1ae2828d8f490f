"""Tiny models with random weights and real tokenisers, made by transformers."""

import json
import shutil
from pathlib import Path

import torch

from catdesk.predict.engine import Engine
from catdesk.predict.models.store import Model, find_model
from catdesk.text.languages import LanguagePair
from tests.models import small_model
from tests.shared import shared_data

FR_EN = LanguagePair("fr", "en")


def marian(folder: Path, **changes):
    from transformers import MarianConfig, MarianMTModel

    original = shared_data() / "opus-mt-tokenizer"
    config = json.loads((original / "config.json").read_bytes())
    config |= {"d_model": 32, "init_std": 0.3, "torch_dtype": "float32"}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_layers": 2, f"{side}_attention_heads": 4, f"{side}_ffn_dim": 48}
    torch.manual_seed(0)
    oracle = MarianMTModel(MarianConfig(**config | changes))
    oracle.final_logits_bias.normal_()
    _save(oracle, folder)
    for name in ("source.spm", "target.spm", "vocab.json"):
        shutil.copyfile(original / name, folder / name)
    return oracle


def t5(folder: Path, **changes):
    from transformers import T5Config, T5ForConditionalGeneration

    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 48, "num_layers": 2, "num_heads": 3}
    torch.manual_seed(0)
    oracle = T5ForConditionalGeneration(T5Config(**sizes | changes, decoder_start_token_id=0))
    if changes.get("tie_word_embeddings") is False:
        oracle.lm_head.weight = torch.nn.Parameter(torch.randn(oracle.config.vocab_size, 32))
    _save(oracle, folder)
    shutil.copyfile(find_model(small_model()).folder / "spiece.model", folder / "spiece.model")
    return oracle


def engine_in(folder: Path, languages: LanguagePair = FR_EN) -> Engine:
    return Engine(Model(str(folder), folder), languages, "float32")


def _save(oracle, folder: Path) -> None:
    # Norms start as ones and biases as zeros, which would hide a mix-up among them.
    with torch.no_grad():
        for parameter in oracle.eval().parameters():
            if parameter.dim() == 1:
                parameter.add_(0.2 * torch.randn_like(parameter))
    oracle.save_pretrained(folder)
