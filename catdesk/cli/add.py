"""catdesk add"""

from collections import Counter
from pathlib import Path

import click

from catdesk.cli.options import EXISTING_PATH, project_argument
from catdesk.cli.output import counted, progress_bar
from catdesk.editing.jobs.taking import add_job, import_materials
from catdesk.editing.session import open_session
from catdesk.project.jobs.reading import read_job


@click.command("add")
@project_argument
@click.argument("paths", metavar="DOCUMENT...", type=EXISTING_PATH, nargs=-1, required=True)
def command(project_path: Path, paths: tuple[Path, ...]) -> None:
    """Add documents, folders or a Trados package to a project."""
    with open_session(project_path) as session, progress_bar("Reading") as progress:
        project = session.project
        job = read_job(paths, project.languages, progress)
        materials = import_materials(project.path, job, progress)
        added = add_job(session, job, materials)
        counts = Counter(segment.document for segment in project.segments)
    for document in added:
        click.echo(f"Added {document.name}: {counted(counts[document.id], 'segment')}.")
    for remark in materials.remarks:
        click.echo(remark)
