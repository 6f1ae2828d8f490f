"""Keys per character, with Tab alone and with every accept key: python -m benchmarks.keys [PART]"""

import sys
from collections.abc import Iterator
from contextlib import nullcontext

from benchmarks.fit_gate import MODEL, TUNING_LINES, read_text
from benchmarks.guided import client_memory
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist

MARITIME = "maritime-ohs"
"""It is typed with the other regulations as the client's memory."""


def typed_lines(
    name: str, lines: slice, every: int, *, learning: bool = True
) -> Iterator[tuple[Typist, str, str]]:
    """With learning every line is confirmed, although only some are typed."""
    languages, pairs = read_text(name)
    pairs = pairs[lines]
    print(f"{name}, {len(pairs[::every])} lines, learning {'on' if learning else 'off'}")
    memories = client_memory(languages) if name == MARITIME else nullcontext()
    with Typist(MODEL, languages) as typist, memories as memory:
        typist.take_up([source for source, _ in pairs])
        if learning:
            typist.learn([memory.path] if memory else [])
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
    print(f"Keys per character: {tab_alone / characters:.3f}, fewest {fewest / characters:.4f}")


PARTS = {
    "news": lambda: keys(typed_lines("newstest2017", slice(None), 40, learning=False)),
    "news-learning": lambda: keys(typed_lines("newstest2017", slice(TUNING_LINES, 600), 4)),
    "maritime": lambda: keys(typed_lines(MARITIME, slice(TUNING_LINES, None), 12)),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
