"""Ranks that claim no more than the differences between pairs show."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from catdesk.study.statistics.estimate import ALPHA, Estimate, holm


@dataclass(frozen=True, slots=True)
class Ranking:
    """Systems or conditions in the order of a score on which higher is better."""

    scores: Mapping[str, float]
    differences: Mapping[tuple[str, str], Estimate]
    """The first less the second, for each pair that has an interval, one way round."""
    new_texts: bool
    """Whether the intervals hold for new texts, and not only for these."""

    @property
    def order(self) -> list[str]:
        return sorted(self.scores, key=lambda name: -self.scores[name])

    @property
    def p_values(self) -> dict[frozenset[str], float]:
        """With Holm's adjustment for all the pairs."""
        adjusted = holm([each.p for each in self.differences.values()])
        return dict(zip(map(frozenset, self.differences), adjusted, strict=True))

    def among(self, names: Collection[str]) -> "Ranking":
        scores = {name: score for name, score in self.scores.items() if name in names}
        pairs = {pair: found for pair, found in self.differences.items() if set(pair) <= set(names)}
        return Ranking(scores, pairs, self.new_texts)

    def difference(self, name: str, other: str) -> Estimate | None:
        if turned := self.differences.get((other, name)):
            return replace(turned, value=-turned.value)
        return self.differences.get((name, other))

    def beats(self, name: str, other: str) -> bool:
        found = self.difference(name, other)
        return bool(found and found.value > 0 and self.p_values[frozenset((name, other))] < ALPHA)

    def ranks(self, name: str) -> tuple[int, int]:
        """The best and the worst place that the data leave open."""
        above = sum(self.beats(other, name) for other in self.scores)
        return 1 + above, len(self.scores) - sum(self.beats(name, other) for other in self.scores)

    def as_json(self) -> dict[str, object]:
        order = self.order
        pairs = ((a, b) for place, a in enumerate(order) for b in order[place + 1 :])
        return {
            "holds_for_new_texts": self.new_texts,
            "ranks": [
                {"name": name, "score": self.scores[name], "best": best, "worst": worst}
                for name, (best, worst) in zip(order, map(self.ranks, order), strict=True)
            ],
            "pairs": [
                {"name": a, "against": b, "difference": found.value}
                | {"low": found.low, "high": found.high, "p": self.p_values[frozenset((a, b))]}
                for a, b in pairs
                if (found := self.difference(a, b))
            ],
        }
