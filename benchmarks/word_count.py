"""The word count on ordinary and on near-identical text: python -m benchmarks.word_count [SEGMENTS]

Each project is counted against a memory of as many entries of its own kind.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.splicing import news_pairs, spliced
from catdesk.formats.tmx.unit import Context, TranslationUnit
from catdesk.memory.matches import Query
from catdesk.memory.memories import Memories
from catdesk.memory.store import Memory
from catdesk.memory.wordcount import Band, band_of, bands
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

LANGUAGES = LanguagePair("en", "fr")
COUNTED = 2000
COMPARED = 200


def ordinary(count: int) -> list[str]:
    return [unit.source.plain for unit in spliced(news_pairs("fr"), count)]


def numbered(count: int) -> list[str]:
    return [f"Tighten bolt {n} on the left flange to {n % 90} Nm." for n in range(count)]


def named(count: int) -> list[str]:
    chance = random.Random(1)
    names = ("".join(chance.choices("bdgklmnprst", k=4)) for _ in range(count))
    return [f"The conf{name} unit {name} is in stock, lot {n}." for n, name in enumerate(names)]


def repeated(count: int) -> list[str]:
    return [f"See drawing {n}." if n % 2 else "Check the seal." for n in range(count)]


def measure(kind: Callable[[int], list[str]], size: int, folder: Path) -> float:
    texts = kind(2 * size)
    random.Random(2).shuffle(texts)
    placed = [(Text.of(text), Context(texts[n - 1], texts[n - 2])) for n, text in enumerate(texts)]
    memory = Memory.create(folder / f"{kind.__name__}{size}.catmem", LANGUAGES)
    memory.add(TranslationUnit(text, text, context) for text, context in placed[:size])
    memories = Memories(LANGUAGES, [memory])
    memory.load_index()
    queries = [Query(*each) for each in placed[size : size + COUNTED]]
    start = time.process_time()
    found = bands(queries, memories)
    each = 1000 * (time.process_time() - start) / len(queries)
    sample = [pair for pair in zip(queries, found, strict=True) if pair[1] is not Band.REPETITION]
    same = sum(
        band is band_of(max((m.percent for m in memories.matches(query, 1)), default=0))
        or band is Band.CONTEXT
        for query, band in sample[:COMPARED]
    )
    print(
        f"{kind.__name__:9} {size:7,} entries: {each:.2f} ms a segment; "
        f"{same} of {len(sample[:COMPARED])} in the band of the thorough look-up"
    )
    return each


def main(size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        usual = measure(ordinary, size, Path(folder))
        for kind in (numbered, named, repeated):
            print(f"  {measure(kind, size, Path(folder)) / usual:.2f} times ordinary (target: 1)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
