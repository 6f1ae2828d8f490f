"""Keys per character, with Tab alone and with every accept key: python -m benchmarks.keys [PART]"""

import lzma
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.memory.exchange import import_memory
from catdesk.predict.suggestion import Extent
from tests.shared import DATA

MARITIME = "maritime-ohs"
"""It is typed with the other regulations as the client's memory."""


def typed_lines(
    name: str, lines: slice, every: int, *, learning: bool = True
) -> Iterator[tuple[Typist, str, str]]:
    """With learning every line is confirmed, although only some are typed."""
    languages, pairs = read_text(name)
    pairs = pairs[lines]
    print(f"{name}, {len(pairs[::every])} lines, learning {'on' if learning else 'off'}")
    with Typist(MODEL, languages) as typist, tempfile.TemporaryDirectory() as folder:
        memories = [Path(folder, "client.catmem")] * (name == MARITIME)
        for path in memories:
            packed = (DATA / "canada-regs/other-regulations.tmx.xz").read_bytes()
            path.with_suffix(".tmx").write_bytes(lzma.decompress(packed))
            import_memory(path, path.with_suffix(".tmx"), languages)
        typist.take_up([source for source, _ in pairs])
        if learning:
            typist.learn(memories)
        for line, (source, reference) in enumerate(pairs):
            if line % every == 0:
                typist.forget()
                yield typist, source, reference
            if learning:
                typist.confirm(source, reference)


def keys(lines: Iterator[tuple[Typist, str, str]]) -> None:
    characters = tab_alone = fewest = 0
    for typist, source, reference in lines:
        characters += len(reference)
        tab_alone += typist.patient(source, reference, Display.COLOURS).keys
        fewest += typist.patient(source, reference, Display.COLOURS, every_key=True).keys
    print(f"Keys per character: {tab_alone / characters:.3f}, fewest {fewest / characters:.3f}")


def first_word(lines: Iterator[tuple[Typist, str, str]]) -> None:
    times = [ms for one, *pair in lines for ms in one.timed(*pair, Extent.LIKELY).first_word_ms]
    median, high = np.percentile(times, [50, 95])
    print(f"First word after {len(times)} keys: median {median:.1f} ms, 95th percentile {high:.1f}")


PARTS = {
    "news": lambda: keys(typed_lines("newstest2017", slice(None), 40, learning=False)),
    "news-learning": lambda: keys(typed_lines("newstest2017", slice(TUNING_LINES, 600), 4)),
    "maritime": lambda: keys(typed_lines(MARITIME, slice(TUNING_LINES, None), 12)),
    "first-word": lambda: first_word(typed_lines(MARITIME, slice(TUNING_LINES, 600), 8)),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
