"""Keys per character, with Tab alone and with every accept key: python -m benchmarks.keys [TEXT]"""

import lzma
import sys
import tempfile
from pathlib import Path

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.memory.exchange import import_memory
from tests.shared import DATA


def measure(name: str, lines: slice, every: int, *, learning: bool, memory: bool = False) -> None:
    """With learning every line is confirmed, although only some are typed."""
    languages, pairs = read_text(name)
    pairs, keys, characters = pairs[lines], {False: 0, True: 0}, 0
    with Typist(MODEL, languages) as typist, tempfile.TemporaryDirectory() as folder:
        memories = [Path(folder, "client.catmem")] * memory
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
                characters += len(reference)
                for every_key in keys:
                    typed = typist.patient(source, reference, Display.COLOURS, every_key=every_key)
                    keys[every_key] += typed.keys
            if learning:
                typist.confirm(source, reference)
    print(
        f"{name}, {len(pairs[::every])} lines, learning {'on' if learning else 'off'}: "
        f"{keys[False] / characters:.3f} with Tab alone, fewest {keys[True] / characters:.3f}"
    )


TEXTS = {
    "news": lambda: measure("newstest2017", slice(None), 40, learning=False),
    "news-learning": lambda: measure("newstest2017", slice(TUNING_LINES, 600), 4, learning=True),
    "maritime": lambda: measure(
        "maritime-ohs", slice(TUNING_LINES, None), 12, learning=True, memory=True
    ),
}

if __name__ == "__main__":
    for text in sys.argv[1:] or TEXTS:
        TEXTS[text]()
