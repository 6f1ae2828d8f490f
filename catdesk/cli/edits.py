"""catdesk edits: count the operations that turn machine translation into its post-edit."""

from pathlib import Path

import click

from catdesk.cli.line_order import order_checked
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, json_option, language_options
from catdesk.cli.output import print_json, progress_bar
from catdesk.outputs.guard import OutputGuard
from catdesk.study.judging.corpus import (
    Bitext,
    PostEdit,
    build_corpus,
    count_pairs,
    read_post_edits,
)
from catdesk.study.judging.eval_set import EvalSet, create_standalone
from catdesk.study.judging.operations.alignment import EditType
from catdesk.study.judging.operations.counts import Counts, total
from catdesk.study.judging.operations.marks import DiffRun, marked
from catdesk.study.loading.judged import open_eval_set
from catdesk.text.languages import LanguagePair

# The signs keep the operations apart where there is no colour.
_LOOKS = {
    EditType.MODIFIED: ("~", "yellow"),
    EditType.DELETED: ("-", "red"),
    EditType.DISPLACED: (">", "blue"),
    EditType.INSERTED: ("+", "green"),
}


def load_eval_set(path: Path) -> EvalSet:
    with progress_bar("Reading") as progress:
        return open_eval_set(path, progress)


@click.command()
@click.argument("machine", metavar="MT", type=EXISTING_FILE)
@click.argument("post_edit", metavar="[POSTEDIT]", type=EXISTING_FILE, required=False)
@click.option("--source", type=EXISTING_FILE, help="The source, line for line.")
@click.option("--seconds", type=EXISTING_FILE, help="Each line's post-editing time.")
@language_options
@click.option("--each", is_flag=True, help="Also show every segment with its operations.")
@click.option("--html", type=OUTPUT_FILE, help="Write the counts, examples and time plot here.")
@click.option(
    "--save",
    type=OUTPUT_FILE,
    metavar="NAME.judgements",
    help="Keep the lines in a new file, for catdesk errors, compare and rating.",
)
@click.option("--translator", default="", metavar="CODE", help="Who post-edited, for --save.")
@json_option
@order_checked
@guarded
def command(
    guard: OutputGuard,
    machine: Path,
    post_edit: Path | None,
    source: Path | None,
    seconds: Path | None,
    source_language: str | None,
    target_language: str | None,
    each: bool,
    html: Path | None,
    save: Path | None,
    translator: str,
    as_json: bool,
    trust_order: bool,
) -> None:
    """Count words modified, deleted, displaced and inserted, with HTER.

    MT and POSTEDIT are line-aligned text files. Or give one file alone: a project, a trial or a
    .judgements file.
    """
    if post_edit is None:
        if source or seconds or save or target_language:
            raise click.UsageError("These options go with two files: MT and POSTEDIT.")
        eval_set = load_eval_set(machine)
        eval_set.require_post_edits()
        corpus = eval_set.corpus
    elif target_language is None:
        raise click.UsageError("Give the translations' language with --to, such as --to fr.")
    else:
        lines = read_post_edits(
            machine,
            post_edit,
            LanguagePair(source_language or "", target_language),
            source,
            seconds,
            translator,
            trust_order=trust_order,
        )
        with progress_bar("Aligning") as progress:
            corpus = build_corpus(source_language or "", target_language, lines, progress)
    with progress_bar("Counting") as progress:
        counts = count_pairs(corpus.pairs, progress)
    with guard:
        if html:
            _write_html(guard.draft(html, "operations"), machine.name, corpus, counts)
        if save:
            with create_standalone(
                guard.make_way(save), corpus.source_language, corpus.language, lines
            ):
                pass
    shown = list(zip(corpus.pairs, counts, strict=True)) if each else []
    if as_json:
        details = {"each": [_segment_json(*segment) for segment in shown]} if each else {}
        print_json({**total(counts).as_json(), **details})
        return
    for pair, own in shown:
        before, after = marked(pair.alignment)
        click.echo(f"{pair.number}: {own.operations} operations, HTER {own.hter:.3f}")
        click.echo(f"  {_coloured(before)}\n  {_coloured(after)}\n")
    _print_total(total(counts))


def _coloured(runs: list[DiffRun]) -> str:
    parts = []
    for run in runs:
        looks = [_LOOKS[operation.change] for operation in run.operations]
        signs = "".join(sign for sign, _ in looks)
        parts.append(click.style(f"[{signs}{run.text}]", fg=looks[0][1]) if looks else run.text)
    return "".join(parts)


def _segment_json(pair: PostEdit, counts: Counts) -> dict[str, object]:
    changes = [
        {"change": each.change, "before": each.old, "after": each.new}
        for each in pair.alignment.operations
    ]
    figures = {key: value for key, value in counts.as_json().items() if key != "segments"}
    return {"segment": pair.number, **figures, "changes": changes}


def _print_total(counts: Counts) -> None:
    rate = counts.per_100_source_words
    rows = {
        "Segments": f"{counts.segments:,}",
        **{change.capitalize(): f"{counts.of(change):,}" for change in EditType},
        "Operations": f"{counts.operations:,}",
        "Per 100 source words": "no --source" if rate is None else f"{rate:.1f}",
        "HTER": f"{counts.hter:.4f}",
    }
    for name, value in rows.items():
        click.echo(f"{name:<21}{value:>12}")


def _write_html(path: Path, title: str, corpus: Bitext, counts: list[Counts]) -> None:
    from catdesk.study.judging.report.operations import operations_section
    from catdesk.study.presentation.blocks import Printout
    from catdesk.study.presentation.html import write_html

    write_html(Printout(title, "", (operations_section(corpus, counts),)), path)
