"""catdesk glossary: a project's terms."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

import click

from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, json_option, project_argument
from catdesk.cli.output import Row, print_json, print_rows, progress_bar
from catdesk.editing.aids.terms import TermWork
from catdesk.editing.aids.vocabulary import model_proposals, search_vocabulary
from catdesk.editing.session import open_session
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.exchange import read_terms, write_terms
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.outputs.guard import OutputGuard
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project

_SKIPPED_SHOWN = 10


@click.group("glossary")
def command() -> None:
    """Import, export and change a project's terms, and search for missing ones."""


@command.command("import")
@project_argument
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--approve",
    metavar="STATUS",
    multiple=True,
    help="Take entries with this status, which catdesk does not know, as approved.",
)
@json_option
def import_terms(project_path: Path, file: Path, approve: tuple[str, ...], as_json: bool) -> None:
    """Add the terms of a TBX, MultiTerm XML, CSV, TSV or XLSX file."""
    with open_session(project_path) as session, progress_bar("Importing") as progress:
        project = session.project
        work = TermWork(project, project.segments)
        found = read_terms(file, project.languages, progress, asking=True)
        found = replace(found, approved=approve)
        statuses = found.unsettled.most_common(_SKIPPED_SHOWN)
        named = ", ".join(f"“{status}” ({count:,})" for status, count in statuses)
        advice = f"Left out for their status: {named}. To take them, add --approve STATUS."
        if not (terms := found.terms):
            raise CatdeskError(f"{file.name} has no approved terms. {advice}")
        imported = glossary_of(project).add(terms)
        work.updated(imported)
    for reason in found.skipped[:_SKIPPED_SHOWN]:
        click.echo(f"Skipped {reason}", err=True)
    for remark in found.remarks + [advice] * bool(statuses):
        click.echo(remark, err=as_json)
    unchanged, skipped = len(terms) - imported, len(found.skipped)
    if as_json:
        print_json({"imported": imported, "unchanged": unchanged, "skipped": skipped})
    else:
        click.echo(f"Imported: {imported:,}. Already there: {unchanged:,}. Skipped: {skipped:,}.")


@command.command("export")
@project_argument
@click.argument("file", type=OUTPUT_FILE)
@guarded
def export_terms(guard: OutputGuard, project_path: Path, file: Path) -> None:
    """Write the terms to a .tbx, .csv or .xlsx file."""
    with Project(project_path, writable=False) as project, guard:
        terms = glossary_of(project).current.terms
        write_terms(guard.draft(file, "glossary"), terms, project.languages)
    click.echo(f"Terms written to {file}: {len(terms):,}.")


@command.command("list")
@project_argument
@json_option
def list_terms(project_path: Path, as_json: bool) -> None:
    """List the terms."""
    with Project(project_path, writable=False) as project:
        terms = glossary_of(project).current.terms
    print_rows(map(asdict, terms), as_json, _columns("source", "target", "kind", "note"))


@command.command()
@project_argument
@click.argument("source")
@click.argument("target", default="")
@click.option(
    "--kind", type=click.Choice([kind.value for kind in TermKind]), default=TermKind.APPROVED.value
)
@click.option("--note", default="", help="A note to show with the term.")
def add(project_path: Path, source: str, target: str, kind: str, note: str) -> None:
    """Add a term. A forbidden TARGET with an empty SOURCE is forbidden everywhere."""
    term = Term.typed(source, target, TermKind(kind), note)
    with open_session(project_path) as session:
        project = session.project
        TermWork(project, project.segments).updated(glossary_of(project).add([term]))


@command.command()
@project_argument
@click.argument("source")
@click.argument("target", required=False)
def remove(project_path: Path, source: str, target: str | None) -> None:
    """Remove a term: one translation, or all."""
    with open_session(project_path) as session:
        project = session.project
        glossary = glossary_of(project)
        terms = [
            t for t in glossary.current.terms if t.source == source and target in (None, t.target)
        ]
        if not terms:
            raise CatdeskError(
                f"{project_path.name} has no such term. See them with “catdesk glossary list”."
            )
        glossary.remove(terms)


@command.command()
@project_argument
@click.option("--limit", type=click.IntRange(1), default=200, help="The most phrases to list.")
@click.option("--mt", is_flag=True, help="Let the model propose what the memories do not.")
@model_option
@json_option
def vocabulary(project_path: Path, limit: int, mt: bool, model: str | None, as_json: bool) -> None:
    """List recurring words and phrases that the glossary lacks, with proposed translations."""
    with open_session(project_path) as session:
        project = session.project
        translate = None
        if mt or model:
            session.load_model(fetched_model(model, project.languages).name)
            translate = model_proposals(session.predictor)
        work = TermWork(project, project.segments)
        known = (glossary_of(project).current, session.memories.complete(), translate)
        with progress_bar("Searching") as progress:
            found = search_vocabulary(project.segments, *known, limit, progress)
        work.searched()
    print_rows(map(asdict, found), as_json, _columns("count", "source", "proposal", "origin"))


def _columns(*keys: str) -> Callable[[Row], str]:
    return lambda row: "\t".join(str(row[key]) for key in keys).rstrip()
