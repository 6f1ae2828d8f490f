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
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import mean, median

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
    """0 for two systems' unedited output."""
    raters: int
    texts: int
    taste: float
    """The standard deviation, in points, of each translator's and rater's effect by condition."""
    by_text: float
    """That of each text's effect by condition."""
    per_condition: int = DEFAULT_PER_CONDITION


DESIGNS = (
    Design(12, 3, 4, 0.1, 0.3),
    Design(0, 3, 6, 0.1, 0.3),
    Design(6, 3, 6, 0.1, 0.15),
    Design(0, 3, 12, 0.2, 0.15),
    Design(12, 5, 12, 0.1, 0.1, 120),
)
_MIDDLE = 3.8
_SPREADS = {"rater": 0.3, "translator": 0.2, "segment": 0.4, "translation": 0.4, "noise": 0.5}


def latent_drop(design: Design, points: float) -> float:
    """The drop before rounding to the scale that lowers the mean score by `points`."""
    variance = sum(each**2 for each in _SPREADS.values()) + design.taste**2 + design.by_text**2
    variance += design.taste**2 if design.translators else -(_SPREADS["translator"] ** 2)

    def expected(middle: float) -> float:
        return 1 + sum(float(norm.sf(step + 0.5, middle, variance**0.5)) for step in range(1, 5))

    return float(brentq(lambda drop: expected(_MIDDLE) - expected(_MIDDLE - drop) - points, -1, 2))


def simulated_ratings(design: Design, drop: float, seed: int) -> list[Rating]:
    """Texts crossed with two conditions, sampled and assigned as catdesk does it."""
    translations = [
        JudgedText(
            f"{text}:{row}",
            f"text {text} line {row}",
            "",
            translator=f"T{who}" if design.translators else "",
            condition=("unaided", "aided")[(who + text) % 2],
        )
        for who in range(design.translators or 2)
        for text in range(design.texts)
        for row in range(20)
    ]
    items = draw(translations, design.per_condition, seed)
    raters = [Rater(f"R{number}") for number in range(design.raters)]
    generator = random.Random(seed)
    effects: dict[object, float] = defaultdict(partial(generator.gauss, 0, 1), {"": 0})
    ratings = []
    for rater, indices in assign(items, raters, None, seed).items():
        for index in indices:
            item = items[index]
            levels = (rater, item.translator, item.source, item, (rater, item))
            score = _MIDDLE - drop * (item.condition == "aided")
            score += sum(s * effects[at] for s, at in zip(_SPREADS.values(), levels, strict=True))
            score += sum(design.taste * effects[who, item.condition] for who in levels[:2] if who)
            score += design.by_text * effects[item.document, item.condition]
            ratings.append(Rating(rater, index, item, "Fidelity", min(5, max(1, round(score)))))
    return ratings


def rating(trials: int) -> None:
    scale = default_scales()[1]
    print(f"{trials} simulated trials each; target: about 95% cover, 2.5% false no-loss")
    print("design | cover, false no-loss, half-width | cover without texts")
    for design in DESIGNS:
        drop, scores, blind = latent_drop(design, scale.margin), [], []
        for seed in range(FIRST_SEED, FIRST_SEED + trials):
            ratings = simulated_ratings(design, drop, seed)
            scores.append(analyse(ratings, [scale], "unaided")[0].conditions[1])
            unnamed = [replace(r, translation=replace(r.translation, segment="")) for r in ratings]
            blind.append(
                scores[-1].these_texts
                or analyse(unnamed, [scale], "unaided")[0].conditions[1].difference
            )
        found = [each.difference for each in scores if each.difference]
        cover, without = (
            mean(each.low <= -scale.margin <= each.high for each in intervals if each)
            for intervals in (found, blind)
        )
        false = mean(each.verdict(scale.margin) is Verdict.NO_LOSS for each in scores)
        print(
            f"{design} | {cover:.1%}, {false:.1%}, {median(each.margin for each in found):.2f} | "
            f"{without:.1%} ({trials - len(found)} without an interval)",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:2] != ["rating"]:
        counting()
    if sys.argv[1:2] != ["counting"]:
        rating(int(sys.argv[2]) if sys.argv[2:] else 200)
