"""Simulated trials whose true effects are known. Nobody translated anything here."""

import math
from dataclasses import dataclass

import numpy as np

from catdesk.study.statistics.effects import Observation
from catdesk.study.statistics.totals import TotalTimes, Work

TRUE_RATIOS = {"unaided": 1.0, "post-editing": 0.75, "interactive": 0.9}


@dataclass(frozen=True)
class World:
    """Sizes of the design, and standard deviations of log time."""

    translators: int = 6
    texts: int = 6
    conditions: int = 3
    segments: int = 20
    translator: float = 0.25
    effect_by_translator: float = 0.15
    text: float = 0.2
    effect_by_text: float = 0.15
    task: float = 0.12
    segment: float = 0.3
    residual: float = 0.5
    dropout: float = 0
    """The chance that a translator stops after a random number of tasks."""
    learning: float = 0
    """How much log time falls from the first segment to the last."""
    unequal: bool = False
    """Whether texts have from a quarter of `segments` to twice as many."""
    heavy_tails: bool = False
    """Whether every term is Student's t on five degrees of freedom, scaled, and not normal."""


def simulate(
    world: World, seed: int, ratios: dict[str, float] = TRUE_RATIOS
) -> tuple[TotalTimes, list[Observation]]:
    """A Latin square. Every random term has the same spread under each condition, so the true
    ratio of total times equals the true ratio for a typical segment."""
    random = np.random.default_rng(seed)

    def draw(spread: float, size: int | None = None):
        if world.heavy_tails:
            return spread * random.standard_t(5, size) * math.sqrt(3 / 5)
        return random.normal(0, spread, size)

    names = list(ratios)[: world.conditions]
    texts = []
    for _ in range(world.texts):
        size = round(world.segments * (random.uniform(0.25, 2) if world.unequal else 1))
        words = np.maximum(1, np.rint(random.lognormal(math.log(16), 0.5, size)))
        effort = 0.9 * np.log(words) + draw(world.segment, size) + draw(world.text)
        texts.append((words, effort, draw(world.effect_by_text, len(names))))
    all_segments = sum(len(words) for words, *_ in texts)
    work, observations = [], []
    for person in range(world.translators):
        code, done = f"T{person + 1}", 0
        pace = math.log(5) + draw(world.translator) + draw(world.effect_by_translator, len(names))
        stops = random.random() < world.dropout
        for turn in range(random.integers(1, world.texts) if stops else world.texts):
            text = (turn + person // len(names)) % world.texts
            condition = (text + person) % len(names)
            name, (words, effort, gain) = names[condition], texts[text]
            position = done + np.arange(1, len(words) + 1)
            done += len(words)
            log = pace[condition] + math.log(ratios[name]) + gain[condition] + draw(world.task)
            log += effort - world.learning * position / all_segments
            seconds = np.exp(log + draw(world.residual, len(words)))
            work.append(Work(code, name, words.sum(), seconds.sum(), f"text {text}"))
            observations += [
                Observation(code, name, f"{text}:{index}", f"text {text}", *row)
                for index, row in enumerate(zip(position, words, seconds, strict=True))
            ]
    return TotalTimes(work), observations
