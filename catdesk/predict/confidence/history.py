"""How the model's first choices have fared with this translator, in the places like this one."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from operator import mul

from catdesk.predict.evidence import Evidence
from catdesk.predict.tokens.source import Source

# What a place can have in common with an earlier one, and the weight of that without learning and
# with it: learning has already put much of the same history into the model's probabilities.
# `python -m benchmarks.confidence.history tune` prints them.
CONTEXTS = {
    "anywhere": (0.5, 0.52),
    "choice": (0.48, 0.13),
    "last token": (-0.09, 0.1),
    "last token, choice": (-0.06, 0.17),
    "last two tokens, choice": (1.11, 0.11),
    "source token": (-0.01, 0.04),
    "source token, choice": (0.51, 0.19),
    "source token, last token": (0.32, 0.25),
}
_UNSTEERED, _STEERED = zip(*CONTEXTS.values(), strict=True)

Context = tuple[int, ...]
Outcome = tuple[list[Context], float, float]
"""A place's contexts, its label minus its chance, and the variance of that."""


class AcceptanceHistory:
    """For each context, how much more often than estimated the first choice was written.

    It belongs to its engine's thread. `prompt` is the number of tokens before a source's text.
    """

    def __init__(self, prompt: int) -> None:
        self._prompt = prompt
        self._outcomes: dict[Hashable, list[Outcome]] = {}
        self._sums: dict[Context, tuple[float, float, int]] = {}

    def __contains__(self, segment: Hashable) -> bool:
        return segment in self._outcomes

    def add(
        self,
        segment: Hashable,
        source: Source,
        evidence: Sequence[Evidence],
        chances: Sequence[float],
    ) -> None:
        """`evidence` is of the forced pass, and `chances` were estimated without any history."""
        outcomes = [
            (self._contexts(source, evidence, place), one.was_predicted - p, p * (1 - p))
            for place, (one, p) in enumerate(zip(evidence, chances, strict=True))
        ]
        self._count(self._outcomes.pop(segment, []), -1)
        self._outcomes[segment] = outcomes
        self._count(outcomes, 1)

    def keep(self, segments: Sequence[Hashable]) -> None:
        """Forget all others."""
        for segment in self._outcomes.keys() - segments:
            self._count(self._outcomes.pop(segment), -1)

    @contextmanager
    def without(self, segment: Hashable) -> Iterator[None]:
        """So that a segment's own outcomes do not foretell its labels."""
        outcomes = self._outcomes.get(segment, [])
        self._count(outcomes, -1)
        try:
            yield
        finally:
            self._count(outcomes, 1)

    def shift(self, source: Source, evidence: Sequence[Evidence], place: int) -> float:
        """What to add to the log odds of the first choice in that place."""
        weights = _STEERED if len(evidence[place].steering) else _UNSTEERED
        return float(sum(map(mul, weights, self.features(source, evidence, place))))

    def features(self, source: Source, evidence: Sequence[Evidence], place: int) -> list[float]:
        """For each context, a Newton step from 0 towards the log odds that its places lacked."""
        sums = (self._sums.get(one, (0, 0, 0)) for one in self._contexts(source, evidence, place))
        return [residual / (variance + 1) for residual, variance, _ in sums]

    def _contexts(self, source: Source, evidence: Sequence[Evidence], place: int) -> list[Context]:
        """In the order of CONTEXTS. The source token is the one that is attended to most."""
        choice, attention = evidence[place].best, evidence[place].attention[self._prompt : -1]
        aligned = source.tokens[self._prompt + int(attention.argmax())] if len(attention) else -1
        last, second = (evidence[at].token if at >= 0 else -1 for at in (place - 1, place - 2))
        return [
            (0,),
            (1, choice),
            (2, last),
            (3, last, choice),
            (4, second, last, choice),
            (5, aligned),
            (6, aligned, choice),
            (7, aligned, last),
        ]

    def _count(self, outcomes: Sequence[Outcome], sign: int) -> None:
        for contexts, residual, variance in outcomes:
            for context in contexts:
                residuals, variances, count = self._sums.pop(context, (0, 0, 0))
                if count := count + sign:
                    sums = residuals + sign * residual, variances + sign * variance, count
                    self._sums[context] = sums
