"""Labelled tokens and words as rows of features, which take far less room than the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from catdesk.predict.confidence.features import (
    TOKEN_FEATURES,
    WORD_FEATURES,
    token_features,
    word_features,
)
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.history import AcceptanceHistory
from catdesk.predict.confidence.labelling import LabelledWord
from catdesk.predict.confidence.levels import Level
from catdesk.predict.confidence.paper import Feature, paper_features
from catdesk.predict.confidence.regression import Rows, Weights, chances_of
from catdesk.predict.confidence.scores import Chances, Labels
from catdesk.predict.evidence import Evidence


@dataclass(frozen=True, slots=True, eq=False)
class TokenSample:
    """Labelled tokens. `rows` has TOKEN_FEATURES, then the decoder's state."""

    paper: Rows
    rows: Rows
    labels: Labels

    @staticmethod
    def of(sentence: Sequence[Evidence]) -> "TokenSample":
        scalars = [token_features(sentence, index) for index in range(len(sentence))]
        return TokenSample(
            paper_features(sentence),
            np.hstack([scalars, [one.state for one in sentence]], dtype=np.float32),
            np.array([one.was_predicted for one in sentence]),
        )

    @staticmethod
    def joined(samples: Sequence["TokenSample"]) -> "TokenSample":
        columns = zip(*((one.paper, one.rows, one.labels) for one in samples), strict=True)
        return TokenSample(*map(np.concatenate, columns))

    @property
    def accuracy(self) -> float:
        """In percent."""
        return 100 * float(self.labels.mean())

    @property
    def states(self) -> Rows:
        return self.rows[:, len(TOKEN_FEATURES) :]

    def chances(self, weights: Weights | None) -> Chances:
        """Without weights, the model's own probabilities."""
        if weights is None:
            return self.paper[:, Feature.CURRENT_SCORE].astype(np.float64)
        return chances_of(self.rows, weights)


@dataclass(frozen=True, slots=True, eq=False)
class WordSample:
    """Labelled words. `rows` has WORD_FEATURES, which hold for one set of token weights."""

    rows: Rows
    labels: Labels

    @staticmethod
    def of(
        met: Sequence[LabelledWord],
        token_weights: Weights | None,
        history: AcceptanceHistory | None = None,
    ) -> "WordSample":
        rows = np.array([word_features(one.candidate, token_weights, history) for one in met])
        labels = np.array([one.accepted for one in met], dtype=bool)
        return WordSample(rows.reshape(-1, len(WORD_FEATURES)), labels)

    @staticmethod
    def joined(samples: Sequence["WordSample"]) -> "WordSample":
        parts = [(one.rows, one.labels) for one in (WordSample.of([], None), *samples)]
        return WordSample(*map(np.concatenate, zip(*parts, strict=True)))

    def __len__(self) -> int:
        return len(self.labels)

    def column(self, feature: str) -> Chances:
        return self.rows[:, WORD_FEATURES.index(feature)].astype(np.float64)

    def part(self, *, mid_word: bool) -> "WordSample":
        chosen = (self.column("log_typed") > 0) == mid_word
        return WordSample(self.rows[chosen], self.labels[chosen])

    def chances(self, fit: FittedEstimator) -> Chances:
        """What `fit.confidence` gives for each."""
        return np.where(
            self.column("log_typed") > 0,
            chances_of(self.rows, np.array(fit.mid_word)),
            chances_of(self.rows, np.array(fit.word)),
        )

    def by_level(self, fit: FittedEstimator) -> dict[Level, Labels]:
        """The labels of the words at a word boundary, for each level that has any."""
        words = self.part(mid_word=False)
        levels = np.array([Level.of(chance) for chance in words.chances(fit)])
        return {level: words.labels[levels == level] for level in Level if level in levels}
