"""How fast operations are counted, and whether blind rating's intervals hold.

python -m benchmarks.judging counting
python -m benchmarks.judging rating [TRIALS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from sacrebleu.metrics.ter import TER
from scipy.optimize import brentq
from scipy.stats import norm

from catdesk.formats.lines import read_lines
from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.rating.panel import DEFAULT_PER_CONDITION, Rating
from catdesk.study.judging.rating.sample import Rater, assign, draw
from catdesk.study.judging.rating.scales import default_scales
from catdesk.study.judging.rating.statistics import Verdict, analyse

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SEGMENTS = 10_000
TARGET_SECONDS = 30
# Lower seeds were used while the degrees of freedom were being worked out.
FIRST_SEED = 10_000


def real_post_edits() -> list[list[str]]:
    """Source, machine translation and post-edit: MLQE-PE's 1,000 English-German lines, repeated."""
    sides = [read_lines(DATA / "pe-mlqe-pe" / f"en-de.dev.{side}") for side in ("src", "mt", "pe")]
    return [side * (SEGMENTS // len(side)) for side in sides]


def heavy_edits() -> list[list[str]]:
    """Different news sentences, with four words in ten replaced, dropped, added or moved."""
    stems = ("newstest2016.en-de", "newstest2017.en-de", "newstest2013.en-fr", "newstest2014.en-fr")
    source, final = (
        [line for stem in stems for line in read_lines(DATA / "wmt" / f"{stem}.{side(stem)}")]
        for side in (lambda _stem: "en", lambda stem: stem[-2:])
    )
    generator, vocabulary = random.Random(1), " ".join(final).split()
    damaged = []
    for line in final[:SEGMENTS]:
        words: list[str] = []
        for word in line.split():
            chance, other = generator.random(), generator.choice(vocabulary)
            if chance < 0.04:
                words.insert(generator.randint(0, len(words)), word)
            elif chance < 0.24:
                words.append(other)
            elif chance < 0.32:
                words += [word, other]
            elif chance >= 0.4:
                words.append(word)
        damaged.append(" ".join(words) or line)
    return [source[:SEGMENTS], damaged, final[:SEGMENTS]]


def counting() -> None:
    for name, sides in (("real post-edits", real_post_edits()), ("heavy edits", heavy_edits())):
        with tempfile.TemporaryDirectory() as folder:
            source, machine, final = (Path(folder, side) for side in ("source", "mt", "pe"))
            for path, lines in zip((source, machine, final), sides, strict=True):
                path.write_text("\n".join(lines), encoding="utf-8")
            arguments = [
                "edits",
                machine,
                final,
                "--source",
                source,
                "--to",
                "de",
                "--each",
                "--json",
            ]
            started = time.perf_counter()
            command = [sys.executable, "-m", "catdesk", *map(str, arguments)]
            counts = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            seconds = time.perf_counter() - started
        started, ter = time.perf_counter(), TER()
        theirs = [ter.sentence_score(a, [b]).score / 100 for a, b in zip(*sides[1:], strict=True)]
        peer = time.perf_counter() - started
        differing = sum(
            abs(min(1, score) - ours["hter"]) > 1e-9
            for score, ours in zip(theirs, counts["each"], strict=True)
        )
        print(
            f"{name}: {counts['segments']:,} segments, HTER {counts['hter']:.3f}, {seconds:.1f} s "
            f"(target {TARGET_SECONDS} s); sacrebleu's TER alone {peer:.1f} s "
            f"({peer / seconds:.1f} times as long), and differs on {differing}"
        )


@dataclass(frozen=True, slots=True)
class Design:
    translators: int
    raters: int
    taste: float
    """The standard deviation, in points, of each translator's and rater's effect by condition."""
    per_condition: int = DEFAULT_PER_CONDITION


_MIDDLE = 3.8
_SPREADS = {"rater": 0.3, "translator": 0.2, "segment": 0.4, "translation": 0.4, "noise": 0.5}


def latent_drop(design: Design, points: float) -> float:
    """The drop before rounding to the scale that lowers the mean score by `points`."""
    spread = (sum(each**2 for each in _SPREADS.values()) + 2 * design.taste**2) ** 0.5

    def mean(middle: float) -> float:
        return 1 + sum(float(norm.sf(step + 0.5, middle, spread)) for step in range(1, 5))

    return float(brentq(lambda drop: mean(_MIDDLE) - mean(_MIDDLE - drop) - points, -1, 2))


def simulated_ratings(design: Design, drop: float, seed: int) -> list[Rating]:
    """Two texts in two conditions, crossed, sampled and assigned as catdesk does it."""
    translations = [
        JudgedText(f"{text}:{row}", f"text {text} line {row}", "", None, f"T{who}", condition)
        for who in range(design.translators)
        for text, condition in enumerate(("unaided", "aided")[:: 1 if who % 2 else -1])
        for row in range(60)
    ]
    items = draw(translations, design.per_condition, seed)
    raters = [Rater(f"R{number}") for number in range(design.raters)]
    generator = random.Random(seed)
    effects: dict[object, float] = defaultdict(partial(generator.gauss, 0, 1))
    ratings = []
    for rater, indices in assign(items, raters, None, seed).items():
        for index in indices:
            item = items[index]
            levels = (rater, item.translator, item.source, item, (rater, item))
            score = _MIDDLE - drop * (item.condition == "aided")
            score += sum(s * effects[at] for s, at in zip(_SPREADS.values(), levels, strict=True))
            score += sum(design.taste * effects[who, item.condition] for who in levels[:2])
            ratings.append(Rating(rater, index, item, "Fidelity", min(5, max(1, round(score)))))
    return ratings


def rating(trials: int) -> None:
    scale = default_scales()[1]
    print(f"{trials} simulated trials each way; target: about 95% cover, 2.5% false no-loss")
    print("translators raters segments taste | cover  false no-loss  true no-loss  half-width")
    for design in (
        Design(4, 3, 0.0),
        Design(6, 3, 0.1),
        Design(12, 2, 0.2),
        Design(12, 3, 0.2),
        Design(12, 5, 0.1, 120),
    ):
        lost, equal = (
            [
                analyse(simulated_ratings(design, drop, seed), [scale], "unaided")[0].conditions[1]
                for seed in range(FIRST_SEED + start, FIRST_SEED + start + trials)
            ]
            for start, drop in ((0, latent_drop(design, scale.margin)), (trials, 0))
        )
        intervals = [
            (each.difference, truth)
            for scores, truth in ((lost, -scale.margin), (equal, 0))
            for each in scores
            if each.difference
        ]
        cover = sum(found.low <= truth <= found.high for found, truth in intervals) / len(intervals)
        false, true = (
            sum(each.verdict(scale.margin) is Verdict.NO_LOSS for each in scores) / trials
            for scores in (lost, equal)
        )
        print(
            f"{design.translators:11} {design.raters:6} {design.per_condition:8} {design.taste:5} |"
            f"{cover:6.1%} {false:14.1%} {true:13.1%}"
            f"{median(found.margin for found, _ in intervals):12.2f}"
            f"  ({2 * trials - len(intervals)} without an interval)",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:2] != ["rating"]:
        counting()
    if sys.argv[1:2] != ["counting"]:
        rating(int(sys.argv[2]) if sys.argv[2:] else 300)
