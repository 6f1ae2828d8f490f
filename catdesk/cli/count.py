"""catdesk count: words by match band, for a quote."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, guarded, json_option, project_argument
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.aids.counting import BAND_TITLES, BandCounts, word_count, write_word_count
from catdesk.editing.jobs.rates import Rates, word_price
from catdesk.editing.session import open_session
from catdesk.outputs.guard import OutputGuard


@click.command("count")
@project_argument
@click.option("-o", "--output", type=OUTPUT_FILE, help="Also save the count as .xlsx or .csv.")
@click.option("--rate", metavar="PRICE", help="The price of a new word, in place of the client's.")
@json_option
@guarded
def command(
    guard: OutputGuard, project_path: Path, output: Path | None, rate: str | None, as_json: bool
) -> None:
    """Count the words by memory match and repetition, and price them."""
    per_word = word_price(rate or "")
    with (
        open_session(project_path, writable=False) as session,
        progress_bar("Counting") as progress,
    ):
        project = session.project
        count = word_count(project, session.memories.complete(), project.segments, progress)
        if per_word is not None:
            count = replace(count, rates=replace(count.rates, per_word=per_word))
        if output:
            with guard:
                write_word_count(guard.draft(output, "word count"), count)
    if as_json:
        documents = [{"name": each.name, **_as_json(each, count.rates)} for each in count.documents]
        print_json(
            {
                **_as_json(count.whole, count.rates),
                "currency": count.rates.currency or None,
                "documents": documents,
            }
        )
        return
    tallies = [*count.documents, count.whole] if len(count.documents) > 1 else count.documents
    click.echo("\n\n".join(_as_table(tally, count.rates) for tally in tallies))


def _as_json(tally: BandCounts, rates: Rates) -> dict[str, object]:
    price = rates.price(tally.bands)
    return {
        **asdict(tally.total),
        "weighted_words": float(rates.weighted_words(tally.bands)),
        "price": None if price is None else float(price),
        "bands": {band.value: asdict(each) for band, each in tally.bands.items()},
    }


def _as_table(tally: BandCounts, rates: Rates) -> str:
    rows = [
        (BAND_TITLES[band], each, f"{rates.weight(band)}%", rates.weighted_words({band: each}))
        for band, each in tally.bands.items()
    ]
    rows.append(("Total", tally.total, "", rates.weighted_words(tally.bands)))
    lines = [
        tally.name,
        f"{'Segments':>34}{'Words':>12}{'Characters':>12}{'Weight':>8}{'Weighted':>13}",
        *(
            f"{title:<24}{n.segments:>10,}{n.words:>12,}{n.characters:>12,}{weight:>8}{words:>13,.2f}"
            for title, n, weight, words in rows
        ),
    ]
    if (price := rates.price(tally.bands)) is not None:
        lines.append(f"Price at {rates.per_word} a word: {price:,} {rates.currency}".rstrip())
    return "\n".join(lines)
