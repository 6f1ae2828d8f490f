"""Which features earn their place, by cross-validation inside the training set."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from benchmarks.confidence.news import News
from catdesk.predict.confidence.features import TOKEN_FEATURES
from catdesk.predict.confidence.fitting import token_prior
from catdesk.predict.confidence.regression import chances_of, regress
from catdesk.predict.confidence.samples import TokenSample
from catdesk.predict.confidence.scores import Scores, best_cut, log_loss
from catdesk.predict.forcing import Forced, force
from catdesk.predict.jobs import finished
from catdesk.predict.steering import Guide

BLOCKS = 12
"""Runs of lines, dealt to two folds in turn, so that an article is seldom in both."""
KEPT = {
    "previous token": [name for name in TOKEN_FEATURES if "previous" in name],
    "index": ["log_index", "first_token"],
}


class Spy(Guide):
    """A steering that changes nothing, and notes each distribution's runner-up and entropy."""

    def guide(self, source, held_out):
        yield
        return self

    def steer(self, prefixes, decoded, probabilities):
        second = probabilities.topk(2).values[:, 1]
        entropy = torch.special.entr(probabilities.clamp_min(1e-20)).sum(1)
        return probabilities, torch.stack([second, entropy], 1)


def left_out(forced: Forced, texts: Sequence[str]) -> dict[str, list[np.ndarray]]:
    evidence = forced.evidence
    first = np.array([one.best_probability for one in evidence]).clip(1e-4, 1 - 1e-4)
    second, entropy = np.array([one.steering for one in evidence]).T
    odds = np.log(first / (1 - first))
    surprises = np.array([one.was_predicted for one in evidence]) - first
    history = (surprises.cumsum() - surprises) / (np.arange(len(first)) + 5)
    starts = np.array([texts[one.best].startswith(" ") for one in evidence])
    letters = np.array([texts[one.best].strip().isalnum() for one in evidence])
    attention = np.array([one.attention for one in evidence])
    spread = -(attention * np.log(attention + 1e-9)).sum(1)
    covered = ((attention.cumsum(0) - attention) * attention)[:, :-1].sum(1)
    return {
        "margin": [first - second, np.log(np.maximum(second, 1e-4) / first)],
        "entropy": [entropy, np.log(entropy + 1e-3)],
        "history of errors": [history, history * odds],
        "position in the word": [starts, starts * odds, letters, letters * odds],
        "attention": [attention.max(1), spread, attention[:, -1], covered],
    }


def main(news: News) -> None:
    engine, pairs = news.engine, news.training.pairs
    samples, extras = [], defaultdict(list)
    engine.steering = Spy()
    for pair in pairs:
        forced = finished(force(engine, *pair))
        samples.append(TokenSample.of(forced.evidence))
        for name, columns in left_out(forced, engine.vocabulary.texts).items():
            extras[name].append(np.column_stack(columns))
    engine.steering = None
    compare(TokenSample.joined(samples), {k: np.concatenate(v) for k, v in extras.items()})


def compare(sample: TokenSample, extras: dict[str, np.ndarray]) -> None:
    labels, (prior, spread) = sample.labels, token_prior(sample)
    odd = np.arange(len(labels)) * BLOCKS // len(labels) % 2 == 1

    def report(title: str, without: Sequence[int] = (), added: Sequence[np.ndarray] = ()) -> None:
        rows = np.hstack([np.delete(sample.rows, without, 1), *added], dtype=np.float32)
        more = rows.shape[1] + len(without) - len(prior)
        belief = (
            np.append(np.delete(prior, without), np.zeros(more)),
            np.append(np.delete(spread, without), np.full(more, spread[0])),
        )
        chances = np.zeros(len(labels))
        for fold in (odd, ~odd):
            weights = finished(regress(rows[~fold], labels[~fold], *belief))
            chances[fold] = chances_of(rows[fold], weights)
        scores = Scores.of(chances, chances >= best_cut(chances, labels), labels)
        print(f"{title:32}{log_loss(chances, labels):10.4f}{scores.f1_mult:9.2f}", flush=True)

    groups = {name: [*map(TOKEN_FEATURES.index, names)] for name, names in KEPT.items()}
    groups["decoder's state"] = [*range(len(TOKEN_FEATURES), len(prior))]
    print(f"{'Features':32}{'Log loss':>10}{'F1-mult':>9}")
    report("The current score alone", [column for group in groups.values() for column in group])
    report("catdesk")
    for name, columns in groups.items():
        report(f"  without {name}", columns)
    for name, columns in extras.items():
        report(f"  with {name}", added=[columns])
    report("  with all of those", added=[*extras.values()])
