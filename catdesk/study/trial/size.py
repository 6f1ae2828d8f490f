"""How many translators and texts a trial needs for the difference that matters."""

from bisect import bisect_left

from catdesk.study.data import ENOUGH_TEXTS
from catdesk.study.statistics.power import detectable_saving
from catdesk.study.trial.design import MAX_TEXTS, MAX_TRANSLATORS

_LEAST_TRANSLATORS = 3


def enough(
    saving: float, translators: int, texts: int, conditions: int, segments_per_text: float
) -> list[tuple[int, int]]:
    """Balanced numbers of translators and texts that would detect the saving four times in five.

    They are those nearest to the design: with its translators, with its texts, and with the
    fewest of both together. One that another betters on both counts is left out.
    """

    def multiples(least: int, most: int) -> range:
        return range(-(-least // conditions) * conditions, most + 1, conditions)

    def detects(people: int, measured: int) -> bool:
        found = detectable_saving(people, measured, conditions, segments_per_text)
        return found is not None and found <= saving

    counts, sizes = multiples(ENOUGH_TEXTS, MAX_TEXTS), list[tuple[int, int]]()
    for people in multiples(_LEAST_TRANSLATORS, MAX_TRANSLATORS):
        at = bisect_left(counts, True, key=lambda measured: detects(people, measured))
        if counts[at:] and (not sizes or counts[at] < sizes[-1][1]):
            sizes.append((people, counts[at]))
    if not sizes:
        return []
    own_people = [size for size in sizes if size[0] <= max(translators, sizes[0][0])][-1:]
    own_texts = [size for size in sizes if size[1] <= texts][:1]
    return sorted({*own_people, *own_texts, min(sizes, key=sum)})
