"""Completion and machine translation beside CTranslate2. Run it on a quiet machine.

python -m benchmarks.completion [--model t5-base] [--every 40] [typing] [translation] [kernel]
"""

import argparse
import time

import numpy as np
import sacrebleu

from benchmarks.peer import Peer
from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.formats.lines import read_aligned
from catdesk.predict.engine import Engine
from catdesk.predict.forcing import force
from catdesk.predict.jobs import finished
from catdesk.predict.models.install import chosen_model
from catdesk.predict.networks.kernels import fastest_kernel, processor_name
from catdesk.predict.networks.threads import THREADS
from catdesk.predict.suggestion import Extent
from catdesk.predict.translation.beam import BEAM_WIDTH
from catdesk.text.tagged import Text
from tests.models import EN_DE
from tests.shared import DATA

PEER_BATCHES = (16, 32, 64)


def compare(title, ours, theirs, rank, target) -> None:
    mine, other = np.percentile(ours, rank), np.percentile(theirs, rank)
    print(
        f"{title}: {mine:.1f} ms, CTranslate2 {other:.1f} ms, {other / mine:.1f} times faster"
        + (f" (target: at least {target})" if target else "")
    )


def typing(model, pairs) -> None:
    first, whole, departures, keys = [], [], [], 0
    with Typist(model.name, EN_DE) as typist:
        for source, reference in pairs:
            typist.forget()
            hurried = typist.timed(source, reference, Extent.LIKELY)
            first += hurried.first_word_ms
            whole += typist.timed(source, reference, Extent.ALL).last_word_ms
            departures += ((source, prefix) for prefix in hurried.departures)
            keys += typist.patient(source, reference, Display.COLOURS).keys
    characters = sum(len(reference) for _, reference in pairs)
    print(f"Keys per character: {keys / characters:.3f} (target for t5-small: at most 0.41)")
    print(f"Departing keys: {len(departures)}", flush=True)
    peer = Peer(model, THREADS)
    theirs = [peer.completion_ms(*each, first_word=True) for each in departures]
    compare("First word, median", first, theirs, 50, 10)
    compare("First word, 95th percentile", first, theirs, 95, 10)
    theirs = [peer.completion_ms(*each, first_word=False) for each in departures]
    compare("Sentence, median", whole, theirs, 50, 3)
    compare("Sentence, 95th percentile", whole, theirs, 95, None)


def translation(model, pairs) -> None:
    sources, references = zip(*pairs, strict=True)
    words = sum(len(source.split()) for source in sources)

    def rate(title, work) -> float:
        started = time.perf_counter()
        targets = work()
        speed = words / (time.perf_counter() - started)
        bleu = sacrebleu.corpus_bleu(targets, [references]).score
        print(f"{title}: {speed:.0f} source words a second, BLEU {bleu:.1f}")
        return speed

    with Typist(model.name, EN_DE) as typist:
        texts = [Text.of(source) for source in sources]
        ours = rate(
            "catdesk", lambda: [r.target.plain for r in machine_translate(typist.predictor, texts)]
        )
    peer = Peer(model, THREADS)
    theirs = max(
        rate(f"CTranslate2, {size} a batch", lambda n=size: peer.translate(sources, BEAM_WIDTH, n))
        for size in PEER_BATCHES
    )
    print(f"Machine translation: {ours / theirs:.3f} of CTranslate2's best (target: at least 1.1)")


def kernel(model, pairs) -> None:
    def accuracy(name: str) -> float:
        plain = [(source, reference.replace("’", "'")) for source, reference in pairs]
        engine = Engine(model, EN_DE, name)
        forced = [finished(force(engine, *pair)) for pair in plain]
        return 100 * np.mean([token.was_predicted for one in forced for token in one.evidence])

    print(
        f"Token accuracy: {accuracy(fastest_kernel()):.2f}, in float32 {accuracy('float32'):.2f} "
        "(target: within 0.4)"
    )


PARTS = {"typing": typing, "translation": translation, "kernel": kernel}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--model", default="t5-small")
    parser.add_argument("--every", type=int, default=40)
    options = parser.parse_args()
    files = read_aligned(*(DATA / f"wmt/newstest2017.en-de.{code}" for code in ("en", "de")))
    pairs = list(zip(*files, strict=True))[:: options.every]
    model = chosen_model(options.model, EN_DE)
    print(f"{model.name}, {len(pairs)} lines; {processor_name()}, {THREADS} threads")
    print(f"Kernel: {fastest_kernel()}", flush=True)
    for part in options.parts:
        PARTS[part](model, pairs)


if __name__ == "__main__":
    main()
