"""Learning as you go: python -m benchmarks.learning accuracy|attached|calibration|speed"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
from benchmarks.splicing import near_queries, news_pairs, spliced
from catdesk.editing.model.learning import Adaptation
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.editing.simulation.simulate import UNAIDED, SimulatedAids, simulate
from catdesk.editing.simulation.typist import Typist
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.glossary.exchange import load_glossary
from catdesk.memory.memories import Memories
from catdesk.memory.store import Memory
from catdesk.predict.adaptation.adapter import Adapter
from catdesk.predict.adaptation.knowledge import Knowledge, SentencePair, closest
from catdesk.predict.confidence.labelling import labelled_words
from catdesk.predict.confidence.scores import auc, calibration_error
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.predict.suggestion import Extent, Suggestion
from catdesk.project.events import Cause
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.projects import make_project

MARITIME = "maritime-ohs"
TARGETS = {MARITIME: "at least 8, aim for 12", "phpmyadmin": "no loss", "newstest2017": "no loss"}
MEMORY_SIZE = 100_000
CONFIRMED = 400
"""Lines that are confirmed before anything is timed."""
TIMED = 20


def word_accuracy(name: str, aids: SimulatedAids, every: int = 1) -> float:
    """As `catdesk simulate --forced-only --start 301` gives it."""
    languages, pairs = read_text(name)
    with Typist(MODEL, languages) as typist:
        return simulate(
            typist, pairs[TUNING_LINES::every], forced_only=True, aids=aids
        ).words.percent


def accuracy() -> None:
    for name, target in TARGETS.items():
        plain, learned = (
            word_accuracy(name, aids) for aids in (UNAIDED, SimulatedAids(adapt=True))
        )
        print(f"{name}: {plain:.2f} to {learned:.2f}, {learned - plain:+.2f} (target: {target})")


def attached() -> None:
    languages, pairs = read_text(MARITIME)
    glossary = load_glossary(Path(__file__).with_name("maritime-terms.csv"), languages)
    units = [TranslationUnit(*map(Text.of, pair)) for pair in pairs[:TUNING_LINES]]
    with memory_of(units, languages) as memory:
        for title, aids in {
            "Nothing attached": UNAIDED,
            f"{len(glossary)} terms": SimulatedAids(glossary=glossary),
            "The first lines as a memory": SimulatedAids(memories=Memories(languages, [memory])),
        }.items():
            print(f"{title}: {word_accuracy(MARITIME, aids, every=5):.2f}")


def calibration(name: str = MARITIME, lines: int = 300, every: int = 4) -> None:
    """Of the shipped estimator, on the words that a typist meets. Every line is learned from."""
    languages, pairs = read_text(name)
    engine, knowledge = Engine(find_model(MODEL), languages), Knowledge()
    adapter = Adapter(engine, knowledge)
    met: dict[str, list[tuple[float, bool]]] = {"off": [], "on": []}
    for line, pair in enumerate(pairs[TUNING_LINES:][:lines]):
        for state, words in met.items() if line % every == 0 else ():
            engine.steering = adapter if state == "on" else None
            for one in finished(labelled_words(engine, *pair)):
                words.append((engine.estimator.confidence(one.candidate), one.accepted))
        knowledge.teach(line, *pair)
        finished(adapter.catch_up())
    for state, words in met.items():
        chances, labels = map(np.array, zip(*words, strict=True))
        print(
            f"{name}, learning {state}: {len(words):,} words, {labels.mean():.1%} accepted, "
            f"mean confidence {chances.mean():.1%}, AUC {auc(chances, labels):.3f}, "
            f"calibration error {calibration_error(chances, labels):.3f}"
        )


@contextmanager
def memory_of(units: Sequence[TranslationUnit], languages: LanguagePair) -> Iterator[Memory]:
    with tempfile.TemporaryDirectory() as folder:
        memory = Memory.create(Path(folder, "benchmark.catmem"), languages)
        memory.add(units)
        yield memory


def first_word(memory: Memory, pairs: Sequence[SentencePair]) -> None:
    """Two typists take turns, so that both meet the same load on the machine."""
    languages = memory.languages
    with Typist(MODEL, languages) as plain, Typist(MODEL, languages) as learning:
        knowledge = Knowledge(partial(closest, Memories(languages, [memory])))
        for line, pair in enumerate(pairs[:CONFIRMED]):
            knowledge.teach(line, *pair)
        Adaptation(learning.predictor, knowledge).catch_up().result()
        times: dict[Typist, list[float]] = {plain: [], learning: []}
        for pair in pairs[CONFIRMED:][:: (len(pairs) - CONFIRMED) // TIMED]:
            for typist, own in times.items():
                own += typist.timed(*pair, Extent.LIKELY).first_word_ms
                typist.predictor.wait_idle()
    summaries = {
        "mean": np.mean,
        "median": np.median,
        "95th percentile": partial(np.percentile, q=95),
    }
    for title, summary in summaries.items():
        off, on = map(summary, times.values())
        print(f"First word, {title}: {off:.2f} to {on:.2f} ms, {on / off:.2f} times")
    print("Target: at most 1.3 times")


def confirming(memory: Memory, done: Sequence[SentencePair], timed: Sequence[SentencePair]) -> None:
    """In a real project, from the call that confirms to the arrival of the next first word."""
    with tempfile.TemporaryDirectory() as folder:
        # Without full stops each line is one segment.
        sources = [source.replace(".", ",") for source, _ in (*done, *timed)]
        project = make_project(Path(folder), *sources, languages=memory.languages)
        with closing(project), closing(Session(project, Policy(Aids(model=MODEL)))) as session:
            editor, predictor = session.editor, session.predictor
            arrivals: SimpleQueue[tuple[float, Suggestion]] = SimpleQueue()
            session.answered.connect(lambda one: arrivals.put((time.perf_counter(), one)))
            session.memories.attach(memory.path, writable=True)
            targets = {s: target for s, (_, target) in zip(sources, (*done, *timed), strict=True)}
            editor.enter(project.segments[0].id)

            def fill() -> None:
                assert editor.active
                source = editor.active.source.plain
                editor.replace_target(Text.of(targets.get(source, source)), Cause.TYPED)

            for _ in done:
                fill()
                editor.confirm()
            session.start()
            session.settle()
            times = []
            for _ in timed[1:]:
                fill()
                predictor.wait_idle()
                while not arrivals.empty():
                    arrivals.get()
                start = time.perf_counter()
                editor.confirm()
                times.append(1000 * (arrivals.get()[0] - start))
    print(
        f"Confirming to the next first suggestion: median {statistics.median(times):.0f} ms "
        f"(target: under 100), 95th percentile {np.percentile(times, 95):.0f} ms"
    )


def speed() -> None:
    languages, pairs = read_text(MARITIME)
    pairs, units = pairs[TUNING_LINES:], list(spliced(news_pairs("fr"), MEMORY_SIZE))
    with memory_of(units, languages) as memory:
        first_word(memory, pairs)
        print("Regulations, with weak matches in the memory")
        confirming(memory, pairs[:CONFIRMED], pairs[CONFIRMED:][: 2 * TIMED])
        print("News, with matches of 60 to 95%")
        look_up = partial(closest, Memories(languages, [memory]))
        queries = near_queries([unit.source for unit in units], 2 * TIMED)
        near = [SentencePair(query.plain, look_up(query.plain)[0].target) for query in queries]
        confirming(memory, pairs[:CONFIRMED], near)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, attached, calibration, speed)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
