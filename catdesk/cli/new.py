"""catdesk new"""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, language_options
from catdesk.cli.output import counted, progress_bar
from catdesk.editing.jobs.clients import client_for, find_client
from catdesk.editing.jobs.making import create_job
from catdesk.outputs.guard import OutputGuard
from catdesk.project.documents import Incoming, stated_languages
from catdesk.text.languages import LanguagePair


@click.command("new")
@click.argument("project_path", metavar="PROJECT", type=OUTPUT_FILE)
@click.argument("paths", metavar="DOCUMENT...", type=EXISTING_FILE, nargs=-1, required=True)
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
    """Make a project from documents. Bilingual files name their own languages."""
    if not (source_language and target_language):
        source, target = stated_languages(paths)
        source_language, target_language = source_language or source, target_language or target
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
        documents = [Incoming.from_file(path, languages, progress) for path in paths]
    with guard, client_for(name, languages) as client:
        create_job(guard.make_way(project_path), documents, languages, client)
    segments = counted(sum(document.segment_count for document in documents), "segment")
    click.echo(f"Made {project_path}: {segments}, {languages}.")
    if client:
        click.echo(f"It is a job for {'' if known else 'the new client '}{client.name}.")
