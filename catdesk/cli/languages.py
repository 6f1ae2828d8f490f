"""catdesk languages"""

from pathlib import Path

import click

from catdesk.cli.options import language_options, project_argument
from catdesk.cli.output import progress_bar
from catdesk.editing.jobs.clients import client_of
from catdesk.editing.jobs.correcting import correct_job, plan_correction
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair


@click.command("languages")
@project_argument
@language_options
def command(project_path: Path, source_language: str | None, target_language: str | None) -> None:
    """Show or correct a project's languages. Its translations stay."""
    with Project(project_path, writable=False) as project, progress_bar("Reading") as progress:
        old = project.languages
        new = LanguagePair(source_language or old.source, target_language or old.target)
        correction = new != old and plan_correction(project, new, client_of(project), progress)
    for path in correct_job(project_path, correction) if correction else ():
        click.echo(f"Detached {path.name}.")
    click.echo(f"{new} ({new.source}, {new.target})")
