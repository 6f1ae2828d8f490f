"""How often output in the right order is refused, and how often a wrong order is caught.

python -m benchmarks.line_order [tune]
"""

import random
import sys
from pathlib import Path

from catdesk.formats.lines import read_lines
from catdesk.study.judging.line_order import first_suspect

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
DRAFTS = DATA / "wmt22-drafts"
TUNED_ON = 1000


def shifted(lines: list[str], chance: random.Random) -> list[str]:
    """A line is lost, and another further down is split in two."""
    lost = chance.randrange(len(lines) - 4)
    rest = lines[:lost] + lines[lost + 1 :]
    at = chance.randrange(lost + 3, len(rest))
    half = len(rest[at]) // 2
    return [*rest[:at], rest[at][:half], rest[at][half:], *rest[at + 1 :]]


def shuffled(lines: list[str], chance: random.Random) -> list[str]:
    return chance.sample(lines, len(lines))


def texts_exchanged(lines: list[str], chance: random.Random) -> list[str]:
    size = len(lines) // 4
    first, second = (size * n for n in sorted(chance.sample(range(4), 2)))
    lines = list(lines)
    a, b = slice(first, first + size), slice(second, second + size)
    lines[a], lines[b] = lines[b], lines[a]
    return lines


def two_swapped(lines: list[str], chance: random.Random) -> list[str]:
    lines, (a, b) = list(lines), chance.sample(range(len(lines)), 2)
    lines[a], lines[b] = lines[b], lines[a]
    return lines


def false_refusals(name: str, sources: list[str], lines: list[str]) -> None:
    cells = []
    for size in (10, 30, 100, 1000):
        starts = range(0, len(lines) - size + 1, size)
        wrong = sum(
            first_suspect(sources[s : s + size], lines[s : s + size]) is not None for s in starts
        )
        cells.append(f"{wrong} of {len(starts)} files of {size}")
    print(f"{name}: refused {', '.join(cells)}", flush=True)


def caught(sources: list[str], lines: list[str], files: int = 40) -> None:
    for damage in (shifted, shuffled, texts_exchanged, two_swapped):
        cells = []
        for size in (10, 30, 100):
            chance, refused, near = random.Random(size), 0, 0
            for _ in range(files):
                start = chance.randrange(len(lines) - size)
                right = lines[start : start + size]
                wrong = damage(right, chance)
                first = next(i for i in range(size) if wrong[i] != right[i])
                if (found := first_suspect(sources[start : start + size], wrong)) is not None:
                    refused += 1
                    near += abs(found - first) <= 1
            cells.append(f"{size} lines {refused}/{files} ({near} within a line)")
        print(f"{damage.__name__}: {', '.join(cells)}", flush=True)


def main() -> None:
    tuning = sys.argv[1:] == ["tune"]
    part = slice(TUNED_ON) if tuning else slice(TUNED_ON, None)
    sources, draft, reference = (
        read_lines(DRAFTS / name)[part] for name in ("source.en", "draft.de", "reference.de")
    )
    false_refusals("WMT22 Online-W", sources, draft)
    false_refusals("WMT22 reference", sources, reference)
    caught(sources, draft)
    if not tuning:
        for stem in ("en-de.dev", "ro-en.dev"):
            sides = (read_lines(DATA / "pe-mlqe-pe" / f"{stem}.{side}") for side in ("src", "mt"))
            false_refusals(f"MLQE-PE {stem}", *sides)
        czech = (read_lines(DATA / "wmt" / f"newstest2017.en-cs.{s}")[:1000] for s in ("en", "cs"))
        false_refusals("WMT17 Czech reference", *czech)


if __name__ == "__main__":
    main()
