"""catdesk new"""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_PATH, OUTPUT_FILE, guarded, language_options
from catdesk.cli.output import counted, progress_bar
from catdesk.editing.jobs.clients import client_for, find_client
from catdesk.editing.jobs.taking import create_job
from catdesk.outputs.guard import OutputGuard
from catdesk.project.jobs.reading import read_job, stated_languages
from catdesk.text.languages import LanguagePair


@click.command("new")
@click.argument("project_path", metavar="PROJECT", type=OUTPUT_FILE)
@click.argument("paths", metavar="DOCUMENT...", type=EXISTING_PATH, nargs=-1, required=True)
@language_options
@click.option(
    "--client", "name", metavar="NAME", help="Whose job it is. A new name makes a client."
)
@guarded
def command(
    guard: OutputGuard,
    project_path: Path,
    paths: tuple[Path, ...],
    source_language: str | None,
    target_language: str | None,
    name: str | None,
) -> None:
    """Make a project from documents, folders or a Trados package.

    Bilingual files, packages and OmegaT projects name their own languages.
    """
    if not (source_language and target_language):
        stated = stated_languages(paths)
        if stated.targets[1:] and not target_language:
            from catdesk.formats.trados_package import choice_of

            raise click.ClickException(
                f"{paths[0].name} has several target languages, so give --to. "
                + choice_of(list(stated.targets))
            )
        source_language = source_language or stated.source
        target_language = target_language or stated.target
    if known := name and find_client(name):
        source_language = source_language or known.source
        target_language = target_language or known.target
    if not (source_language and target_language):
        missing = {"--from": source_language, "--to": target_language}
        options = " and ".join(option for option, code in missing.items() if not code)
        raise click.ClickException(
            f"{paths[0].name} does not name its languages. Give {options}, as in --from en --to de."
        )
    languages = LanguagePair(source_language, target_language)
    with progress_bar("Reading") as progress:
        job = read_job(paths, languages, progress)
        with guard, client_for(name, job.languages) as client:
            remarks = create_job(guard.make_way(project_path), job, client, progress)
    click.echo(f"Made {project_path}: {counted(job.segment_count, 'segment')}, {job.languages}.")
    if client:
        click.echo(f"It is a job for {'' if known else 'the new client '}{client.name}.")
    for remark in remarks:
        click.echo(remark)
