"""Tables 1 to 3 of Knowles and Koehn (2018) for any model and text, with catdesk's own rows."""

from collections.abc import Mapping
from dataclasses import dataclass

from sacrebleu.metrics.bleu import BLEU

from catdesk.predict.confidence import paper
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.levels import Level
from catdesk.predict.confidence.samples import TokenSample, WordSample
from catdesk.predict.confidence.scores import Scores, auc, best_cut, calibration_error
from catdesk.predict.confidence.training import (
    ParallelCorpus,
    Stages,
    label_tokens,
    label_words,
    train,
)
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.translation.beam import translate
from catdesk.progress import Progress
from catdesk.text.words import counts_characters


@dataclass(frozen=True, slots=True)
class Bleu:
    """A BLEU score, with sacrebleu's signature of its settings."""

    score: float
    signature: str


@dataclass(frozen=True, slots=True)
class WordScores:
    """How well confidences foretell which words are accepted. `acceptance` is in percent."""

    count: int
    acceptance: float
    auc: float
    calibration_error: float
    own_calibration_error: float
    """Of the model's own probabilities."""

    @staticmethod
    def of(sample: WordSample, fit: FittedEstimator) -> "WordScores":
        chances, labels = sample.chances(fit), sample.labels
        return WordScores(
            len(sample),
            100 * float(labels.mean()),
            auc(chances, labels),
            calibration_error(chances, labels),
            calibration_error(sample.column("own_probability"), labels),
        )


@dataclass(frozen=True, slots=True)
class LevelScores:
    """A colour's share of the words at a word boundary, and their acceptance, in percent."""

    share: float
    acceptance: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The test text's figures. The paper gives `heuristics` for the training text."""

    tokens: int
    token_accuracy: float
    bleu: Bleu | None
    heuristics: Mapping[str, Scores]
    estimators: Mapping[str, Scores]
    cuts: Mapping[str, float]
    """The confidence from which a token is guessed OK, where that was chosen in training."""
    words: Mapping[str, WordScores]
    levels: Mapping[Level, LevelScores]


def evaluate(
    engine: Engine,
    training: ParallelCorpus,
    test: ParallelCorpus,
    stages: Stages,
    word_lines: int,
    *,
    with_bleu: bool = True,
) -> Evaluation:
    fit, seen = train(engine, training, stages, word_lines)
    unseen = label_tokens(engine, test, stages(f"Labelling the tokens of {test.name}"))
    progress = stages(f"Labelling the words of {test.name}")
    words = WordSample.joined(label_words(engine, test.thinned(word_lines), fit.token, progress))
    bleu = greedy_bleu(engine, test, stages(f"Translating {test.name}")) if with_bleu else None
    return tabulate(fit, seen, unseen, words, bleu)


def greedy_bleu(engine: Engine, corpus: ParallelCorpus, progress: Progress) -> Bleu:
    """Lines that are too long for the model are left out."""
    read = [(engine.source(text), reference) for text, reference in corpus.pairs]
    sources, references = zip(*(pair for pair in read if pair[0].fits()), strict=True)
    outputs = [found[0] for found in finished(translate(engine, sources, progress, width=1))]
    spaceless = 2 * sum(map(counts_characters, references)) > len(references)
    metric = BLEU(tokenize="char" if spaceless else "13a")
    return Bleu(metric.corpus_score(outputs, [references]).score, str(metric.get_signature()))


def tabulate(
    fit: FittedEstimator,
    seen: TokenSample,
    unseen: TokenSample,
    words: WordSample,
    bleu: Bleu | None,
) -> Evaluation:
    """`fit` was trained on `seen`; `unseen` and `words` are of the test text."""
    estimators = paper.heuristics(unseen.paper, unseen.labels)
    for name, current in (("paper_without_current_score", False), ("paper", True)):
        regression = paper.regression(seen.paper, seen.labels, with_current_score=current)
        chances = regression(unseen.paper)
        estimators[name] = Scores.of(chances, chances > 0.5, unseen.labels)
    cuts = {}
    for name, token in (("tuned_current_score", None), ("catdesk", fit.token)):
        cuts[name], chances = best_cut(seen.chances(token), seen.labels), unseen.chances(token)
        estimators[name] = Scores.of(chances, chances >= cuts[name], unseen.labels)
    parts = {
        "word": words.part(mid_word=False),
        "mid_word": words.part(mid_word=True),
        "all": words,
    }
    return Evaluation(
        len(unseen.labels),
        unseen.accuracy,
        bleu,
        paper.heuristics(seen.paper, seen.labels),
        estimators,
        cuts,
        {name: WordScores.of(part, fit) for name, part in parts.items() if len(part)},
        {
            level: LevelScores(100 * len(labels) / len(parts["word"]), 100 * float(labels.mean()))
            for level, labels in words.by_level(fit).items()
        },
    )
