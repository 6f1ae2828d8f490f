"""Whole translations with what is known: python -m benchmarks.guided pretranslation|derailing"""

import lzma
import sys
import tempfile
from functools import partial
from pathlib import Path

from sacrebleu import corpus_chrf, sentence_chrf

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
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
from catdesk.text.tagged import Text
from tests.shared import DATA

_DERAILED = 15
"""The chrF points that a sentence must lose to count."""


def straight(text: str) -> str:
    """So that one typographic rule cannot pass for learning."""
    return text.replace("’", "'")


def pretranslation(every: int = 10) -> None:
    languages, pairs = read_text("maritime-ohs")
    pairs, engine = pairs[TUNING_LINES::every], Engine(find_model(MODEL), languages)
    sources = [Text.of(pair.source) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        tmx, path = Path(folder, "client.tmx"), Path(folder, "client.catmem")
        tmx.write_bytes(
            lzma.decompress((DATA / "canada-regs/other-regulations.tmx.xz").read_bytes())
        )
        import_memory(path, tmx, languages)
        look_up = partial(closest, Memories(languages, [Memory(path)]))
        engine.steering = Adapter(engine, Knowledge(look_up))
        outputs = [
            finished(translate_segments(engine, sources, guided=guided, typeset=guided))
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


def derailing(lines: int = 300, every: int = 3) -> None:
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
    parts = {part.__name__: part for part in (pretranslation, derailing)}
    for name in sys.argv[1:] or parts:
        parts[name]()
