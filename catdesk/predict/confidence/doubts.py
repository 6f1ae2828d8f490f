"""The doubtful words of a finished machine translation."""

from bisect import bisect_left
from itertools import accumulate, pairwise
from math import prod

from catdesk.predict.confidence.levels import Level
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import WordCandidate
from catdesk.predict.forcing import force
from catdesk.predict.jobs import Job
from catdesk.text.words import accept_steps, word_spans


def doubtful_spans(engine: Engine, text: str, target: str) -> Job[list[tuple[int, int]]]:
    """Where the words of `target` are that would be doubtful if they were suggested."""
    forced = yield from force(engine, text, target)
    if not forced.evidence:
        return []
    spans = forced.source.stand_ins.token_spans(engine.vocabulary.target, target)
    starts = [start for start, _ in spans]
    doubtful = []
    for left, right in pairwise(accumulate(map(len, accept_steps(target)), initial=0)):
        first, last = bisect_left(starts, left), bisect_left(starts, right)
        probability = prod(one.probability for one in forced.evidence[first:last])
        step = target[left:right]
        candidate = WordCandidate(forced.source, step, 0, probability, forced.evidence, first, last)
        if Level.of(engine.estimator.confidence(candidate)) is Level.DOUBTFUL:
            doubtful += [(left + start, left + end) for start, end in word_spans(step)]
    return doubtful
