"""catdesk tables: a study's data for R, Excel and the tools of translation process research."""

from pathlib import Path

import click

from catdesk.cli.options import FOLDER, guarded
from catdesk.cli.output import progress_bar
from catdesk.cli.report import baseline_option, column_option, files_argument, load
from catdesk.outputs.guard import OutputGuard
from catdesk.study.data import Study


@click.command("tables")
@files_argument
@click.argument("folder", type=FOLDER)
@click.option(
    "--format",
    "formats",
    multiple=True,
    type=click.Choice(["csv", "xlsx", "translog"]),
    default=("csv", "xlsx"),
    help="Repeat it for several. Default: csv and xlsx.",
)
@click.option("--publication", is_flag=True, help="Leave out all text, names of texts and dates.")
@baseline_option
@column_option
@guarded
def command(
    guard: OutputGuard,
    paths: tuple[Path, ...],
    folder: Path,
    formats: tuple[str, ...],
    publication: bool,
    baseline: str | None,
    mapping: dict[str, str],
) -> None:
    """Export tidy tables, their dictionary and an R script to a FOLDER of their own.

    FILE is a trial, a project, judgements or tables, as for "catdesk report".
    """
    # The libraries for statistics take seconds to load, which --help can do without.
    from catdesk.study.exports.folder import ExportOptions, export_study, export_tables
    from catdesk.study.judging.report.contribution import results_of

    contents = ExportOptions(
        "csv" in formats, "xlsx" in formats, "translog" in formats, publication
    )
    with progress_bar("Exporting") as progress:
        if isinstance(subject := load(paths, mapping), Study):
            written = export_study(subject, folder, contents, baseline, progress, guard)
        else:
            written = export_tables(results_of(subject, progress).tables, folder, contents, guard)
    click.echo(f"Wrote to {folder}: {', '.join(each.name for each in written)}")
