"""catdesk questions"""

from dataclasses import asdict
from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, guarded, json_option, project_argument
from catdesk.cli.output import counted, print_json
from catdesk.editing.jobs.questions import questions_in, require_questions, write_questions
from catdesk.outputs.guard import OutputGuard
from catdesk.project.project import Project


@click.command("questions")
@project_argument
@click.option(
    "-o", "--output", type=OUTPUT_FILE, help="Save them for the client, as .xlsx or .csv."
)
@json_option
@guarded
def command(guard: OutputGuard, project_path: Path, output: Path | None, as_json: bool) -> None:
    """List the notes that are marked as questions."""
    with Project(project_path, writable=False) as project:
        questions = require_questions(project) if output else questions_in(project)
    if output:
        with guard:
            write_questions(guard.draft(output, "questions"), questions)
    if as_json:
        print_json([asdict(each) for each in questions])
    elif output:
        click.echo(f"Wrote {counted(len(questions), 'question')} to {output}.")
    else:
        for each in questions:
            click.echo(f"{each.document}\t{each.place}\t{each.source}\t{each.question}")
