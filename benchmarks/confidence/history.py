"""What the translator's history adds: python -m benchmarks.confidence.history [tune]

Each text is translated in order from nothing, and each line is scored before it is confirmed.
All estimators are scored on the same tokens and labels, and fitted on the same tuning lines.
"""

import pickle
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from benchmarks.fit_gate import MODEL
from catdesk.editing.model.calibration import MAX_SEGMENTS
from catdesk.files import write_file
from catdesk.formats.lines import read_aligned
from catdesk.predict.adaptation.adapter import Adapter
from catdesk.predict.adaptation.knowledge import Knowledge
from catdesk.predict.confidence import paper
from catdesk.predict.confidence.features import logistic, token_log_odds
from catdesk.predict.confidence.history import CONTEXTS, AcceptanceHistory
from catdesk.predict.confidence.regression import regress
from catdesk.predict.confidence.scores import Scores, best_cut
from catdesk.predict.confidence.training import ParallelCorpus
from catdesk.predict.engine import Engine
from catdesk.predict.forcing import force
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.text.languages import LanguagePair
from tests.shared import DATA

# The files, the target language and the lines. The first 300 of a test set have tuned learning.
TUNING = {
    "maritime-ohs": ("canada-regs/maritime-ohs", "fr", slice(1000, 1300)),
    "phpmyadmin": ("phpmyadmin/phpmyadmin", "de", slice(1000, 1300)),
    "newstest2016": ("wmt/newstest2016.en-de", "de", slice(250)),
}
TEST = {
    "maritime-ohs": ("canada-regs/maritime-ohs", "fr", slice(300, 700)),
    "phpmyadmin": ("phpmyadmin/phpmyadmin", "de", slice(300, 700)),
    "newstest2017": ("wmt/newstest2017.en-de", "de", slice(300, 600)),
}
_BLOCK, _DRAWS = 10, 400
"""Intervals resample runs of so many lines, so many times."""


@dataclass(frozen=True)
class Tokens:
    """A text's tokens. `odds` are catdesk's log odds without the history."""

    lines: np.ndarray
    labels: np.ndarray
    paper: np.ndarray
    odds: np.ndarray
    history: np.ndarray

    @staticmethod
    def joined(parts) -> "Tokens":
        return Tokens(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


def forced_lines(engine: Engine, pairs, learning: bool):
    knowledge = Knowledge()
    engine.steering = adapter = Adapter(engine, knowledge) if learning else None
    for line, pair in enumerate(pairs):
        yield finished(force(engine, *pair))
        if adapter:
            knowledge.teach(line, *pair)
            finished(adapter.catch_up())


def tokens_of(lines, weights, prompt: int) -> Tokens:
    """A source that comes again is left out, since the editor fills it as a repetition."""
    history, done, parts = AcceptanceHistory(prompt), [], []
    for forced in lines:
        source, evidence, places = forced.source, forced.evidence, range(len(forced.evidence))
        if evidence and source.text not in done:
            odds = [token_log_odds(evidence, place, weights) for place in places]
            rows = [history.features(source, evidence, place) for place in places]
            labels = [one.was_predicted for one in evidence]
            columns = [len(done)] * len(odds), labels, paper.paper_features(evidence), odds, rows
            parts.append(Tokens(*map(np.array, columns)))
            done.append(source.text)
            history.add(source.text, source, evidence, list(map(logistic, odds)))
            history.keep(done[-MAX_SEGMENTS:])
    return Tokens.joined(parts)


def labelled(stem: str, language: str, lines: slice, learning: bool, cache: Path | None) -> Tokens:
    path = cache and cache / f"{Path(stem).name}-{lines.stop}-{learning}.pickle"
    if path and path.exists():
        return Tokens(**pickle.loads(path.read_bytes()))
    sides = read_aligned(DATA / f"{stem}.en", DATA / f"{stem}.{language}")
    pairs = ParallelCorpus.of(stem, *(side[lines] for side in sides)).pairs
    engine = Engine(find_model(MODEL), LanguagePair("en", language))
    prompt = len(engine.vocabulary.prompt)
    tokens = tokens_of(forced_lines(engine, pairs, learning), engine.estimator.token, prompt)
    if path:
        write_file(path, pickle.dumps(vars(tokens)))
    return tokens


def tuned(seen: Tokens) -> np.ndarray:
    """The contexts' weights. That of the estimator's own log odds is held at 1."""
    prior, spread = np.zeros(1 + len(CONTEXTS)), np.full(1 + len(CONTEXTS), 0.3)
    prior[0], spread[0] = 1, 1e-6
    rows = np.column_stack([seen.odds, seen.history])
    return finished(regress(rows, seen.labels, prior, spread))[1:]


def f1_mult(guesses: np.ndarray, labels: np.ndarray) -> float:
    return Scores.of(guesses.astype(float), guesses, labels).f1_mult


def compare(seen: Tokens, tests: dict[str, Tokens], weights: np.ndarray) -> None:
    regression = paper.regression(seen.paper, seen.labels, with_current_score=True)
    estimators = {
        "paper": lambda part: regression(part.paper),
        "paper, tuned cut": lambda part: regression(part.paper),
        "no history": lambda part: 1 / (1 + np.exp(-part.odds)),
        "catdesk": lambda part: 1 / (1 + np.exp(-part.odds - part.history @ weights)),
    }
    cuts = {name: best_cut(chances(seen), seen.labels) for name, chances in estimators.items()}
    cuts["paper"] = 0.5
    generator, gains, draws = np.random.default_rng(0), [], []
    for title, part in tests.items():
        guesses = {name: chances(part) >= cuts[name] for name, chances in estimators.items()}
        scores = {name: f1_mult(guessed, part.labels) for name, guessed in guesses.items()}
        row = ", ".join(f"{name} {score:.1f}" for name, score in scores.items())
        print(f"  {title}, {part.lines[-1] + 1} lines, {len(part.labels):,} tokens: {row}")
        gains.append(scores["catdesk"] - scores["paper"])
        blocks = np.split(
            np.arange(len(part.lines)), np.flatnonzero(np.diff(part.lines // _BLOCK)) + 1
        )
        for picked in generator.choice(len(blocks), (_DRAWS, len(blocks))):
            at = np.concatenate([blocks[block] for block in picked])
            ours, theirs = (f1_mult(guesses[n][at], part.labels[at]) for n in ("catdesk", "paper"))
            draws.append(ours - theirs)
    low, high = np.percentile(np.reshape(draws, (len(tests), -1)).mean(0), [2.5, 97.5])
    print(f"  Mean gain {np.mean(gains):+.1f}, 95% interval {low:+.1f} to {high:+.1f} (target: +2)")


@click.command(help=__doc__)
@click.argument("tune", required=False, type=click.Choice(["tune"]))
@click.option("--cache", type=Path, help="Keep the labels here. Empty it when the code changes.")
def main(tune, cache) -> None:
    for learning in (False, True):
        print("Learning", "on" if learning else "off")
        seen = Tokens.joined([labelled(*text, learning, cache) for text in TUNING.values()])
        if tune:
            print(dict(zip(CONTEXTS, tuned(seen).round(2).tolist(), strict=True)))
        else:
            tests = {name: labelled(*text, learning, cache) for name, text in TEST.items()}
            compare(seen, tests, np.array([pair[learning] for pair in CONTEXTS.values()]))


if __name__ == "__main__":
    main()
