"""Importing and searching a large memory: python -m benchmarks.memory [ENTRIES]"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from benchmarks.splicing import near_queries, news_pairs, spliced
from catdesk.editing.session import Session
from catdesk.formats.tmx.writer import write_tmx
from catdesk.formats.units import Status
from catdesk.memory.exchange import import_memory
from catdesk.memory.matches import Query
from catdesk.memory.memories import Memories
from catdesk.memory.similarity import Wording, match_percent
from catdesk.memory.store import Memory
from catdesk.project.events import Cause
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.projects import make_project

LANGUAGES = LanguagePair("en", "fr")
QUERIES = 100
PEER_QUERIES = 20
MATCH_TARGETS = {100_000: " (target: under 50 ms)", 1_000_000: " (target: under 500 ms)"}
PROJECT_SEGMENTS = 50_000


def timed(
    title: str, work: Callable[[Text], object], queries: Sequence[Text], target: str = ""
) -> float:
    times = []
    for query in queries:
        start = time.perf_counter()
        work(query)
        times.append(1000 * (time.perf_counter() - start))
    median = statistics.median(times)
    print(
        f"{title}: median {median:.1f} ms, 95th percentile {np.percentile(times, 95):.1f} ms, "
        f"slowest {max(times):.1f} ms{target}"
    )
    return median


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def imported(folder: Path, size: int) -> Memory:
    tmx, path = folder / "spliced.tmx", folder / "spliced.catmem"
    write_tmx(tmx, LANGUAGES, spliced(news_pairs("fr"), size))
    before = resident_megabytes()
    samples: list[float] = []
    start, processor = time.perf_counter(), time.process_time()
    result = import_memory(path, tmx, LANGUAGES, lambda *_: samples.append(resident_megabytes()))
    print(
        f"Import of {result.imported:,} units ({tmx.stat().st_size / 1e6:.0f} MB): "
        f"{time.perf_counter() - start:.1f} s (target for 100,000: under 20 s), "
        f"{time.process_time() - processor:.1f} s of processor time, "
        f"{len(samples)} progress reports, "
        f"{max(samples) - before:.0f} MB more memory, file {path.stat().st_size / 1e6:.0f} MB"
    )
    return Memory(path)


def full_scan(query: Text, sources: Sequence[Text], sketches: Sequence[str]) -> int:
    """The best percentage of all entries, without the index.

    Every sketch is compared; a text is scored unless its sketch is less alike than the best so far.
    """
    wording = Wording.of(query)
    likeness = process.cdist([wording.sketch], sketches, scorer=Levenshtein.normalized_similarity)
    best = 0
    for row in np.argsort(-likeness[0]):
        if 100 * likeness[0, row] < best - 1:
            break
        best = max(best, match_percent(wording, Wording.of(sources[row])))
    return best


def large_project(folder: Path, memory: Memory, sources: Sequence[str]) -> None:
    """What the interface thread pays, in a project whose first half is confirmed."""
    with make_project(folder, *sources, languages=LANGUAGES) as project:
        with project.together():
            for segment in project.segments[: len(project.segments) // 2]:
                project.change(
                    replace(segment, target=segment.source, status=Status.CONFIRMED), Cause.TYPED
                )
        project.save()
        session = Session(project)
        editor = session.editor
        start = time.perf_counter()
        memories = session.memories
        opened = time.perf_counter()
        for each in (memories.known.confirmed, *memories.known.files):
            each.load_index()
        print(
            f"A project of {len(project.segments):,} segments, half confirmed: "
            f"its memories open in {1000 * (opened - start):.1f} ms, "
            f"and are indexed in {time.perf_counter() - opened:.1f} s"
        )
        memories.attach(memory.path, writable=True)
        editor.enter(project.segments[len(project.segments) // 2].id)

        def confirm(target: Text) -> None:
            editor.replace_target(target, Cause.TYPED)
            editor.confirm()

        timed(
            "Confirming, with repetitions and a writable memory", confirm, [Text("Oui")] * QUERIES
        )
        session.close()


def main(size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        memory = imported(Path(folder), size)
        memories = Memories(LANGUAGES, [memory])
        start = time.perf_counter()
        memory.load_index()
        print(f"Loading the index: {time.perf_counter() - start:.2f} s")
        sources = [entry.unit.source for entry in memory.entries()]
        plain = [source.plain for source in sources]
        queries = near_queries(sources, QUERIES)
        ours = timed(
            "Best five matches",
            lambda query: memories.matches(Query(query)),
            queries,
            MATCH_TARGETS.get(size, ""),
        )
        peer = timed(
            "rapidfuzz, scanning every source",
            lambda query: process.extract(query.plain, plain, scorer=fuzz.ratio, score_cutoff=50),
            queries[:PEER_QUERIES],
        )
        print(f"Matches are {peer / ours:.1f} times as fast as that scan")
        strangers = [Text.of(source) for source, _ in news_pairs("de")[:QUERIES]]
        timed("Matches for unrelated text", lambda query: memories.matches(Query(query)), strangers)
        timed("The 8 most similar, unrelated", lambda query: memories.similar(query, 8), strangers)
        timed("The 8 most similar, close", lambda query: memories.similar(query, 8), queries)
        phrases = [Text.of(" ".join(query.plain.split()[1:3])) for query in queries]
        timed("Concordance, two words", lambda query: memories.concordance(query.plain), phrases)
        sketches = [Wording.of(source).sketch for source in sources]
        same = sum(
            memories.matches(Query(query))[0].percent == full_scan(query, sources, sketches)
            for query in queries
        )
        print(f"The best match is as good as a full scan's for {same} of {QUERIES} (target: 99)")
        large_project(Path(folder), memory, plain[:PROJECT_SEGMENTS])


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
