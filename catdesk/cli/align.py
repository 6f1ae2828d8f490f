"""catdesk align: a document and its translation become entries of a memory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, KEPT_FILE, json_option, languages_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.memory.alignment.documents import add_sure_pairs, align_documents, require_memory
from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.text.languages import LanguagePair


@click.command("align")
@click.argument("source", type=EXISTING_FILE)
@click.argument("target", type=EXISTING_FILE)
@languages_option
@click.option("--into", type=KEPT_FILE, metavar="MEMORY", help="Made if new, else added to.")
@click.option("--client", "name", metavar="NAME", help="Add to this client's memory instead.")
@json_option
def command(
    source: Path,
    target: Path,
    languages: LanguagePair,
    into: Path | None,
    name: str | None,
    as_json: bool,
) -> None:
    """Fill a memory from a document and its translation.

    Doubtful pairs are left out. Correct them in the window, with Memory > Align documents.
    """
    memory_path: Callable[[], Path]
    if into and name is None:
        require_memory(into, languages)
        memory_path = into.absolute
    elif name is not None and not into:
        from catdesk.editing.jobs.clients import client_named

        memory_path = partial(client_named(name).memory, languages)
    else:
        raise click.UsageError("Give either --into or --client.")
    with progress_bar("Aligning") as progress:
        pairs = align_documents(source, target, languages, progress)
    into = memory_path()
    added, skipped = add_sure_pairs(into, pairs, languages, source)
    doubtful = sum(pair.doubtful for pair in pairs)
    unpaired = sum(pair.doubt is Doubt.UNPAIRED for pair in pairs)
    if as_json:
        counts = {"added": added, "skipped": skipped, "doubtful": doubtful, "unpaired": unpaired}
        print_json({**counts, "pairs": list(map(_as_json, pairs))})
        return
    click.echo(f"Pairs added to {into.name}: {added:,}. There already: {skipped:,}.")
    if doubtful or unpaired:
        click.echo(
            f"Left out: doubtful pairs {doubtful:,}, sentences without a partner {unpaired:,}. "
            "To correct and add them, use Memory > Align documents in the window."
        )


def _as_json(pair: AlignedPair) -> dict[str, object]:
    source, target = pair.texts
    return {"source": str(source), "target": str(target), "doubt": pair.doubt}
