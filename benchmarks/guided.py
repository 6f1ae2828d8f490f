"""With what a job knows: python -m benchmarks.guided pretranslation|derailing|first_word"""

import lzma
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from sacrebleu import corpus_chrf, sentence_chrf

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
from catdesk.editing.simulation.simulate import SimulatedAids, take_up
from catdesk.editing.simulation.typist import Typist
from catdesk.memory.exchange import import_memory
from catdesk.memory.memories import Memories
from catdesk.memory.store import Memory
from catdesk.predict.adaptation.adapter import Adapter
from catdesk.predict.adaptation.knowledge import Knowledge, closest
from catdesk.predict.completion.completer import Completer
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.predict.suggestion import Extent, Request
from catdesk.predict.translation.segments import translate_segments
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.shared import DATA

_DERAILED = 15
"""The chrF points that a sentence must lose to count."""


def straight(text: str) -> str:
    """So that one typographic rule cannot pass for learning."""
    return text.replace("’", "'")


@contextmanager
def client_memory(languages: LanguagePair) -> Iterator[Memory]:
    with tempfile.TemporaryDirectory() as folder:
        tmx, path = Path(folder, "client.tmx"), Path(folder, "client.catmem")
        packed = DATA / "canada-regs/other-regulations.tmx.xz"
        tmx.write_bytes(lzma.decompress(packed.read_bytes()))
        import_memory(path, tmx, languages)
        yield Memory(path)


def first_word(every: int = 50) -> None:
    languages, pairs = read_text("maritime-ohs")
    pairs, times = pairs[TUNING_LINES::every], []
    with client_memory(languages) as memory, Typist(MODEL, languages) as typist:
        take_up(typist, pairs, SimulatedAids(True, Memories(languages, [memory])))
        for pair in pairs:
            typist.forget()
            times += typist.timed(*pair, Extent.LIKELY).first_word_ms
            typist.confirm(*pair)
    median, slow = np.percentile(times, (50, 95))
    print(f"First word, {len(times)} keys: median {median:.1f}, 95th percentile {slow:.1f} ms")
    print("Target: a 95th percentile under 16 ms")


def pretranslation(every: int = 16) -> None:
    languages, pairs = read_text("maritime-ohs")
    pairs, engine = pairs[TUNING_LINES::every], Engine(find_model(MODEL), languages)
    sources = [Text.of(pair.source) for pair in pairs]
    with client_memory(languages) as memory:
        look_up = partial(closest, Memories(languages, [memory]))
        engine.steering = Adapter(engine, Knowledge(look_up))
        outputs = [
            finished(
                translate_segments(engine, sources, guided=guided, typeset=[guided] * len(sources))
            )
            for guided in (False, True)
        ]
        new = [all(found.source != pair.source for found in look_up(pair.source)) for pair in pairs]
    for title, chosen in (("All", [True] * len(pairs)), ("Without an exact match", new)):
        lines = [line for line, wanted in enumerate(chosen) if wanted]
        references = [[straight(pairs[line].target) for line in lines]]
        plain, guided = (
            corpus_chrf([straight(each[line].plain) for line in lines], references).score
            for each in outputs
        )
        print(f"{title}, {len(lines)} lines: chrF {plain:.1f} to {guided:.1f} (target: 10 more)")


def derailing(lines: int = 600, every: int = 3) -> None:
    """Whole suggestions from nothing typed, while each line is confirmed in turn."""
    languages, pairs = read_text("maritime-ohs")
    engine, knowledge = Engine(find_model(MODEL), languages), Knowledge()
    adapter, completer, gains = Adapter(engine, knowledge), Completer(engine), []
    for line, (source, target) in enumerate(pairs[TUNING_LINES:][:lines]):
        if line % every == every - 1:
            finished(adapter.catch_up())
            texts = []
            for engine.steering in (None, adapter):
                texts.append(list(completer.answer(Request(source, "", Extent.ALL)))[-1].text)
            plain, learned = (sentence_chrf(straight(t), [straight(target)]).score for t in texts)
            gains.append(learned - plain)
            if gains[-1] < -_DERAILED:
                print(source, *texts, sep="\n  ")
        knowledge.teach(line, source, target)
    worse, better = (sum(sign * gain > _DERAILED for gain in gains) for sign in (-1, 1))
    print(
        f"Of {len(gains)} sentences, {worse} lose more than {_DERAILED} chrF and {better} gain it"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pretranslation, derailing, first_word)}
    for name in sys.argv[1:] or parts:
        parts[name]()
