"""catdesk copy"""

from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, guarded, project_argument
from catdesk.cli.output import progress_bar
from catdesk.editing.jobs.copying import copy_job
from catdesk.outputs.guard import OutputGuard
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair, language_code


@click.command("copy")
@project_argument
@click.argument("path", metavar="NEW", type=OUTPUT_FILE)
@click.option("--to", "target", required=True, metavar="LANGUAGE", help="Such as fr.")
@guarded
def command(guard: OutputGuard, project_path: Path, path: Path, target: str) -> None:
    """Copy a job for another target language, with nothing translated."""
    target = language_code(target)
    with (
        Project(project_path, writable=False) as project,
        progress_bar("Reading") as progress,
        guard,
    ):
        copy_job(project, guard.make_way(path), target, progress)
    click.echo(f"Made {path}: {LanguagePair(project.languages.source, target)}.")
