"""Attention checks: a damaged copy of a translation must score below the translation itself."""

import random
from collections.abc import Sequence

from catdesk.study.judging.corpus import JudgedText
from catdesk.text.words import accept_steps, has_words

LEAST_CHECKS = 3
"""With fewer, nobody fails: one slip would be enough."""
_LEAST_WORDS = 4


def usual_checks(items: int) -> int:
    """One for every ten translations, from 4 to 12."""
    return min(max(round(items / 10), 4), 12)


def is_attentive(passed: int, checks: int) -> bool:
    return checks < LEAST_CHECKS or 3 * passed >= 2 * checks


def damaged(item: JudgedText, others: Sequence[JudgedText], chance: random.Random) -> str | None:
    """The translation with a third of its words, in a row, exchanged for stray ones.

    These come from the same translator, whose withdrawal erases the copy too. None if the text is
    too short, or there are no other words.
    """
    steps = accept_steps(item.text)
    places = [place for place, step in enumerate(steps) if has_words(step)]
    own = {step.strip().casefold() for step in steps}
    kin = [each for each in others if each.translator == item.translator]
    stray = [
        word
        for each in chance.sample(kin, min(len(kin), 20))
        for step in accept_steps(each.text)
        if has_words(word := step.strip()) and word.casefold() not in own
    ]
    if len(places) < _LEAST_WORDS or not stray:
        return None
    size = max(2, round(len(places) / 3))
    # The first word stays, since a small letter there would give the copy away unread.
    start = chance.randint(1, len(places) - size)
    for place in places[start : start + size]:
        steps[place] = steps[place].removesuffix(steps[place].strip()) + chance.choice(stray)
    return "".join(steps)
