"""How many aligned pairs are right, and how long aligning takes.

Two line-aligned files are damaged independently: a tenth of each one's lines are dropped, or
merged with the next. docs/benchmarks/alignment.md has the method and the figures.
"""

import argparse
import lzma
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from babel.messages.mofile import read_mo
from lxml import etree

from catdesk.memory.alignment.aligner import align
from catdesk.memory.alignment.pairs import AlignedPair
from catdesk.memory.alignment.sentences import read_sentences

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
TEXTS = {
    "maritime": ("canada-regs/maritime-ohs", "fr"),
    "manual": ("phpmyadmin/phpmyadmin", "de"),
    "news": ("wmt/newstest2016.en-cs", "cs"),
    "regulations": ("canada-regs/other-regulations.tmx.xz", "fr"),
    # Scripts without spaces: the messages of programs that Debian installs.
    "chinese": ("/usr/share/locale/zh_CN/LC_MESSAGES/coreutils.mo", "zh"),
    "japanese": ("/usr/share/locale/ja/LC_MESSAGES/coreutils.mo", "ja"),
    "thai": ("/usr/share/locale/th/LC_MESSAGES/dpkg.mo", "th"),
}


def lines_of(name: str, count: int) -> tuple[list[str], list[str]]:
    stem, language = TEXTS[name]
    if stem.endswith(".mo"):
        with Path(stem).open("rb") as compiled:
            messages = [each for each in read_mo(compiled) if each.id and not each.pluralizable]
        random.Random(0).shuffle(messages)  # They are sorted, which puts the most alike together.
        texts = [" ".join(text.split()) for each in messages for text in (each.id, each.string)]
        return texts[: 2 * count : 2], texts[1 : 2 * count : 2]
    if not stem.endswith(".xz"):
        paths = (DATA / f"{stem}.{each}" for each in ("en", language))
        source, target = (path.read_text("utf-8").rstrip("\n").split("\n") for path in paths)
        return source[:count], target[:count]
    segments: list[str] = []
    with lzma.open(DATA / stem) as file:
        for _, segment in etree.iterparse(file, tag="seg"):
            segments.append(segment.text or "")
            if len(segments) == 2 * count:
                break
    return segments[::2], segments[1::2]


def damaged(lines: list[str], share: float, chance: random.Random) -> tuple[bytes, list[int]]:
    """The document, and for each of its letters and digits the line that it comes from."""
    parts, owners = [], []
    for number, line in enumerate(lines):
        draw = chance.random()
        if draw >= share / 2:
            parts += [line, " " if draw < share else "\n\n"]
            owners += [number] * sum(map(str.isalnum, line))
    return "".join(parts).encode(), owners


def lines_in(pairs: list[AlignedPair], side: str, owners: list[int]) -> list[set[int]]:
    """The lines that each pair's side draws on. The reader leaves out list marks."""
    found, position = [], 0
    for pair in pairs:
        size = sum(sum(map(str.isalnum, each.text.plain)) for each in getattr(pair, side))
        found.append(set(owners[position : position + size]))
        position += size
    return found


def measure(name: str, count: int, share: float, seed: int) -> Counter[str]:
    chance = random.Random(seed)
    documents, owners = [], []
    for lines, language in zip(lines_of(name, count), ("en", TEXTS[name][1]), strict=True):
        data, own = damaged(lines, share, chance)
        documents.append(sentences := read_sentences("text.txt", data, language))
        letters = iter(zip(filter(str.isalnum, data.decode()), own, strict=True))
        kept = filter(str.isalnum, "".join(each.text.plain for each in sentences))
        owners.append([next(n for letter, n in letters if letter == each) for each in kept])
    pairs = align(*documents)
    sides = lines_in(pairs, "source", owners[0]), lines_in(pairs, "target", owners[1])
    both = set(owners[0]) & set(owners[1])
    tally = Counter(lines=len(both))
    for kind in ("all", "sure"):
        missed = set()
        for pair, source, target in zip(pairs, *sides, strict=True):
            counted = bool(source and target) and (kind == "all" or pair.doubt is None)
            tally[kind] += counted
            tally[f"{kind} right"] += counted and source == target
            if not (counted and source == target):
                missed |= source | target
        tally[f"{kind} found"] = len(both - missed)
    return tally


def time_command(count: int) -> None:
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("en.txt", "fr.txt", "new.catmem")]
        for path, lines in zip(paths, lines_of("regulations", count), strict=False):
            path.write_bytes(damaged(lines, 0.1, chance)[0])
        sentences = len(read_sentences("en.txt", paths[0].read_bytes(), "en"))
        command = [sys.executable, "-m", "catdesk", "align", *paths[:2], "--into", paths[2]]
        start = time.perf_counter()
        subprocess.run([*command, "--from", "en", "--to", "fr"], check=True, capture_output=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{sentences:,} sentences: {seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, "
        f"{used.ru_maxrss / 1024:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*", help=f"Any of {', '.join(TEXTS)}.")
    parser.add_argument("--lines", type=int, default=1500)
    parser.add_argument("--damage", type=float, default=0.1)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--time", type=int, metavar="LINES", help="Time the whole command.")
    options = parser.parse_args()
    if options.time:
        time_command(options.time)
        return
    for name in options.texts or ["maritime"]:
        runs = (measure(name, options.lines, options.damage, n) for n in range(options.seeds))
        tally = sum(runs, Counter[str]())
        for kind in ("sure", "all"):
            print(
                f"{name}, {kind}: {tally[kind]:,} pairs, "
                f"precision {tally[f'{kind} right'] / tally[kind]:.1%}, "
                f"recall {tally[f'{kind} found'] / tally['lines']:.1%}"
            )


if __name__ == "__main__":
    main()
