"""From a text and its reference translation to labels, and from those to an estimator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from catdesk.errors import CatdeskError
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.fitting import fit_tokens, fit_words
from catdesk.predict.confidence.labelling import labelled_words
from catdesk.predict.confidence.regression import Weights
from catdesk.predict.confidence.samples import TokenSample, WordSample
from catdesk.predict.engine import Engine
from catdesk.predict.forcing import force
from catdesk.predict.jobs import finished
from catdesk.progress import Progress, reported

Pair = tuple[str, str]
Stages = Callable[[str], Progress]
"""Gives the progress callback for each stage of the work, by its title."""

MAX_LINES = 10_000
"""The features of each line take about 100 kB, and more lines gain nothing."""


@dataclass(frozen=True, slots=True)
class ParallelCorpus:
    """Sources and their references, line by line."""

    name: str
    pairs: Sequence[Pair]

    @staticmethod
    def of(name: str, sources: Sequence[str], references: Sequence[str]) -> "ParallelCorpus":
        """Lines that are empty on either side are left out, and ’ in a reference counts as '."""
        lines = zip(sources, references, strict=True)
        pairs = [(one, other.replace("’", "'")) for one, other in lines if one and other]
        if len(pairs) > MAX_LINES:
            raise CatdeskError(
                f"{name} has {len(pairs):,} lines, and the most is {MAX_LINES:,}. "
                "Use a part of it: 3,000 lines are plenty."
            )
        return ParallelCorpus(name, pairs)

    def thinned(self, most: int) -> Sequence[Pair]:
        """Evenly spaced lines."""
        return self.pairs[:: ceil(len(self.pairs) / most) or 1]


def label_tokens(engine: Engine, corpus: ParallelCorpus, progress: Progress) -> TokenSample:
    """Lines that are too long for the model are left out."""
    samples = []
    for pair in reported(corpus.pairs, progress):
        if evidence := finished(force(engine, *pair)).evidence:
            samples.append(TokenSample.of(evidence))
    if not samples:
        raise CatdeskError(
            f"{corpus.name} has no line with a translation that is short enough for the model. "
            "Put one sentence on each line."
        )
    return TokenSample.joined(samples)


def label_words(
    engine: Engine, pairs: Sequence[Pair], token_weights: Weights | None, progress: Progress
) -> list[WordSample]:
    """One sample for each pair."""
    samples = []
    for pair in reported(pairs, progress):
        samples.append(WordSample.of(finished(labelled_words(engine, *pair)), token_weights))
    return samples


def train(
    engine: Engine, corpus: ParallelCorpus, stages: Stages, word_lines: int
) -> tuple[FittedEstimator, TokenSample]:
    """The estimator, and the labelled tokens that it was fitted on.

    Words are labelled on only `word_lines` lines: that is slower, and they have few weights.
    """
    tokens = label_tokens(engine, corpus, stages(f"Labelling the tokens of {corpus.name}"))
    if tokens.labels.all() or not tokens.labels.any():
        raise CatdeskError(
            f"The model predicts {'every' if tokens.labels.all() else 'no'} token of "
            f"{corpus.name}, so there is nothing to learn from. Use more lines, by a translator."
        )
    weights = finished(fit_tokens(tokens))
    progress = stages(f"Labelling the words of {corpus.name}")
    words = label_words(engine, corpus.thinned(word_lines), weights, progress)
    return finished(fit_words(FittedEstimator(weights), WordSample.joined(words))), tokens


def provenance(engine: Engine, corpus: ParallelCorpus, tokens: TokenSample) -> dict[str, object]:
    """What an estimator's file says of its making."""
    return {
        "model": engine.model.label,
        "revision": engine.revision,
        "trained_on": corpus.name,
        "lines": len(corpus.pairs),
        "tokens": len(tokens.labels),
    }
