"""The guard's last resort: a whole guided translation is held against the plain model's.

Token by token, a translation can slip past a change, or wander into another segment's wording and
leave most of its own source out.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from catdesk.predict.adaptation.entries import DatastoreEntry, words_of
from catdesk.predict.completion.tree import PrefixTree
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.predict.translation.guided import greedy

_FEW_WORDS = 3
_CLEAR = 4.0
"""The log ratio from which a translation plainly shows the change."""
_SHARE = 0.3
_USUAL = 0.8, 1.6
"""The lengths, as multiples of the expected one, that are let pass without a plain translation."""
_LIKE = 0.65
"""Of two translations of one source, the shorter has at least this share of the other's length."""
_SLACK = 12
"""Characters that one term can be longer than another."""
_OPENING = 8


class Vetting:
    """The checks on one source's guides. They share translations, so none is decoded twice."""

    def __init__(self, engine: Engine, source: Source) -> None:
        self._engine, self.source = engine, source
        self._plain = Guide()
        self._translations: dict[Guide, Tokens] = {}

    def translation(self, guide: Guide) -> Job[Tokens]:
        if guide not in self._translations:
            self._translations[guide] = yield from greedy(self._engine, self.source, guide)
        return self._translations[guide]

    def misleads(self, guide: Guide, match: DatastoreEntry) -> Job[bool]:
        """Whether the guide's translation loses a change from a match that differs in a few words.
        It must favour the new source over the old, by a fair share of what the plain one does."""
        differing = Levenshtein.distance(match.source_words, words_of(self.source.text))
        if not 0 < differing <= _FEW_WORDS:
            return False
        old = self._engine.source(match.pair.source)
        if old.tokens == self.source.tokens:
            return False
        guided = yield from self._log_ratio(old, guide)
        if guided >= _CLEAR:
            return False
        plain = yield from self._log_ratio(old, self._plain)
        return plain >= _CLEAR and guided < _SHARE * plain

    def strays(self, guided: Tokens, close: Sequence[DatastoreEntry]) -> Job[bool]:
        """Whether a translation leaves out or adds a great deal, unlike the closest match's."""
        vocabulary = self._engine.vocabulary
        length, expected = len(vocabulary.text(guided)), float(len(self.source.text))
        if close:
            expected *= len(close[0].pair.target) / len(close[0].pair.source)
        if _USUAL[0] * expected <= length <= _USUAL[1] * expected:
            return False
        plain = len(vocabulary.text((yield from self.translation(self._plain))))
        shorter, longer = sorted((length, plain))
        strayed = shorter < _LIKE * longer and longer - shorter > _SLACK
        return strayed and abs(plain - expected) < abs(length - expected)

    def opens_with(self, guide: Guide, tokens: Tokens) -> Job[bool]:
        """Whether the guide's first choices begin as these tokens do. It takes one short pass."""
        if not (opening := tokens[:_OPENING]):
            return False
        tree = PrefixTree(self._engine, self.source, guide)
        tree.grow([opening[:-1]])
        yield
        return all(tree.predictions[opening[:at]].best == token for at, token in enumerate(opening))

    def _log_ratio(self, old: Source, guide: Guide) -> Job[float]:
        engine = self._engine
        tokens = (*(yield from self.translation(guide)), engine.vocabulary.end)
        totals = []
        for each in (self.source, old):
            yield
            rows = engine.logits(engine.forced(each, tokens[:-1]).output).log_softmax(1).numpy()
            totals.append(float(rows[np.arange(len(tokens)), tokens].sum()))
        return totals[0] - totals[1]
