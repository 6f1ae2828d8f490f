"""catdesk review"""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, json_option, project_argument
from catdesk.cli.output import counted, print_json
from catdesk.editing.session import open_session
from catdesk.outputs.guard import OutputGuard
from catdesk.project.project import Project
from catdesk.project.review import (
    Correction,
    ReturnedReview,
    accept_corrections,
    read_returned,
    send_for_review,
)


@click.group("review")
def command() -> None:
    """Send a project to a reviewer, and take the changes back."""


@command.command("export")
@project_argument
@click.argument("path", metavar="FILE", type=OUTPUT_FILE)
@guarded
def export(guard: OutputGuard, project_path: Path, path: Path) -> None:
    """Write the project as XLIFF (.xlf) or as a two-column table (.docx)."""
    with Project(project_path, writable=False) as project, guard:
        send_for_review(project, guard.draft(path, "review"))
    click.echo(f"Wrote {path}")


@command.command("import")
@project_argument
@click.argument("path", metavar="FILE", type=EXISTING_FILE)
@click.option("--accept", "accepted", metavar="ID", type=int, multiple=True, help="This change.")
@click.option(
    "--accept-all", is_flag=True, help="Every change, but for segments edited since they were sent."
)
@click.option("--reject", "rejected", metavar="ID", type=int, multiple=True, help="Not this one.")
@json_option
def import_(
    project_path: Path,
    path: Path,
    accepted: tuple[int, ...],
    accept_all: bool,
    rejected: tuple[int, ...],
    as_json: bool,
) -> None:
    """List a reviewer's changes by segment id, and apply those that you accept."""
    with open_session(project_path, writable=bool(accepted or accept_all)) as session:
        project = session.project
        returned = read_returned(project, path)
        by_id = {each.segment.id: each for each in returned.corrections}
        if unknown := sorted({*accepted, *rejected} - set(by_id)):
            raise click.ClickException(f"{path.name} has no change for segment {unknown[0]}.")
        chosen = {
            number
            for number, each in by_id.items()
            if number not in rejected
            and (number in accepted or (accept_all and not each.edited_since))
        }
        accept_corrections(project, (by_id[number] for number in sorted(chosen)))
    if as_json:
        changes = [_as_json(each, number in chosen) for number, each in by_id.items()]
        unplaced = [{"source": str(a), "reviewed": str(b)} for a, b in returned.unplaced]
        print_json({"changes": changes, "unplaced": unplaced})
    else:
        _print(returned, chosen)


def _as_json(correction: Correction, accepted: bool) -> dict[str, object]:
    return {
        "id": correction.segment.id,
        "target": str(correction.segment.target),
        "reviewed": str(correction.target),
        "comment": correction.comment,
        "edited_since": correction.edited_since,
        "accepted": accepted,
    }


def _print(returned: ReturnedReview, chosen: set[int]) -> None:
    for each in returned.corrections:
        since = ", edited since it was sent" if each.edited_since else ""
        click.echo(f"Segment {each.segment.id}{since}\n- {each.segment.target}\n+ {each.target}")
        if each.comment:
            click.echo(f"  Comment: {each.comment}")
    for source, target in returned.unplaced:
        click.echo(f"Its segment is gone or locked\n  {source}\n+ {target}")
    advice = "" if chosen or not returned.corrections else " Use --accept ID or --accept-all."
    click.echo(f"Accepted {len(chosen)} of {counted(len(returned.corrections), 'change')}.{advice}")
