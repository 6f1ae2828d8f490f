"""catdesk report: the answer from a trial, a project or another tool's table."""

import re
import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, json_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import header_key
from catdesk.outputs.guard import OutputGuard
from catdesk.study.data import Costs, Price, PriceUnit, Study
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.store import KIND as JUDGEMENTS
from catdesk.study.loading.any_file import load_study
from catdesk.study.loading.columns import MissingColumnsError, guess_columns
from catdesk.study.loading.judged import judged_file, open_eval_set
from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import write_html

# A comma before three digits is a decimal mark only after a zero.
_PRICE = re.compile(
    r"\s*(?:(.*\S)\s*=\s*)?(0,\d+|\d+,(?!\d{3}\b)\d+|\d*\.?\d+)"
    r"\s*/\s*(word|character|char|hour|h)s?\s*",
    re.IGNORECASE,
)


def _mapping(_context: click.Context, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        ours, equals, theirs = (part.strip() for part in pair.partition("="))
        if not (ours and equals):
            raise click.BadParameter(f"write NAME=COLUMN, as in translator=subject, not “{pair}”.")
        mapping[ours] = theirs
    return mapping


def _prices(_context: click.Context, _option: object, typed: tuple[str, ...]) -> tuple[Price, ...]:
    prices = []
    for each in typed:
        if not (found := _PRICE.fullmatch(each)):
            raise click.BadParameter(
                f"write CONDITION=AMOUNT/UNIT, as in post-editing=0.08/word, not “{each}”. The "
                f"units are {', '.join(PriceUnit)}."
            )
        condition, amount, unit = found.groups("")
        named = next(own for own in PriceUnit if own.startswith(unit.lower()))
        prices.append(Price(float(amount.replace(",", ".")), named, condition))
    return tuple(prices)


files_argument = click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=EXISTING_FILE
)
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


def load(paths: Sequence[Path], mapping: dict[str, str]) -> Study | EvalSet:
    """Judgements on a trial or a project stand for that; others have only their own texts."""
    path, *more = map(judged_file, paths)
    if not more and JUDGEMENTS.describes(path):
        return open_eval_set(path)
    try:
        return load_study(path, mapping, *more)
    except MissingColumnsError as error:
        guesses = guess_columns(error.names).items()
        options = (f"{ours}={own}" for ours, own in guesses if header_key(own) != header_key(ours))
        perhaps = " ".join(f"--column {shlex.quote(each)}" for each in options)
        raise CatdeskError(
            f"{error} Or say which is which with --column NAME=COLUMN"
            + (f", perhaps: {perhaps}" if perhaps else ".")
        ) from error


@click.command("report")
@files_argument
@baseline_option
@click.option("--html", type=OUTPUT_FILE, metavar="OUT", help="Write the report as a web page.")
@click.option("--pdf", type=OUTPUT_FILE, metavar="OUT", help="Write the report as a PDF.")
@json_option
@column_option
@click.option(
    "--price",
    "prices",
    multiple=True,
    metavar="[CONDITION=]AMOUNT/UNIT",
    callback=_prices,
    help="What translators are paid by the word, character or hour, as in post-editing=0.08/word.",
)
@click.option("--hourly-rate", type=float, help="What an hour costs, where no price is given.")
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
    paths: tuple[Path, ...],
    baseline: str | None,
    html: Path | None,
    pdf: Path | None,
    as_json: bool,
    mapping: dict[str, str],
    **amounts: Any,
) -> None:
    """Report on a trial, a project, or CSV, TSV or XLSX tables of times.

    A table needs the columns segment, condition, source_words and seconds (or milliseconds, or
    minutes). Without a column translator, it is the work of one, named after the file. It may have
    keystrokes, text, text_type, position, source_characters and left_out.
    """
    # The libraries for statistics and charts take seconds to load, which --help can do without.
    from catdesk.study.judging.report.contribution import as_document, results_of
    from catdesk.study.report import summary
    from catdesk.study.report.building import make_report

    guard.check(html, "report.html")
    guard.check(pdf, "report.pdf")
    subject = load(paths, mapping)
    outputs = [output for output in (html, pdf) if output]
    if isinstance(subject, EvalSet):
        if as_json or not outputs:
            raise CatdeskError(f"{paths[0].name} has judgements but no times. Use --html or --pdf.")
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
    given = {name: value for name, value in amounts.items() if value not in (None, ())}
    if not given:
        return study.costs
    kept = study.costs.prices if study.costs and "hourly_rate" not in given else ()
    given["prices"] = (*kept, *amounts["prices"])
    costs = replace(study.costs or Costs(), **given)
    if not (costs.hourly_rate or costs.prices):
        raise click.UsageError("Costs need --hourly-rate or --price too.")
    return costs
