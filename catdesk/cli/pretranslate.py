"""catdesk pretranslate"""

from collections.abc import Iterator
from pathlib import Path

import click

from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import json_option, project_argument
from catdesk.cli.output import counted, print_json, progress_bar
from catdesk.editing.aids.pretranslate import (
    DEFAULT_THRESHOLD,
    Batch,
    fill,
    fillable,
    from_machine,
    from_memory,
    from_source,
)
from catdesk.editing.session import Session, open_session
from catdesk.project.segments import Segment
from catdesk.text.pseudo import pseudo

_WAYS = ("memory", "mt", "source", "pseudo")
"""In the order in which they are tried when several are given."""


@click.command("pretranslate")
@project_argument
@click.option(
    "--with",
    "ways",
    type=click.Choice(_WAYS, case_sensitive=False),
    multiple=True,
    required=True,
    help="Where targets come from. Give memory and mt to take matches first.",
)
@model_option
@click.option(
    "--threshold",
    type=click.IntRange(50, 100),
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="The lowest memory match to take, in percent.",
)
@click.option("--plain", is_flag=True, help="With mt: the bare model, without terms or memories.")
@click.option("--overwrite", is_flag=True, help="Also replace targets; never locked ones.")
@json_option
def command(
    project_path: Path,
    ways: tuple[str, ...],
    model: str | None,
    threshold: int,
    plain: bool,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Fill the empty targets, unconfirmed."""
    with open_session(project_path) as session:
        project = session.project
        left = fillable(project.segments, overwrite=overwrite)
        filled = {way: 0 for way in _WAYS if way in ways}
        for way in filled:
            done: set[int] = set()
            for batch in _batches(session, way, left, model, threshold, plain):
                fill(project, [batch])
                done.update(batch.targets)
            filled[way] = len(done)
            left = [segment for segment in left if segment.id not in done]
        empty = len(fillable(project.segments))
    if as_json:
        print_json({"filled": sum(filled.values()), "with": filled, "empty": empty})
        return
    for way, count in filled.items():
        click.echo(f"Filled {counted(count, 'target')} with {way}.")
    if empty:
        click.echo(f"{counted(empty, 'target')} still empty.")


def _batches(
    session: Session,
    way: str,
    segments: list[Segment],
    model: str | None,
    threshold: int,
    plain: bool,
) -> Iterator[Batch]:
    project = session.project
    if way == "memory":
        with progress_bar("Matching") as progress:
            yield from_memory(project, session.memories.complete(), segments, threshold, progress)
    elif way != "mt":
        yield from_source(segments, pseudo if way == "pseudo" else None)
    elif segments:
        if not plain:
            session.start_learning()
        session.load_model(fetched_model(model, project.languages).name)
        with progress_bar("Translating") as progress:
            aids = None if plain else session.policy.aids
            yield from from_machine(project, session.predictor, segments, progress, aids)
        if not plain:
            session.memories.complete()
