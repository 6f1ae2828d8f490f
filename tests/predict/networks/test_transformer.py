"""The decoder against transformers, in float32."""

import json
from functools import partial

import pytest
import torch

from catdesk.predict.completion.completer import Completer
from catdesk.predict.completion.tree import PrefixTree
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.predict.networks.transformer import padded
from catdesk.predict.steering import Guide
from catdesk.predict.suggestion import Ending, Extent, Request
from catdesk.predict.translation.beam import translate
from catdesk.text.languages import LanguagePair
from tests.models import EN_DE, small_model
from tests.predict import tiny

SOURCES = ["Le chat dort.", "Il est tard, et la maison du vieux pêcheur est vide. " * 12]
TARGETS = ["The old cat sleeps on the warm roof all day. " * 15, "It is late."]


def oracle_logits(oracle, engine, source, target):
    with torch.no_grad():
        fed = torch.tensor([[engine.vocabulary.start, *target]])
        return oracle(input_ids=torch.tensor([source]), decoder_input_ids=fed).logits[0]


def assert_same_logits(oracle, engine):
    sources = [engine.source(text).tokens for text in SOURCES]
    targets = [engine.vocabulary.target.encode(text) for text in TARGETS]
    fed = padded([(engine.vocabulary.start, *target) for target in targets])
    rows = engine.network.decode_whole(engine.network.encode(sources), fed).output
    for source, target, ours in zip(sources, targets, rows.view(*fed.shape, -1), strict=True):
        expected = oracle_logits(oracle, engine, source, target)
        logits = engine.network.head(ours[: len(expected)].contiguous())
        assert (logits - expected).abs().max() < 2e-4 * expected.abs().max()


@pytest.mark.parametrize(
    "make",
    [
        tiny.marian,
        partial(tiny.marian, activation_function="swish", scale_embedding=False),
        tiny.t5,
        partial(tiny.t5, feed_forward_proj="gated-gelu", tie_word_embeddings=False),
    ],
    ids=["marian", "marian-swish", "t5", "flan-t5"],
)
def test_logits_of_a_padded_batch_are_those_of_transformers(make, tmp_path):
    assert_same_logits(make(tmp_path), tiny.engine_in(tmp_path))


def test_the_real_t5_has_the_logits_of_transformers():
    from transformers import T5ForConditionalGeneration

    model = find_model(small_model())
    oracle = T5ForConditionalGeneration.from_pretrained(model.folder).eval()
    assert_same_logits(oracle, Engine(model, EN_DE, "float32"))


def test_marian_loads_from_a_half_precision_pickle(tmp_path):
    oracle = tiny.marian(tmp_path).half()
    (tmp_path / "model.safetensors").unlink()
    torch.save(oracle.state_dict(), tmp_path / "pytorch_model.bin")
    engine = tiny.engine_in(tmp_path)
    source, target = engine.source(SOURCES[0]).tokens, engine.vocabulary.target.encode("The cat")
    fed = torch.tensor([[engine.vocabulary.start, *target]])
    rows = engine.network.decode_whole(engine.network.encode([source]), fed).output
    expected = oracle_logits(oracle.float(), engine, source, target)
    assert (engine.network.head(rows) - expected).abs().max() < 5e-3 * expected.abs().max()


@pytest.mark.parametrize("make", [tiny.marian, tiny.t5])
def test_branches_decoded_in_any_order_match_transformers(make, tmp_path):
    oracle, engine = make(tmp_path), tiny.engine_in(tmp_path)
    source = engine.source(SOURCES[0])
    tree = PrefixTree(engine, source, Guide())
    lines = [(50, 60, 70, 80), (50, 61, 70), (51,), (50, 60, 71, 90, 91), tuple(range(100, 190))]
    for wanted in ([lines[0][:2]], lines[1:3], [lines[3], lines[0]], *[lines[4:]] * 9):
        if not all(line in tree.predictions for line in wanted):
            tree.grow(wanted)
    for line in lines:
        expected = oracle_logits(oracle, engine, source.tokens, line)[-1]
        ours = torch.from_numpy(tree.predictions[line].probabilities)
        possible = ours > 1e-20
        shift = ours[possible].log() - expected[possible]
        assert shift.max() - shift.min() < 2e-3


@pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")
def test_marian_tokens_are_those_of_its_own_tokeniser(tmp_path, shared):
    from transformers import MarianTokenizer

    tiny.marian(tmp_path)
    engine = tiny.engine_in(tmp_path)
    oracle = MarianTokenizer.from_pretrained(shared / "opus-mt-tokenizer")
    sources, targets = (
        (shared / f"wmt/newstest2014.en-fr.{code}").read_text("utf-8").split("\n")[:200]
        for code in ("fr", "en")
    )
    vocabulary = engine.vocabulary
    for source, target in zip(sources, targets, strict=True):
        expected = oracle(source, text_target=target)
        assert [*vocabulary.source.encode(source), vocabulary.end] == expected["input_ids"]
        assert [*vocabulary.target.encode(target), vocabulary.end] == expected["labels"]


def test_a_model_with_several_targets_is_told_the_language(tmp_path):
    tiny.marian(tmp_path)
    ids = json.loads((tmp_path / "vocab.json").read_bytes())
    token = ids[">>ces<<"] = ids.pop("▁fromage")
    (tmp_path / "vocab.json").write_text(json.dumps(ids))
    engine = tiny.engine_in(tmp_path, LanguagePair("fr", "cs"))
    assert engine.source("Le chat.").tokens[0] == token
    assert engine.logits(torch.ones(1, 32))[0, token] == -torch.inf


@pytest.mark.parametrize("make", [tiny.marian, tiny.t5])
def test_a_model_that_never_ends_a_sentence_is_stopped(make, tmp_path):
    make(tmp_path)
    engine = tiny.engine_in(tmp_path)
    *_, last = Completer(engine).answer(Request("Le chat dort.", "The c", Extent.ALL))
    assert last.ending is Ending.FINISHED
    assert last.steps < 70
    assert 0 < len(finished(translate(engine, [engine.source("Le chat dort.")]))[0][0]) < 900
