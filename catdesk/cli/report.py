"""catdesk report: the answer from a trial, a project or another tool's table."""

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from catdesk.cli.options import OUTPUT_FILE, file_argument, guarded, json_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.study.data import Costs, Study
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.store import KIND as JUDGEMENTS
from catdesk.study.loading.any_file import load_study
from catdesk.study.loading.judged import judged_file, open_eval_set
from catdesk.study.loading.table import MissingColumnsError
from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import write_html


def _mapping(_context: click.Context, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        ours, equals, theirs = (part.strip() for part in pair.partition("="))
        if not (ours and equals):
            raise click.BadParameter(f"write NAME=COLUMN, as in translator=subject, not “{pair}”.")
        mapping[ours] = theirs
    return mapping


baseline_option = click.option(
    "--baseline", metavar="CONDITION", help="Compare with this one. Default: the unaided one."
)
column_option = click.option(
    "--column",
    "mapping",
    multiple=True,
    metavar="NAME=COLUMN",
    callback=_mapping,
    help="What a table calls a column, as in translator=subject or milliseconds=time_ms.",
)


def load(path: Path, mapping: dict[str, str]) -> Study | EvalSet:
    """Judgements on a trial or a project stand for that; others have only their own material."""
    if JUDGEMENTS.describes(path := judged_file(path)):
        return open_eval_set(path)
    try:
        return load_study(path, mapping)
    except MissingColumnsError as error:
        raise CatdeskError(f"{error} Or say which is which with --column NAME=COLUMN.") from error


@click.command("report")
@file_argument
@baseline_option
@click.option("--html", type=OUTPUT_FILE, metavar="OUT", help="Write the report as a web page.")
@click.option("--pdf", type=OUTPUT_FILE, metavar="OUT", help="Write the report as a PDF.")
@json_option
@column_option
@click.option("--hourly-rate", type=float, help="What an hour of a translator's time costs.")
@click.option("--currency", help="Of all amounts, such as EUR.")
@click.option("--purchase", type=float, help="The system's price.")
@click.option("--hardware", type=float, help="The cost of hardware for it.")
@click.option("--training", type=float, help="The cost of training people to use it.")
@click.option("--upkeep", "upkeep_per_year", type=float, help="Its upkeep for a year.")
@click.option("--years", type=float, help="Its life, to spread those costs over. Default: 3.")
@click.option("--words-per-year", type=float, help="The volume to be translated.")
@guarded
def command(
    guard: OutputGuard,
    path: Path,
    baseline: str | None,
    html: Path | None,
    pdf: Path | None,
    as_json: bool,
    mapping: dict[str, str],
    **amounts: Any,
) -> None:
    """Report on a trial, a project, or a CSV or XLSX table of times.

    A table needs the columns translator, segment, condition, source_words and seconds (or
    milliseconds, or minutes). It may have keystrokes, text, text_type, position and left_out.
    """
    # The libraries for statistics and charts take seconds to load, which --help can do without.
    from catdesk.study.judging.report.contribution import as_document, results_of
    from catdesk.study.report import summary
    from catdesk.study.report.building import make_report

    guard.check(html, "report.html")
    guard.check(pdf, "report.pdf")
    subject = load(path, mapping)
    outputs = [output for output in (html, pdf) if output]
    if isinstance(subject, EvalSet):
        if as_json or not outputs:
            raise CatdeskError(f"{path.name} has judgements but no times. Use --html or --pdf.")
        _write(guard, as_document(subject, results_of(subject)), html, pdf)
    else:
        with progress_bar("Reading the log") as progress:
            report = make_report(
                replace(subject, costs=_costs(subject, amounts)), baseline, progress
            )
        _write(guard, report.document, html, pdf)
        answer = report.document.sections[0]
        if as_json:
            print_json(summary.as_json(report.analysis, answer))
            return
        for sentence in summary.sentences(answer):
            click.echo(textwrap.fill(sentence, 100) + "\n")
        for line in (*summary.as_lines(report.analysis), *subject.unread):
            click.echo(line)
    for output in outputs:
        click.echo(f"Wrote {output}")


def _write(guard: OutputGuard, document: Printout, html: Path | None, pdf: Path | None) -> None:
    with guard:
        if html:
            write_html(document, guard.draft(html, "report.html"))
        if pdf:
            from catdesk.ui.report.pdf import write_pdf

            write_pdf(document, guard.draft(pdf, "report.pdf"))


def _costs(study: Study, amounts: dict[str, Any]) -> Costs | None:
    """Those that the file keeps, changed by the options."""
    given = {name: value for name, value in amounts.items() if value is not None}
    if study.costs:
        return replace(study.costs, **given)
    if given and "hourly_rate" not in given:
        raise click.UsageError("Costs need --hourly-rate too.")
    return Costs(**given) if given else None
