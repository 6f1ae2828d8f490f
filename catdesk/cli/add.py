"""catdesk add"""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, project_argument
from catdesk.cli.output import counted, progress_bar
from catdesk.editing.session import open_session
from catdesk.project.documents import Incoming, add_documents


@click.command("add")
@project_argument
@click.argument("paths", metavar="DOCUMENT...", type=EXISTING_FILE, nargs=-1, required=True)
def command(project_path: Path, paths: tuple[Path, ...]) -> None:
    """Add documents to a project."""
    with open_session(project_path) as session, progress_bar("Reading") as progress:
        project = session.project
        documents = [Incoming.from_file(path, project.languages, progress) for path in paths]
        add_documents(project, documents)
    for document in documents:
        click.echo(f"Added {document.name}: {counted(document.segment_count, 'segment')}.")
