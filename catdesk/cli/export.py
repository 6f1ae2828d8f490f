"""catdesk export"""

from dataclasses import asdict
from pathlib import Path

import click

from catdesk.cli.options import FOLDER, guarded, json_option, project_argument
from catdesk.cli.output import counted, print_json, progress_bar
from catdesk.outputs.guard import OutputGuard
from catdesk.project.documents import document_named
from catdesk.project.export import Readiness, export_documents
from catdesk.project.project import Project


@click.command("export")
@project_argument
@click.option("--into", "folder", type=FOLDER, required=True, help="Made if it is not there.")
@click.option("--document", "names", metavar="NAME", multiple=True, help="Only this document.")
@json_option
@guarded
def command(
    guard: OutputGuard, project_path: Path, folder: Path, names: tuple[str, ...], as_json: bool
) -> None:
    """Write the translated documents under their own names."""
    with Project(project_path, writable=False) as project:
        named = [document_named(project, name) for name in names]
        documents = named or list(project.documents.values())
        chosen = {document.id for document in documents}
        readiness = Readiness.of(s for s in project.segments if s.document in chosen)
        if not as_json:
            _warn(readiness)
        with progress_bar("Exporting") as progress:
            paths = export_documents(project, documents, folder, progress, guard)
    if as_json:
        print_json({**asdict(readiness), "files": [str(path) for path in paths]})
    else:
        click.echo("\n".join(f"Wrote {path}" for path in paths))


def _warn(readiness: Readiness) -> None:
    left = " (left in the source language)" if readiness.untranslated else ""
    click.echo(f"{counted(readiness.untranslated, 'untranslated segment')}{left}.")
    if readiness.unconfirmed:
        click.echo(f"{counted(readiness.unconfirmed, 'unconfirmed segment')}.")
    if readiness.wrong_tags:
        click.echo(
            f"{counted(readiness.wrong_tags, 'segment')} with wrong tags (mended on export)."
        )
