"""chrF (Popović 2015) of each system against a reference, with paired intervals over texts."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sacrebleu.metrics.chrf import CHRF

from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.ranking import Ranking
from catdesk.study.judging.systems import references, system_outputs
from catdesk.study.statistics.estimate import Estimate

_BLOCKS = 20
_LEAST_SEGMENTS = 10


@dataclass(frozen=True, slots=True)
class ChrfResult:
    """The systems' chrF on the segments that all of them and the reference have."""

    ranking: Ranking
    segments: int
    given_reference: bool
    """Otherwise unaided translations served as the reference."""
    signature: str

    def as_json(self) -> dict[str, object]:
        about = {"segments": self.segments, "signature": self.signature}
        return about | self.ranking.as_json()


def chrf_of(eval_set: EvalSet) -> ChrfResult | None:
    """None without a reference, and for one system where nobody gave one: that compares nothing."""
    goals, given = references(eval_set)
    systems = system_outputs(eval_set) if goals else {}
    outputs = {name: {each.source: each.text for each in own} for name, own in systems.items()}
    documents = {t.source: t.document for own in systems.values() for t in own if t.document}
    sources = [source for source in goals if all(source in own for own in outputs.values())]
    if not sources or len(outputs) < (1 if given else 2):
        return None
    names = [documents.get(source, "") for source in sources]
    new_texts = len(set(names)) > 1
    # Without texts, runs of lines are left out together, since neighbours resemble each other.
    blocks = [row * _BLOCKS // len(sources) for row in range(len(sources))]
    _, groups = np.unique(names if new_texts else blocks, return_inverse=True)
    count, metric = int(groups.max()) + 1, CHRF()
    scores, without = {}, {}
    for name, own in outputs.items():
        # sacrebleu's own tests of significance use these two methods in the same way.
        rows = metric._extract_corpus_statistics(
            [own[source] for source in sources], [[goals[source] for source in sources]]
        )
        sums = np.zeros((count, len(rows[0])), dtype=int)
        np.add.at(sums, groups, rows)
        whole = sums.sum(axis=0)
        scores[name], *rest = (
            metric._compute_score_from_stats(each.tolist()).score for each in (whole, *whole - sums)
        )
        without[name] = np.array(rest)
    differences = {
        (a, b): Estimate(
            scores[a] - scores[b],
            math.sqrt((count - 1) * np.var(without[a] - without[b])),
            count - 1,
        )
        for a, b in combinations(scores, 2)
        if len(sources) >= _LEAST_SEGMENTS
    }
    ranking = Ranking(scores, differences, new_texts)
    return ChrfResult(ranking, len(sources), given, str(metric.get_signature()))
