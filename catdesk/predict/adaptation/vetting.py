"""The guard's last resort, for a match that differs from the source in only a few words.

Token by token, a translation can slip past a change, as by leaving it out. So the whole of it must
favour the new source over the old one, by a fair share of what the plain model's translation does.
"""

import numpy as np
from rapidfuzz.distance import Levenshtein

from catdesk.predict.adaptation.entries import DatastoreEntry, words_of
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.translation.guided import greedy

_FEW_WORDS = 3
_CLEAR = 4.0
"""The log ratio from which a translation plainly shows the change."""
_SHARE = 0.3


def misleads(engine: Engine, source: Source, guide: Guide, match: DatastoreEntry) -> Job[bool]:
    """Whether the guide's translation loses a change that the plain model keeps."""
    if not 0 < Levenshtein.distance(match.source_words, words_of(source.text)) <= _FEW_WORDS:
        return False
    old = engine.source(match.pair.source)
    if old.tokens == source.tokens:
        return False
    guided = yield from _log_ratio(engine, source, old, guide)
    if guided >= _CLEAR:
        return False
    plain = yield from _log_ratio(engine, source, old, Guide())
    return plain >= _CLEAR and guided < _SHARE * plain


def _log_ratio(engine: Engine, source: Source, old: Source, guide: Guide) -> Job[float]:
    tokens = (*(yield from greedy(engine, source, guide)), engine.vocabulary.end)
    totals = []
    for each in (source, old):
        yield
        rows = engine.logits(engine.forced(each, tokens[:-1]).output).log_softmax(1).numpy()
        totals.append(float(rows[np.arange(len(tokens)), tokens].sum()))
    return totals[0] - totals[1]
