"""The versions side by side, on the segments that all of them translated."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.tabulation import ErrorCounts, tabulate
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.outcomes import Outcome
from catdesk.study.judging.versions.outputs import FIRST_VERSION
from catdesk.text.words import count_words

RESAMPLES = 2000
# With fewer, a percentile interval is far narrower than it claims.
MIN_SEGMENTS = 10
BIAS = (
    "The post-edit was made from the first version's output, so it favours that version: "
    "another version's correct but different wording counts against it. Operations per 100 words "
    "and their difference carry this bias in full, and the number of errors fixed is too low for "
    "the same reason. Persisting and new errors do not carry it, but they are too low until the "
    "other wordings have been judged."
)


@dataclass(frozen=True, slots=True)
class Rate:
    """Operations per 100 words, with a 95% interval where there are segments enough."""

    value: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        interval = "" if self.low is None else f" ({self.low:z.1f} to {self.high:z.1f})"
        return f"{self.value:z.1f}{interval}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class VersionFigures:
    """One version's operations and errors."""

    name: str
    operations: int
    rate: Rate
    difference: Rate
    """From the post-edited version."""
    tallies: dict[str, ErrorCounts]
    earlier: Counter[Outcome] = field(default_factory=Counter)
    new: Counter[Outcome] = field(default_factory=Counter)
    overruled: int = 0
    judged_earlier: Counter[Outcome] = field(default_factory=Counter)
    """Those of `earlier` that are an analyst's verdicts; the rest are catdesk's proposals."""
    judged_new: Counter[Outcome] = field(default_factory=Counter)
    judged_tallies: dict[str, ErrorCounts] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SideBySide:
    """All versions' figures on the segments that they share."""

    versions: tuple[VersionFigures, ...]
    """The post-edited version first."""
    segments: int
    words: int
    words_of_source: bool
    """Without a source, the post-edit's words are counted."""


def side_by_side(classifier: Classifier, comparisons: Sequence[Comparison]) -> SideBySide:
    pairs = [
        pair
        for pair in classifier.eval_set.corpus.pairs
        if all(pair.id in each.retranslations for each in comparisons)
    ]
    of_source = any(pair.source_words for pair in pairs)
    words = [p.source_words if of_source else count_words(p.translation.text) for p in pairs]
    operations = [
        [len(pair.alignment.operations) for pair in pairs],
        *([len(c.retranslations[p.id].alignment.operations) for p in pairs] for c in comparisons),
    ]
    rates, differences = paired_bootstrap(operations, words, _clusters(pairs))
    taxonomy = classifier.taxonomy
    labels = [each.label for pair in pairs for each in classifier.of_pair(pair)]
    first = tabulate(labels, taxonomy)
    figures = [VersionFigures(FIRST_VERSION, sum(operations[0]), rates[0], differences[0], first)]
    common = {pair.id for pair in pairs}
    for number, comparison in enumerate(comparisons, 1):
        findings = [each for each in comparison.findings if each.pair.id in common]
        judged = [each for each in findings if each.verdict]
        figures.append(
            VersionFigures(
                comparison.version.name,
                sum(operations[number]),
                rates[number],
                differences[number],
                tabulate((each.label for each in findings if each.is_error), taxonomy),
                Counter(each.outcome for each in findings if each.earlier),
                Counter(each.outcome for each in findings if not each.earlier),
                sum(each.outcome is not each.automatic for each in findings),
                Counter(each.outcome for each in judged if each.earlier),
                Counter(each.outcome for each in judged if not each.earlier),
                tabulate((each.label for each in judged if each.is_error), taxonomy),
            )
        )
    return SideBySide(tuple(figures), len(pairs), sum(words), of_source)


def paired_bootstrap(
    operations: Sequence[Sequence[int]], words: Sequence[int], clusters: Sequence[int]
) -> tuple[list[Rate], list[Rate]]:
    """Each version's rate, and its difference from the first's. All share every resample.

    Post-edits with the same number in `clusters`, from 0 up, are drawn together.
    """
    if not sum(words):
        return [Rate(0.0)] * len(operations), [Rate(0.0)] * len(operations)
    sums = np.array([np.bincount(clusters, weights=row) for row in (*operations, words)])
    size = sums.shape[1]
    whole = 100 * sums[:-1].sum(axis=1) / sums[-1].sum()
    if size < MIN_SEGMENTS:
        return [Rate(float(v)) for v in whole], [Rate(float(v - whole[0])) for v in whole]
    generator = np.random.default_rng(0)
    totals = np.array(  # (resample, version and then words)
        [
            sums @ np.bincount(generator.integers(size, size=size), minlength=size)
            for _ in range(RESAMPLES)
        ]
    )
    drawn = 100 * totals[:, :-1] / np.maximum(totals[:, -1:], 1)
    rates, differences = (
        [
            Rate(float(value), float(low), float(high))
            for value, low, high in zip(
                values, *np.percentile(draws, [2.5, 97.5], axis=0), strict=True
            )
        ]
        for values, draws in ((whole, drawn), (whole - whole[0], drawn - drawn[:, :1]))
    )
    return rates, differences


def _clusters(pairs: Sequence[PostEdit]) -> list[int]:
    """Several translators' post-edits of one segment are not independent of each other."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(pair.translation.segment, len(numbers)) for pair in pairs]
