"""The Marian decoder at OPUS-MT's real sizes, with RANDOM weights, beside CTranslate2.

OMP_NUM_THREADS=1 python -m benchmarks.marian [base] [big]

Random weights cost as much as trained ones, but write no language and never end a sentence. So
both decoders make a fixed number of tokens, and nothing that catdesk guesses ahead is counted.
Times are processor time.
"""

import json
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import ctranslate2
import torch
from sentencepiece import SentencePieceProcessor
from transformers import MarianConfig, MarianMTModel

from catdesk.formats.lines import read_lines
from catdesk.predict.engine import Engine
from catdesk.predict.models.store import Model
from catdesk.predict.networks.kernels import processor_name
from catdesk.predict.networks.threads import THREADS
from catdesk.text.languages import LanguagePair
from tests.shared import DATA

TOKENISER = DATA / "opus-mt-tokenizer"
SIZES = {"base": (512, 2048, 8), "big": (1024, 4096, 16)}
"""Width, feed-forward width and heads. Both have six layers on each side."""
LINES, PREFIX, WORD, REST = 8, 12, 2, 16


def build(folder: Path, width: int, feed: int, heads: int) -> None:
    config = json.loads((TOKENISER / "config.json").read_bytes())
    config |= {"d_model": width, "torch_dtype": "float32"}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_ffn_dim": feed, f"{side}_attention_heads": heads}
    torch.manual_seed(0)
    MarianMTModel(MarianConfig(**config)).save_pretrained(folder)
    for name in ("source.spm", "target.spm", "vocab.json"):
        shutil.copyfile(TOKENISER / name, folder / name)


def peer_for(folder: Path) -> ctranslate2.Translator:
    ids = json.loads((folder / "vocab.json").read_bytes())
    converter = ctranslate2.converters.TransformersConverter(str(folder))
    converter.load_tokenizer = lambda *_, **__: SimpleNamespace(
        get_vocab=lambda: ids, eos_token="</s>", unk_token="<unk>"
    )
    converter.convert(str(folder / "peer"), quantization="int8")
    return ctranslate2.Translator(str(folder / "peer"), compute_type="int8", intra_threads=THREADS)


def milliseconds(work, *arguments) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def ours(engine: Engine, text: str, prefix: list[int]) -> list[float]:
    """A new segment is encoded once, and a key then costs only the tokens after it."""
    network, source = engine.network, engine.source(text)
    times = [milliseconds(engine.encoded, source)]
    encoding, cache = engine.encoded(source), network.new_cache(1, PREFIX + REST + 1)

    def feed(tokens: list[int], used: int) -> int:
        visible = torch.ones(1, used, used, dtype=torch.bool).tril()[:, -len(tokens) :]
        fed = network.decode(encoding, cache, torch.tensor([tokens]), torch.arange(used), visible)
        return int(engine.logits(fed.output[-1:]).softmax(1).argmax())

    def decode(count: int) -> None:
        token = prefix[-1]
        for step in range(count):
            token = feed([token], PREFIX + 1 + step)

    feed([engine.vocabulary.start, *prefix[:-1]], PREFIX)
    return times + [milliseconds(decode, count) for count in (WORD, REST)]


def theirs(peer: ctranslate2.Translator, source: list[str], prefix: list[str]) -> list[float]:
    def decode(count: int) -> None:
        length = {"min_decoding_length": PREFIX + count, "max_decoding_length": PREFIX + count}
        peer.translate_batch([source], target_prefix=[prefix], beam_size=1, **length)

    return [milliseconds(decode, count) for count in (WORD, REST)]


def measure(size: str, folder: Path) -> None:
    build(folder, *SIZES[size])
    engine, peer = Engine(Model(str(folder), folder), LanguagePair("fr", "en")), peer_for(folder)
    pieces, ids = SentencePieceProcessor(), json.loads((folder / "vocab.json").read_bytes())
    pieces.load(str(folder / "source.spm"))
    words = [piece for piece in ids if piece.isalpha()][:PREFIX]
    lines = read_lines(DATA / "wmt/newstest2014.en-fr.fr")[:: 3000 // LINES][: LINES + 1]
    rows = [
        ours(engine, line, [ids[word] for word in words])
        + theirs(peer, [*pieces.encode(line, out_type=str), "</s>"], words)
        for line in lines
    ]
    encoding, word, rest, peer_word, peer_rest = map(median, zip(*rows[1:], strict=True))
    print(f"{size}, {engine.kernel}: encoding a new segment {encoding:.0f} ms")
    for title, mine, other in ((WORD, word, peer_word), (REST, rest, peer_rest)):
        print(
            f"  {title} tokens: {mine:.0f} ms, CTranslate2 {other:.0f} ms, {other / mine:.1f} times"
        )


def main() -> None:
    print(f"Random weights; {processor_name()}, {THREADS} threads. Target: {WORD} tokens in 100 ms")
    for size in sys.argv[1:] or SIZES:
        with TemporaryDirectory() as folder:
            measure(size, Path(folder))


if __name__ == "__main__":
    main()
