"""catdesk remove"""

from pathlib import Path

import click

from catdesk.cli.options import project_argument
from catdesk.editing.session import open_session
from catdesk.project.documents import document_named, remove_document
from catdesk.project.privacy import FormerSource, former_sources, purge


@click.command("remove")
@project_argument
@click.argument("name", metavar="DOCUMENT")
@click.option(
    "--purge",
    "purging",
    is_flag=True,
    help="Erase it for good, with its translations and the project's backups.",
)
@click.option(
    "--former",
    is_flag=True,
    help="With --purge: keep the document, and erase its replaced sources and removed namesakes.",
)
def command(project_path: Path, name: str, purging: bool, former: bool) -> None:
    """Remove a document, or purge one that was removed or replaced earlier."""
    if former and not purging:
        raise click.UsageError("--former goes with --purge.")
    name = Path(name).name
    with open_session(project_path) as session:
        project = session.project
        present = next(
            (d for d in project.documents.values() if d.name.casefold() == name.casefold()), None
        )

        def named() -> list[FormerSource]:
            return [
                source
                for source in former_sources(project)
                if source.name.casefold() == name.casefold()
                or (present and source.document == present.id)
            ]

        if not purging or not (former or named()) or (present and not former):
            document = document_named(project, name)
            if len(project.documents) == 1:
                raise click.ClickException(
                    f"{document.name} is the project's only document. Add another first."
                )
            if purging and any(source.whole_document for source in named()):
                raise click.ClickException(
                    f"An earlier {name} was removed, and the project has another. Add --former to "
                    "purge only the earlier; to purge both, first remove this one without --purge."
                )
            remove_document(project, document.id)
        if purging:
            if not (sources := named()):
                raise click.ClickException(f"{project_path.name} holds no former {name}.")
            purge(project, sources)
    if purging:
        click.echo(f"Purged {'the former ' * former}{name} from the project and its backups.")
    else:
        click.echo(f"Removed {name}. It stays in the file until you give --purge.")
