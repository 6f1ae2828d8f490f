"""catdesk simulate: how much typing a model saves on a text whose translation is known."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from catdesk.cli.memory import report_damage
from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import EXISTING_FILE, json_option, languages_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.simulation.simulate import SimulatedAids, simulate
from catdesk.editing.simulation.typist import Typist
from catdesk.errors import CatdeskError
from catdesk.formats.lines import read_aligned
from catdesk.memory.exchange import import_memory, is_importable, require_languages
from catdesk.memory.glossary.exchange import load_glossary
from catdesk.memory.memories import Memories
from catdesk.memory.store import Memory
from catdesk.text.languages import LanguagePair

_COUNT = click.IntRange(min=1)
_LABELS = {
    "segments": "Segments",
    "token_accuracy": "Token accuracy, %",
    "word_accuracy": "Word accuracy, %",
    "keys_per_char": "Keys per character",
    "fewest_keys_per_char": "Fewest keys per character",
    "first_word_ms_p50": "First word, median, ms",
    "first_word_ms_p95": "First word, 95th percentile, ms",
    "sentence_ms_p50": "Sentence, median, ms",
    "sentence_ms_p95": "Sentence, 95th percentile, ms",
    "steps_saved": "Steps saved by stopping early, %",
    "accepted_words_shown": "Accepted words still shown, %",
}


@click.command("simulate")
@click.argument("source", type=EXISTING_FILE)
@click.argument("reference", type=EXISTING_FILE)
@languages_option
@model_option
@click.option("--forced-only", is_flag=True, help="Only the two accuracies, which is much faster.")
@click.option("--adapt", is_flag=True, help="Confirm each line after typing it, and learn from it.")
@click.option(
    "--memory",
    "memory_paths",
    type=EXISTING_FILE,
    multiple=True,
    help="Attach a translation memory or a TMX file. It is only read. May be repeated.",
)
@click.option("--glossary", type=EXISTING_FILE, help="Attach a glossary: TBX, CSV, TSV or XLSX.")
@click.option(
    "--draft", type=EXISTING_FILE, help="Follow another system's line-aligned translation."
)
@click.option("--start", type=_COUNT, default=1, metavar="LINE", help="Begin at this line.")
@click.option("--every", type=_COUNT, default=1, metavar="N", help="Take every Nth line.")
@click.option("--limit", type=_COUNT, metavar="N", help="Take at most N lines.")
@json_option
def command(
    source: Path,
    reference: Path,
    languages: LanguagePair,
    model: str | None,
    forced_only: bool,
    adapt: bool,
    memory_paths: tuple[Path, ...],
    glossary: Path | None,
    draft: Path | None,
    start: int,
    every: int,
    limit: int | None,
    as_json: bool,
) -> None:
    """Let a simulated typist produce REFERENCE from SOURCE, two line-aligned files."""
    read = partial(read_aligned, source, languages=(languages.source, languages.target))
    lines = list(zip(*read(reference), strict=True))
    pairs = [(one, other) for one, other in lines[start - 1 :: every] if one and other][:limit]
    if not pairs:
        raise CatdeskError(
            f"None of the chosen lines has text in both files, which have {len(lines)} lines."
        )
    terms = load_glossary(glossary, languages) if glossary else None
    drafts = None
    if draft:
        drafts = dict(list(zip(*read(draft), strict=True))[start - 1 :: every])
    with TemporaryDirectory() as folder:
        files = [
            _memory(path, languages, Path(folder, str(number)))
            for number, path in enumerate(memory_paths)
        ]
        aids = SimulatedAids(adapt, Memories(languages, files) if files else None, terms, drafts)
        name = fetched_model(model, languages).name
        with Typist(name, languages) as typist, progress_bar("Simulating", " lines") as progress:
            simulation = simulate(typist, pairs, progress, forced_only=forced_only, aids=aids)
    figures = simulation.figures()
    if as_json:
        print_json({"model": name, **figures})
    else:
        _print(figures)


def _memory(path: Path, languages: LanguagePair, scratch: Path) -> Memory:
    """A TMX file is imported into a memory at `scratch`."""
    if not is_importable(path):
        memory = Memory(path)
        require_languages(memory, languages)
        return memory
    with progress_bar(f"Reading {path.name}", "B") as progress:
        result = import_memory(scratch, path, languages, progress)
    if not result.imported:
        raise CatdeskError(f"{path.name} has no translations for {languages}. Choose another.")
    report_damage(result)
    return Memory(scratch)


def _print(figures: dict[str, Any]) -> None:
    for key, label in _LABELS.items():
        if figures.get(key) is not None:
            click.echo(f"{label:34}{figures[key]:>8}")
    if "displays" in figures:
        click.echo(f"\n{'Display':16}{'Precision':>11}{'Recall':>11}{'F-measure':>11}{'Keys':>11}")
        for display, values in figures["displays"].items():
            click.echo(f"{display:16}" + "".join(f"{value:>11}" for value in values.values()))
