"""catdesk suggest"""

from pathlib import Path

import click

from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import json_option, project_argument
from catdesk.cli.output import print_json
from catdesk.editing.model.suggesting import whole_suggestion
from catdesk.editing.session import open_session
from catdesk.errors import CatdeskError
from catdesk.predict.confidence.levels import Level


@click.command("suggest")
@project_argument
@click.argument("number", metavar="SEGMENT", type=click.IntRange(min=1))
@click.option("--typed", default="", metavar="TEXT", help="The beginning of the target.")
@model_option
@json_option
def command(project_path: Path, number: int, typed: str, model: str | None, as_json: bool) -> None:
    """Print what the editor would suggest for a segment, counted from 1, to the sentence's end."""
    with open_session(project_path, writable=False) as session:
        project = session.project
        if number > len(project.segments):
            raise CatdeskError(
                f"There is no segment {number}: {project_path.name} has {len(project.segments)}."
            )
        name = fetched_model(model or session.policy.aids.model, project.languages).name
        suggestion = whole_suggestion(session, name, project.segments[number - 1], typed)
    if as_json:
        words = [
            {"text": word.text, "confidence": word.confidence, "level": Level.of(word.confidence)}
            for word in suggestion.words
        ]
        print_json({"text": suggestion.text, "words": words})
    else:
        click.echo(suggestion.text)
