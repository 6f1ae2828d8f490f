"""catdesk note"""

from dataclasses import replace
from pathlib import Path

import click

from catdesk.cli.options import project_argument
from catdesk.editing.session import open_session
from catdesk.project.events import Cause
from catdesk.text.tagged import Text


@click.command("note")
@project_argument
@click.argument("number", metavar="SEGMENT", type=int)
@click.argument("text")
@click.option("--question", is_flag=True, help="Mark it as a question for the client.")
def command(project_path: Path, number: int, text: str, question: bool) -> None:
    """Set the note of the segment with this id. An empty TEXT removes it."""
    with open_session(project_path) as session:
        project, note = session.project, Text.of(text.strip()).coded
        if not project.has_segment(number):
            raise click.ClickException(
                f"{project_path.name} has no segment {number}. “catdesk segments” lists the ids."
            )
        noted = replace(project.segment(number), note=note, question=question and bool(note))
        project.change(noted, Cause.TYPED)
