"""catdesk update"""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, json_option, project_argument
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.session import open_session
from catdesk.project.comparing import Fate
from catdesk.project.documents import Incoming, document_named
from catdesk.project.project import Project
from catdesk.project.revision import (
    Revision,
    last_updated,
    preview,
    revised_documents,
    undo_update,
    update,
)
from catdesk.project.segments import Document


@click.command("update")
@project_argument
@click.argument("path", metavar="[DOCUMENT]", type=EXISTING_FILE, required=False)
@click.option("--replaces", metavar="NAME", help="The project's document, if named otherwise.")
@click.option("--preview", "--dry-run", "only_preview", is_flag=True, help="Change nothing.")
@click.option("--undo", is_flag=True, help="Go back to the source before the last update.")
@json_option
def command(
    project_path: Path,
    path: Path | None,
    replaces: str | None,
    only_preview: bool,
    undo: bool,
    as_json: bool,
) -> None:
    """Bring in a revised source, and keep the translations."""
    if undo and only_preview:
        raise click.UsageError("--undo cannot be previewed.")
    if undo:
        _undo(project_path, replaces or (path.name if path else None))
        return
    if path is None:
        raise click.UsageError("Name the revised DOCUMENT, or give --undo.")
    with open_session(project_path, writable=not only_preview) as session:
        project = session.project
        document = document_named(project, replaces) if replaces else _revised(project, path)
        with progress_bar("Reading") as progress:
            incoming = Incoming.from_file(path, project.languages, progress)
        revision = preview(project, document, incoming)
        if not only_preview:
            update(project, revision)
    _print(revision, as_json)
    if not (as_json or only_preview):
        click.echo(f"Updated {document.name}. --undo goes back.")


def _undo(project_path: Path, name: str | None) -> None:
    with open_session(project_path) as session:
        project = session.project
        document = document_named(project, name) if name else last_updated(project)
        if document is None:
            raise click.ClickException(f"{project_path.name} has no update to undo.")
        undo_update(project, document)
    click.echo(f"{document.name} is back at the source before its last update.")


def _revised(project: Project, path: Path) -> Document:
    candidates = revised_documents(project, path)
    if len(candidates) != 1:
        names = ", ".join(document.name for document in project.documents.values())
        raise click.ClickException(
            f"Say which document {path.name} replaces, with --replaces and one of: {names}."
        )
    return candidates[0]


def _print(revision: Revision, as_json: bool) -> None:
    changes = [
        {
            "fate": pairing.fate,
            "old": str(pairing.old.source) if pairing.old else None,
            "new": str(pairing.new.source) if pairing.new else None,
        }
        for pairing in revision.pairings
        if pairing.fate is not Fate.UNCHANGED
    ]
    if as_json:
        print_json(
            {fate.value: count for fate, count in revision.counts.items()} | {"changes": changes}
        )
        return
    for change in changes:
        sources = "\n     to  ".join(filter(None, (change["old"], change["new"])))
        click.echo(f"{change['fate']:>7}  {sources}")
    click.echo(", ".join(f"{count} {fate}" for fate, count in revision.counts.items()) + ".")
