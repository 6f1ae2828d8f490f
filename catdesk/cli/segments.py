"""catdesk segments"""

from pathlib import Path

import click

from catdesk.cli.options import json_option, project_argument
from catdesk.cli.output import print_rows
from catdesk.project.arrangement import removed_targets
from catdesk.project.project import Project
from catdesk.project.segments import Segment


@click.command("segments")
@project_argument
@click.option("--removed", is_flag=True, help="List the targets whose source has gone instead.")
@json_option
def command(project_path: Path, removed: bool, as_json: bool) -> None:
    """List a project's segments. Tags appear as <1>, </1> and <2/>."""
    with Project(project_path, writable=False) as project:
        segments = removed_targets(project) if removed else project.segments
        with project.reading() as db:
            names = dict(db.execute("SELECT id, name FROM documents"))
    rows = (_as_json(segment, names[segment.document]) for segment in segments)
    print_rows(rows, as_json, "{id}\t{status}\t{source}\t{target}".format_map)


def _as_json(segment: Segment, document: str) -> dict[str, object]:
    previous, provenance = segment.previous_source, segment.provenance
    tool = provenance.tool
    return {
        "id": segment.id,
        "document": document,
        "source": str(segment.source),
        "target": str(segment.target),
        "status": segment.status,
        "plain_source": segment.source.plain,
        "plain_target": segment.target.plain,
        "origin": segment.origin,
        "draft": str(provenance.draft) or None,
        "edited": segment.edited,
        "percent": provenance.percent,
        "tool": tool and tool.tool,
        "tool_status": (tool and tool.status) or None,
        "tool_origin": (tool and tool.origin) or None,
        "tags": segment.tag_names if segment.source.has_tags else {},
        "words": segment.words,
        "locked": segment.locked,
        "translatable": segment.translatable,
        "context": segment.paragraph.context,
        "note": segment.note,
        "question": segment.question,
        "previous_source": None if previous is None else str(previous),
    }
