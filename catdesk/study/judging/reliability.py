"""How far judges agree beyond chance."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate


def cohens_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """None when chance alone would give full agreement."""
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    by_chance = sum(count * second[value] for value, count in first.items())
    possible = len(pairs) ** 2
    if by_chance == possible:
        return None
    return (len(pairs) * sum(a == b for a, b in pairs) - by_chance) / (possible - by_chance)


def ordinal_alpha(units: Iterable[Sequence[float]]) -> float | None:
    """Krippendorff's alpha for the scores that each unit got from any number of judges.

    None when no unit has two scores, or all scores are the same.
    """
    pairable = [unit for unit in units if len(unit) > 1]
    totals = Counter(score for unit in pairable for score in unit)
    if len(totals) < 2:
        return None
    # The ordinal distance between two scores is the squared difference of their mid-ranks.
    scores = sorted(totals)
    reached = accumulate(totals[score] for score in scores)
    rank = {score: end - totals[score] / 2 for score, end in zip(scores, reached, strict=True)}

    def disagreement(counts: Counter[float]) -> float:
        distances = (
            counts[a] * counts[b] * (rank[a] - rank[b]) ** 2 for a in counts for b in counts
        )
        return sum(distances) / (counts.total() - 1)

    return 1 - sum(disagreement(Counter(unit)) for unit in pairable) / disagreement(totals)
