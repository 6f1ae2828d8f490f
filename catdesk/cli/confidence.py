"""catdesk confidence: train the estimator behind the colours, and measure it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, json_option, languages_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.formats.lines import read_aligned
from catdesk.outputs.guard import OutputGuard
from catdesk.progress import Progress
from catdesk.text.languages import LanguagePair

if TYPE_CHECKING:
    from catdesk.predict.confidence.evaluation import Evaluation
    from catdesk.predict.confidence.scores import Scores
    from catdesk.predict.confidence.training import ParallelCorpus, Stages
    from catdesk.predict.engine import Engine

_ROWS = {
    "random": "Random",
    "previous_correct": "Previous prediction correct",
    "gold_score": "Previous gold token's score under 0.99",
    "predicted_score": "Previous prediction's score under 0.99",
    "score_difference": "Score difference over 0.99",
    "current_score": "Current score under 0.99",
    "paper_without_current_score": "Regression without the current score",
    "paper": "Regression with the current score (paper)",
    "tuned_current_score": "Current score under {tuned_current_score:g}",
    "catdesk": "catdesk, under {catdesk:g}",
    "word": "At a word boundary",
    "mid_word": "Inside a word",
    "all": "Both",
}
_FILES: dict[str, Any] = {"type": EXISTING_FILE, "nargs": 2, "metavar": "SOURCE REFERENCE"}

_word_lines_option = click.option(
    "--word-lines",
    type=click.IntRange(min=1),
    default=400,
    show_default=True,
    metavar="N",
    help="Label whole words on at most N evenly spaced lines. Tokens use all lines.",
)


@click.group("confidence")
def command() -> None:
    """Train and measure the estimate that a suggested word is accepted."""


@command.command("train")
@click.argument("source", type=EXISTING_FILE)
@click.argument("reference", type=EXISTING_FILE)
@languages_option
@model_option
@_word_lines_option
@click.option("--output", type=OUTPUT_FILE, help="Write it here, and do not put it to use.")
@json_option
@guarded
def train_command(
    guard: OutputGuard,
    source: Path,
    reference: Path,
    languages: LanguagePair,
    model: str | None,
    word_lines: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Train a model's estimator on two line-aligned files. The editor then uses it."""
    corpus = _corpus(source, reference, languages)
    with guard:
        draft = output and guard.draft(output, "estimator")
        from catdesk.predict.confidence.stored import save_fit, trained_path
        from catdesk.predict.confidence.training import provenance, train

        engine = _engine(model, languages)
        with _stages() as stages:
            fit, tokens = train(engine, corpus, stages, word_lines)
        path = output or trained_path(engine.revision, engine.languages)
        about = provenance(engine, corpus, tokens)
        save_fit(draft or path, fit, about)
    if as_json:
        print_json({**about, "words": fit.words, "calibrated": fit.calibrated, "path": str(path)})
        return
    click.echo(f"Trained on {len(tokens.labels):,} tokens and {fit.words:,} words: {path}")
    if not fit.calibrated:
        click.echo("That is too little text for the estimator to count as calibrated.")
    if not output:
        click.echo("The editor uses it from its next start. Delete the file to go back.")


@command.command("evaluate")
@click.option("--train", "training", required=True, help="Line-aligned files to fit on.", **_FILES)
@click.option("--test", required=True, help="Line-aligned files to measure on.", **_FILES)
@languages_option
@model_option
@_word_lines_option
@click.option("--no-bleu", is_flag=True, help="Skip translating the test file.")
@json_option
def evaluate_command(
    training: tuple[Path, Path],
    test: tuple[Path, Path],
    languages: LanguagePair,
    model: str | None,
    word_lines: int,
    no_bleu: bool,
    as_json: bool,
) -> None:
    """Print Tables 1 to 3 of Knowles and Koehn (2018), with catdesk's estimator beside them."""
    corpora = _corpus(*training, languages), _corpus(*test, languages)
    from catdesk.predict.confidence.evaluation import evaluate

    engine = _engine(model, languages)
    with _stages() as stages:
        evaluation = evaluate(engine, *corpora, stages, word_lines, with_bleu=not no_bleu)
    if as_json:
        print_json({"model": engine.model.name, "kernel": engine.kernel, **asdict(evaluation)})
    else:
        print_tables(evaluation)


def print_tables(evaluation: "Evaluation") -> None:
    def scores(title: str, rows: Mapping[str, "Scores"]) -> None:
        columns = {"F1-BAD": ".1f", "F1-mult": ".1f", "AUC": ".3f", "Cal. error": ".3f"}
        named = {_ROWS[name].format(**evaluation.cuts): row for name, row in rows.items()}
        _table(title, columns, ((name, astuple(row)) for name, row in named.items()))

    bleu = evaluation.bleu
    first = [(f"Token accuracy, % of {evaluation.tokens:,}", [evaluation.token_accuracy])]
    first += [("BLEU, greedy", [bleu.score])] if bleu else []
    _table("Table 1: the test text", {"": ".1f"}, first)
    scores("Table 2: heuristics, on the training text", evaluation.heuristics)
    scores("Table 3: the test text", evaluation.estimators)
    _table(
        "Whole words of the test text",
        {"Words": ",", "Accepted %": ".1f", "AUC": ".3f", "Cal. error": ".3f", "Unfitted": ".3f"},
        ((_ROWS[name], astuple(row)) for name, row in evaluation.words.items()),
    )
    _table(
        "Colours, at a word boundary",
        {"Share %": ".1f", "Accepted %": ".1f"},
        ((level.capitalize(), astuple(row)) for level, row in evaluation.levels.items()),
    )
    if bleu:
        click.echo(f"BLEU signature: {bleu.signature}")


def _table(
    title: str, columns: Mapping[str, str], rows: Iterable[tuple[str, Sequence[float]]]
) -> None:
    """`columns` maps each heading to the format of its values."""
    click.echo((f"{title:44}" + "".join(f"{heading:>11}" for heading in columns)).rstrip())
    for name, values in rows:
        cells = map(format, values, columns.values())
        click.echo(f"  {name:42}" + "".join(f"{cell:>11}" for cell in cells))
    click.echo()


def _corpus(source: Path, reference: Path, languages: LanguagePair) -> "ParallelCorpus":
    lines = read_aligned(source, reference, languages=(languages.source, languages.target))
    from catdesk.predict.confidence.training import (
        ParallelCorpus,
    )  # Bad files need not wait for torch.

    return ParallelCorpus.of(source.name, *lines)


def _engine(model: str | None, languages: LanguagePair) -> "Engine":
    from catdesk.predict.models.selfcheck import checked_engine

    return checked_engine(fetched_model(model, languages), languages)


@contextmanager
def _stages() -> Iterator["Stages"]:
    with ExitStack() as bar:

        def stage(title: str) -> Progress:
            bar.close()
            return bar.enter_context(progress_bar(title, " lines"))

        yield stage
