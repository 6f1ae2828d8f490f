"""CTranslate2 with the same T5 model, in 8 bits, as the peer of catdesk's decoder."""

import time
from collections.abc import Sequence
from types import SimpleNamespace

import ctranslate2
from sentencepiece import SentencePieceProcessor

from catdesk.folders import cache_folder
from catdesk.predict.models.store import Model

PROMPT = "translate English to German: "


class Peer:
    def __init__(self, model: Model, threads: int, clock=time.perf_counter) -> None:
        self._pieces = SentencePieceProcessor(model_file=str(model.folder / "spiece.model"))
        folder = cache_folder("ctranslate2") / model.revision()[:16]
        if not (folder / "model.bin").exists():
            converter = ctranslate2.converters.TransformersConverter(str(model.folder))
            converter.load_tokenizer = lambda *_, **__: self._tokeniser()
            converter.convert(str(folder), quantization="int8", force=True)
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._clock = clock

    def completion_ms(self, source: str, prefix: str, *, first_word: bool) -> float:
        """Tokenising is not timed. The first word is taken to be two tokens."""
        tokens, forced = self._source(source), self._pieces.encode(prefix, out_type=str)
        started = self._clock()
        self._translator.translate_batch(
            [tokens],
            target_prefix=[forced],
            beam_size=1,
            max_decoding_length=len(forced) + 2 if first_word else 256,
        )
        return 1000 * (self._clock() - started)

    def translate(self, sources: Sequence[str], width: int, batch: int) -> list[str]:
        results = self._translator.translate_batch(
            [self._source(source) for source in sources], beam_size=width, max_batch_size=batch
        )
        return [self._pieces.decode(result.hypotheses[0]) for result in results]

    def _tokeniser(self) -> SimpleNamespace:
        """All that the converter reads; transformers' own would need protobuf."""
        ids = {self._pieces.id_to_piece(token): token for token in range(len(self._pieces))}
        return SimpleNamespace(
            get_vocab=lambda: ids,
            convert_ids_to_tokens=self._pieces.id_to_piece,
            pad_token="<pad>",
            eos_token="</s>",
            unk_token="<unk>",
        )

    def _source(self, text: str) -> list[str]:
        return [*self._pieces.encode(PROMPT + text, out_type=str), "</s>"]
