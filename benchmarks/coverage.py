"""How often the report's 95% intervals cover the truth, over simulated trials.

python -m benchmarks.coverage grid|harder|power [TRIALS]
"""

import sys
from itertools import product

from benchmarks.simulated_trials import TRUE_RATIOS, World, simulate
from catdesk.study.statistics import power
from catdesk.study.statistics.effects import estimate_effects

TARGET = 0.94
_PAIR = ("post-editing", "unaided")
HARDER = {
    "6 x 6": World(),
    "3 x 3": World(3, 3),
    "12 x 4, gain by text 0.25": World(12, 4, 2, effect_by_text=0.25),
    "6 x 6, dropouts and practice": World(dropout=0.2, learning=0.15),
    "6 x 6, unequal texts": World(unequal=True),
    "6 x 6, heavy tails": World(heavy_tails=True),
    "6 x 6, people and texts differ more": World(translator=0.45, text=0.35),
}


def covers(ratio) -> bool:
    """An interval that could not be given is a miss."""
    return bool(ratio and ratio.log and ratio.low <= TRUE_RATIOS[_PAIR[0]] <= ratio.high)


def grid(trials: int) -> bool:
    print("Translators x texts: coverage over 12 settings (lowest), and over translators alone")
    missed, seed = False, 0
    for translators, texts in product((4, 8, 24), (2, 4, 6, 12)):
        shares, narrow = [], []
        for conditions, by_text, by_translator in product((2, 3), (0, 0.15, 0.25), (0, 0.15)):
            spreads = {"effect_by_text": by_text, "effect_by_translator": by_translator}
            world, seed = World(translators, texts, conditions, **spreads), seed + trials
            ratios = [simulate(world, seed + n)[0].ratio(*_PAIR) for n in range(trials)]
            shares.append(sum(map(covers, ratios)) / trials)
            narrow.append(sum(covers(each.these_texts or each) for each in ratios) / trials)
        mean = sum(shares) / len(shares)
        missed |= mean < TARGET
        line = f"{translators:3} x {texts:<3}{mean:7.1%} ({min(shares):.0%})"
        print(f"{line}{sum(narrow) / len(narrow):8.1%} ({min(narrow):.0%})", flush=True)
    return missed


def harder(trials: int) -> bool:
    print(f"{'Translators x texts':38}{'total':>8}{'typical':>9}")
    missed = False
    for name, world in HARDER.items():
        names = list(TRUE_RATIOS)[: world.conditions]
        found = [
            estimate_effects(names, *simulate(world, n)).between(*_PAIR) for n in range(trials)
        ]
        total = sum(covers(each.total) for each in found) / trials
        typical = sum(covers(each.typical) for each in found) / trials
        missed |= min(total, typical) < TARGET
        print(f"{name:38}{total:8.1%}{typical:9.1%}", flush=True)
    return missed


def detected(trials: int) -> bool:
    """In a world as the designer assumes it, with a true saving of what it says it can detect."""
    print("Translators x texts: the detectable saving, and how often it was detected")
    missed = False
    for translators, texts in ((4, 4), (8, 6), (8, 12), (24, 12)):
        saving = power.detectable_saving(translators, texts, 2, 20)
        world = World(
            *(translators, texts, 2),
            effect_by_translator=power.TRANSLATOR_BY_CONDITION,
            effect_by_text=power.TEXT_BY_CONDITION,
            task=power.TASK,
            residual=0.7,
        )
        truth = {"unaided": 1.0, "post-editing": 1 - saving}
        ratios = [simulate(world, n, truth)[0].ratio(*_PAIR) for n in range(trials)]
        share = sum(each.high < 1 for each in ratios) / trials
        missed |= share < power.POWER - 0.1
        print(f"{translators:3} x {texts:<3}{saving:6.0%}{share:8.1%}", flush=True)
    return missed


if __name__ == "__main__":
    run = {"grid": grid, "harder": harder, "power": detected}[sys.argv[1]]
    sys.exit(run(int(sys.argv[2]) if sys.argv[2:] else 200))
