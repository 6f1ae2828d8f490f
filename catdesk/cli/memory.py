"""catdesk memory: translation memories, and the projects that use them."""

from collections.abc import Sequence
from pathlib import Path

import click

from catdesk.cli.attachments import attached_path, print_attachments, use_of
from catdesk.cli.options import (
    EXISTING_FILE,
    KEPT_FILE,
    OUTPUT_FILE,
    guarded,
    json_option,
    language_options,
    languages_option,
    project_argument,
)
from catdesk.cli.output import Row, print_json, print_rows, progress_bar
from catdesk.editing.aids.entries import export_project_tmx
from catdesk.editing.session import open_session
from catdesk.memory.concordance import Side
from catdesk.memory.entry import Entry
from catdesk.memory.exchange import (
    ImportedUnits,
    export_tmx,
    import_memory,
    is_importable,
    languages_stated,
)
from catdesk.memory.matches import Query
from catdesk.memory.memories import HITS_SHOWN, MATCHES_SHOWN, MINIMUM_PERCENT, Memories
from catdesk.memory.store import Memory
from catdesk.outputs.guard import OutputGuard
from catdesk.project.attachments import (
    MEMORIES,
)
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

_DAMAGE_SHOWN = 100
_ENTRY = "entry {id}, {origin}\n  {source}\n  {target}"

memory_argument = click.argument("memory_path", metavar="MEMORY", type=EXISTING_FILE)
entry_argument = click.argument("entry_id", metavar="ID", type=click.IntRange(1, 2**62))


@click.group("memory")
def command() -> None:
    """Make, fill, search and attach translation memories."""


@command.command()
@click.argument("memory_path", metavar="MEMORY", type=OUTPUT_FILE)
@languages_option
@guarded
def new(guard: OutputGuard, memory_path: Path, languages: LanguagePair) -> None:
    """Make an empty memory."""
    with guard:
        Memory.create(guard.make_way(memory_path), languages)


@command.command("import")
@click.argument("memory_path", metavar="MEMORY", type=KEPT_FILE)
@click.argument("file", type=EXISTING_FILE)
@language_options
@json_option
def import_units(
    memory_path: Path,
    file: Path,
    source_language: str | None,
    target_language: str | None,
    as_json: bool,
) -> None:
    """Add the units of a TMX file or a Trados memory (.sdltm).

    MEMORY is made if needed. For a TMX file it then needs --from and --to.
    """
    if not (source_language and target_language):
        own = Memory(memory_path).languages if memory_path.exists() else languages_stated(file)
        if own is None:
            raise click.UsageError(
                f"{memory_path} is new: give its languages with --from and --to."
            )
        source_language, target_language = (
            source_language or own.source,
            target_language or own.target,
        )
    with progress_bar("Importing", "B") as progress:
        result = import_memory(
            memory_path, file, LanguagePair(source_language, target_language), progress
        )
    report_damage(result)
    if as_json:
        print_json({"imported": result.imported, "skipped": result.skipped})
    else:
        click.echo(f"Imported: {result.imported:,}. Skipped: {result.skipped:,}.")


@command.command("export")
@memory_argument
@click.argument("file", type=OUTPUT_FILE)
@guarded
def export_units(guard: OutputGuard, memory_path: Path, file: Path) -> None:
    """Write a memory as TMX. Given a project for MEMORY, write its confirmed segments."""
    with progress_bar("Exporting") as progress, guard:
        draft = guard.draft(file, "TMX")
        if PROJECT.describes(memory_path):
            with Project(memory_path, writable=False) as project:
                written = export_project_tmx(project, project.segments, draft, progress)
        else:
            written = export_tmx(Memory(memory_path), draft, progress)
    click.echo(f"Units written to {file}: {written:,}.")


