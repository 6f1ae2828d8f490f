"""Who translates which text, under which condition and when: a seeded Latin square."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from catdesk.stored import stored
from catdesk.study.data import Role
from catdesk.study.trial.conditions import Condition
from catdesk.study.trial.design import Design, TrialText

Item = TypeVar("Item")

_ROLES_IN_ORDER = (Role.WARM_UP, Role.LEARNING, Role.MEASURED)


@stored("number text condition")
@dataclass(frozen=True, slots=True)
class ScheduledTask:
    """A text to be translated under a condition."""

    number: int
    """Its place in the translator's sequence, from 1."""
    text: TrialText
    condition: Condition


Schedule = dict[str, tuple[ScheduledTask, ...]]
"""By translator's code."""


def draw_schedule(design: Design) -> Schedule:
    """Everyone translates every text once, in rounds that have a text for each condition.

    With k conditions, each k translators meet every text under every condition, and have every
    condition at every place in a round.
    """
    conditions = _shuffled(design.conditions, design.seed, "conditions")
    rounds = [each for role in _ROLES_IN_ORDER for each in _rounds(design, role)]
    rows = {
        code: row for row, code in enumerate(_shuffled(design.translators, design.seed, "rows"))
    }
    schedule = {}
    for code in design.translators:
        pairs = [
            (texts[text], conditions[condition])
            for turn, texts in enumerate(rounds)
            for text, condition in _row(len(conditions), rows[code], turn)
            if text in texts
        ]
        schedule[code] = tuple(ScheduledTask(number, *pair) for number, pair in enumerate(pairs, 1))
    return schedule


def _rounds(design: Design, role: Role) -> list[dict[int, TrialText]]:
    """A round's texts are alike in type and length, so that each condition gets its share."""
    size = len(design.conditions)
    texts = [text for text in design.texts if text.role is role]
    texts.sort(key=lambda text: (text.text_type.casefold(), text.words, text.id))
    rounds = [
        dict(enumerate(_shuffled(texts[start : start + size], design.seed, f"{role} {start}")))
        for start in (range(0, len(texts), size) if size else ())
    ]
    return _shuffled(rounds, design.seed, role)


def _row(size: int, row: int, turn: int) -> Iterator[tuple[int, int]]:
    """The text and the condition at each place of a round.

    Conditions follow a Williams square (0, 1, k-1, 2, ...), in which each comes after every other
    equally often; for an odd k that takes a mirrored second square. For an odd k the texts follow
    an orthogonal square. For an even k their order changes only from one square to the next.
    """
    square = row // size
    order = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    if size % 2 and square % 2:
        order.reverse()
    shift = 2 * row + square // 2 if size % 2 else square
    for step in order:
        yield (step + shift + turn) % size, (step + row + turn) % size


def _shuffled(items: Iterable[Item], seed: int, purpose: str) -> list[Item]:
    # Python does not promise that random.shuffle gives the same order in every version.
    def sort_key(entry: tuple[int, Item]) -> bytes:
        return hashlib.sha256(f"{seed} {purpose} {entry[0]}".encode()).digest()

    return [item for _, item in sorted(enumerate(items), key=sort_key)]
