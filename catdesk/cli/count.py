"""catdesk count: words by match band, for a quote."""

from dataclasses import asdict
from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, guarded, json_option, project_argument
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.aids.counting import BAND_TITLES, BandCounts, word_count, write_word_count
from catdesk.editing.session import open_session
from catdesk.outputs.guard import OutputGuard


@click.command("count")
@project_argument
@click.option("-o", "--output", type=OUTPUT_FILE, help="Also save the count as .xlsx or .csv.")
@json_option
@guarded
def command(guard: OutputGuard, project_path: Path, output: Path | None, as_json: bool) -> None:
    """Count the words by memory match and repetition."""
    with (
        open_session(project_path, writable=False) as session,
        progress_bar("Counting") as progress,
    ):
        project = session.project
        count = word_count(project, session.memories.complete(), project.segments, progress)
        if output:
            with guard:
                write_word_count(guard.draft(output, "word count"), count)
    if as_json:
        documents = [{"name": each.name, **_as_json(each)} for each in count.documents]
        print_json({**_as_json(count.whole), "documents": documents})
        return
    tallies = [*count.documents, count.whole] if len(count.documents) > 1 else count.documents
    click.echo("\n\n".join(map(_as_table, tallies)))


def _as_json(tally: BandCounts) -> dict[str, object]:
    bands = {band.value: asdict(each) for band, each in tally.bands.items()}
    return {**asdict(tally.total), "bands": bands}


def _as_table(tally: BandCounts) -> str:
    rows = [(BAND_TITLES[band], each) for band, each in tally.bands.items()]
    lines = [
        f"{title:<24}{each.segments:>10,}{each.words:>12,}{each.characters:>12,}"
        for title, each in (*rows, ("Total", tally.total))
    ]
    return "\n".join((tally.name, f"{'Segments':>34}{'Words':>12}{'Characters':>12}", *lines))