@command.command()
@memory_argument
@click.argument("text")
@click.option("--limit", type=click.IntRange(1, 10_000), default=MATCHES_SHOWN, show_default=True)
@click.option(
    "--minimum",
    type=click.IntRange(1, 100),
    default=MINIMUM_PERCENT,
    show_default=True,
    help="The lowest percentage to show.",
)
@json_option
def search(memory_path: Path, text: str, limit: int, minimum: int, as_json: bool) -> None:
    """Show the best matches for a source TEXT. Write its tags as <1>, </1> and <2/>."""
    memories = _alone(memory_path)
    matches = memories.matches(Query(Text.from_markup(text)), limit, minimum)
    memories.require_no_faults()
    rows = [
        {"percent": each.percent, **_as_json(each.entry), "adjusted": str(each.target)}
        | {"other_region": each.other_region or (None if as_json else "")}
        for each in matches
    ]
    _print(rows, as_json, "{percent}% {other_region} " + _ENTRY)


@command.command()
@memory_argument
@click.argument("text")
@click.option("--side", type=click.Choice([side.value for side in Side]), default=Side.BOTH.value)
@click.option("--limit", type=click.IntRange(1), default=HITS_SHOWN, show_default=True)
@json_option
def concordance(memory_path: Path, text: str, side: str, limit: int, as_json: bool) -> None:
    """Show the entries that contain TEXT, newest first."""
    memories = _alone(memory_path)
    entries = [hit.entry for hit in memories.concordance(Text.of(text).coded, Side(side), limit)]
    memories.require_no_faults()
    _print(list(map(_as_json, entries)), as_json, _ENTRY)


@command.command()
@memory_argument
@entry_argument
@click.option("--source", help="The new source.")
@click.option("--target", help="The new target.")
def correct(memory_path: Path, entry_id: int, source: str | None, target: str | None) -> None:
    """Correct an entry, which gets a new id."""
    if source is None and target is None:
        raise click.UsageError("Give --source, --target or both.")
    memory = Memory(memory_path)
    entry = memory.entry(entry_id)
    memory.correct(
        entry,
        entry.unit.source if source is None else Text.from_markup(source),
        entry.unit.target if target is None else Text.from_markup(target),
    )


@command.command()
@memory_argument
@entry_argument
def delete(memory_path: Path, entry_id: int) -> None:
    """Delete an entry."""
    memory = Memory(memory_path)
    memory.delete(memory.entry(entry_id))


@command.command()
@project_argument
@click.argument("file", metavar="MEMORY", type=EXISTING_FILE)
@click.option("--write", is_flag=True, help="Write to it each segment that is confirmed.")
def attach(project_path: Path, file: Path, write: bool) -> None:
    """Let a project use a memory. A TMX or .sdltm file first becomes one, beside the project."""
    with open_session(project_path) as session:
        project = session.project
        path = MEMORIES.path_for(project, file) if is_importable(file) else file
        if is_importable(file):
            with progress_bar("Importing", "B") as progress:
                result = import_memory(path, file, project.languages, progress)
            report_damage(result)
        session.memories.attach(path, writable=write)
    click.echo(f"Attached {path} for {use_of(write)}.")


@command.command()
@project_argument
@click.argument("memory_path", metavar="MEMORY", type=KEPT_FILE)
def detach(project_path: Path, memory_path: Path) -> None:
    """Stop a project using a memory, which stays as it is."""
    with open_session(project_path) as session:
        memories = session.memories
        memories.detach(attached_path(memories.attachments, memory_path, "memory list"))


@command.command("list")
@project_argument
@json_option
def list_memories(project_path: Path, as_json: bool) -> None:
    """List a project's memories."""
    with Project(project_path, writable=False) as project:
        print_attachments(MEMORIES.read(project), "entries", Memory.count, as_json)


def report_damage(result: ImportedUnits) -> None:
    if result.damaged:
        click.echo(f"Damaged units skipped: {len(result.damaged):,}.", err=True)
    for unit in result.damaged[:_DAMAGE_SHOWN]:
        click.echo(f"  {unit}", err=True)


def _alone(path: Path) -> Memories:
    memory = Memory(path)
    return Memories(memory.languages, [memory])


def _as_json(entry: Entry) -> dict[str, object]:
    unit = entry.unit
    return {
        "id": entry.id,
        "source": str(unit.source),
        "target": str(unit.target),
        "origin": unit.origin,
        "author": unit.author,
        "changed": unit.changed,
        "note": unit.note,
    }


def _print(rows: Sequence[Row], as_json: bool, layout: str) -> None:
    print_rows(rows, as_json, layout.format_map)
    if not (rows or as_json):
        click.echo("Nothing was found.", err=True)
