"""catdesk glossary: a project's terms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import click

from catdesk.cli.attachments import attached_path, print_attachments, use_of
from catdesk.cli.models import fetched_model, model_option
from catdesk.cli.options import (
    EXISTING_FILE,
    KEPT_FILE,
    OUTPUT_FILE,
    guarded,
    json_option,
    languages_option,
    project_argument,
)
from catdesk.cli.output import Row, print_json, print_rows, progress_bar
from catdesk.editing.aids.terms import TermWork, glossary_file_for
from catdesk.editing.aids.vocabulary import model_proposals, search_vocabulary
from catdesk.editing.session import open_session
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.exchange import read_terms, write_terms
from catdesk.memory.glossary.store import GLOSSARY, GlossaryFile
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.outputs.guard import OutputGuard
from catdesk.project.glossary import ProjectGlossary, glossary_of
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair

_SKIPPED_SHOWN = 10
_holder = click.argument("path", metavar="PROJECT", type=EXISTING_FILE)


@click.group("glossary")
def command() -> None:
    """Import, export and change terms, and share them among projects.

    import, export, list, add and remove also take a glossary file for PROJECT.
    """


@command.command("import")
@_holder
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--approve",
    metavar="STATUS",
    multiple=True,
    help="Take entries with this status, which catdesk does not know, as approved.",
)
@json_option
def import_terms(path: Path, file: Path, approve: tuple[str, ...], as_json: bool) -> None:
    """Add the terms of a TBX, MultiTerm XML, CSV, TSV or XLSX file."""
    with _changing(path) as (glossary, updated), progress_bar("Importing") as progress:
        found = read_terms(file, glossary.languages, progress, asking=True)
        found = replace(found, approved=approve)
        statuses = found.unsettled.most_common(_SKIPPED_SHOWN)
        named = ", ".join(f"“{status}” ({count:,})" for status, count in statuses)
        advice = f"Left out for their status: {named}. To take them, add --approve STATUS."
        if not (terms := found.terms):
            raise CatdeskError(f"{file.name} has no approved terms. {advice}")
        updated(imported := glossary.add(terms))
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
@_holder
@click.argument("file", type=OUTPUT_FILE)
@guarded
def export_terms(guard: OutputGuard, path: Path, file: Path) -> None:
    """Write the terms to a .tbx, .csv or .xlsx file."""
    terms, languages = _read(path)
    with guard:
        write_terms(guard.draft(file, "glossary"), terms, languages)
    click.echo(f"Terms written to {file}: {len(terms):,}.")


@command.command("list")
@_holder
@json_option
def list_terms(path: Path, as_json: bool) -> None:
    """List the terms."""
    terms, _ = _read(path)
    print_rows(map(asdict, terms), as_json, _columns("source", "target", "kind", "note"))


@command.command()
@_holder
@click.argument("source")
@click.argument("target", default="")
@click.option(
    "--kind", type=click.Choice([kind.value for kind in TermKind]), default=TermKind.APPROVED.value
)
@click.option("--note", default="", help="A note to show with the term.")
def add(path: Path, source: str, target: str, kind: str, note: str) -> None:
    """Add a term. A forbidden TARGET with an empty SOURCE is forbidden everywhere."""
    term = Term.typed(source, target, TermKind(kind), note)
    with _changing(path) as (glossary, updated):
        updated(glossary.add([term]))


@command.command()
@_holder
@click.argument("source")
@click.argument("target", required=False)
def remove(path: Path, source: str, target: str | None) -> None:
    """Remove a term: one translation, or all."""
    with _changing(path) as (glossary, _):
        terms = [t for t in glossary.terms if t.source == source and target in (None, t.target)]
        if not terms:
            raise CatdeskError(
                f"{path.name} has no such term. See them with “catdesk glossary list”."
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
        known = (glossary_of(project).complete(), session.memories.complete(), translate)
        with progress_bar("Searching") as progress:
            found = search_vocabulary(project.segments, *known, limit, progress)
        work.searched()
    print_rows(map(asdict, found), as_json, _columns("count", "source", "proposal", "origin"))


def _columns(*keys: str) -> Callable[[Row], str]:
    return lambda row: "\t".join(str(row[key]) for key in keys).rstrip()


@command.command()
@click.argument("path", metavar="GLOSSARY", type=OUTPUT_FILE)
@languages_option
@guarded
def new(guard: OutputGuard, path: Path, languages: LanguagePair) -> None:
    """Make an empty glossary file, NAME.catterms."""
    with guard:
        file = GlossaryFile.create(guard.make_way(path), languages)
    click.echo(f"Made {path}: {file.languages}.")


@command.command()
@project_argument
@click.argument("file", metavar="GLOSSARY", type=EXISTING_FILE)
@click.option("--write", is_flag=True, help="Put the project's new terms into it.")
def attach(project_path: Path, file: Path, write: bool) -> None:
    """Let a project use a glossary file. A TBX file or table first becomes one beside it."""
    with open_session(project_path) as session, progress_bar("Importing") as progress:
        path, skipped = glossary_file_for(session.project, file, progress)
        glossary_of(session.project).attach(path, writable=write)
    for reason in skipped[:_SKIPPED_SHOWN]:
        click.echo(f"Skipped {reason}", err=True)
    click.echo(f"Attached {path} for {use_of(write)}.")


@command.command()
@project_argument
@click.argument("path", metavar="GLOSSARY", type=KEPT_FILE)
def detach(project_path: Path, path: Path) -> None:
    """Stop a project using a glossary file, which stays as it is."""
    with open_session(project_path) as session:
        glossary = glossary_of(session.project)
        glossary.detach(attached_path(glossary.attachments, path, "glossary files"))


@command.command()
@project_argument
@json_option
def files(project_path: Path, as_json: bool) -> None:
    """List a project's glossary files."""
    with Project(project_path, writable=False) as project:
        attachments = glossary_of(project).attachments
    print_attachments(attachments, "terms", lambda file: len(file.terms), as_json)


def _read(path: Path) -> tuple[Sequence[Term], LanguagePair]:
    if GLOSSARY.describes(path):
        file = GlossaryFile(path)
        return file.terms, file.languages
    with Project(path, writable=False) as project:
        return glossary_of(project).complete().terms, project.languages


@contextmanager
def _changing(path: Path) -> Iterator[tuple[GlossaryFile | ProjectGlossary, Callable[[int], None]]]:
    """The terms, and a function that notes the time spent on so many of a project's."""
    if GLOSSARY.describes(path):
        yield GlossaryFile(path), lambda _: None
        return
    with open_session(path) as session:
        project = session.project
        yield glossary_of(project), TermWork(project, project.segments).updated
