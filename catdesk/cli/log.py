"""catdesk log"""

import json
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import click

from catdesk.cli.options import json_option, project_argument
from catdesk.cli.output import json_text
from catdesk.editing.session import open_session
from catdesk.formats.tables.writing import stream_csv
from catdesk.project.events import read_circumstances
from catdesk.project.privacy import erase_log, set_keystroke_logging
from catdesk.project.project import Project

_KEYS = (
    *("sitting", "sequence", "time_ms", "time", "kind", "segment", "cause", "position"),
    *("removed", "inserted", "removed_text", "text", "data", "settings"),
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@click.command("log")
@project_argument
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option(
    "--keystrokes", type=click.Choice(["on", "off"]), help="Log every edit, or only times."
)
@click.option("--erase", is_flag=True, help="Erase the log for good, with the project's backups.")
def command(
    project_path: Path, as_json: bool, as_csv: bool, keystrokes: str | None, erase: bool
) -> None:
    """Print a project's events, or stop or erase its log."""
    if as_json + as_csv + bool(keystrokes or erase) > 1:
        raise click.UsageError("Give one of --json and --csv, or change the log; not both.")
    with open_session(project_path, writable=bool(keystrokes or erase)) as session:
        project = session.project
        if keystrokes:
            set_keystroke_logging(project, keystrokes == "on")
            click.echo(f"Keystroke logging is {keystrokes}.")
        if erase:
            erase_log(project)
            click.echo("The log is erased.")
        if not (keystrokes or erase):
            _print(_events(project), as_json, as_csv)


def _events(project: Project) -> Iterator[dict[str, Any]]:
    with project.reading() as db:
        settings = read_circumstances(db)
    for event in project.events():
        time = (_EPOCH + timedelta(milliseconds=event.time_ms)).isoformat(timespec="milliseconds")
        derived = {
            "time": time,
            "removed_text": None if event.removed_text is None else str(event.removed_text),
            "text": None if event.text is None else str(event.text),
            "settings": settings.get(event.circumstances or 0, {}),
        }
        yield {key: derived[key] if key in derived else getattr(event, key) for key in _KEYS}


def _print(events: Iterator[dict[str, Any]], as_json: bool, as_csv: bool) -> None:
    """One event at a time, since a log can be larger than memory."""
    if as_json:
        sys.stdout.write("[")
        for index, event in enumerate(events):
            sys.stdout.write(("," if index else "") + "\n" + json_text(event))
        sys.stdout.write("\n]\n")
    elif as_csv:
        cells = (
            [json.dumps(value) if isinstance(value, dict) else value for value in event.values()]
            for event in events
        )
        stream_csv(sys.stdout, _KEYS, cells)
    else:
        for event in events:
            text = json.dumps(event["text"], ensure_ascii=False) if event["text"] else None
            shown = (event["time"], event["segment"], event["kind"], event["cause"], text)
            click.echo("\t".join(str(value or "") for value in shown))
