"""catdesk client: those who give jobs, and what their jobs start from."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from catdesk.checks.registry import CHECKS, SPELLING
from catdesk.cli.options import (
    EXISTING_FILE,
    KEPT_FILE,
    json_option,
    language_options,
    languages_option,
    project_argument,
)
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.jobs.clients import (
    Client,
    all_clients,
    client_faults,
    client_for,
    client_named,
    delete_client,
    new_client,
    save_client,
)
from catdesk.editing.jobs.correcting import correct_job, plan_correction
from catdesk.editing.jobs.materials import add_material, is_glossary
from catdesk.editing.jobs.rates import MAX_WEIGHT, word_price
from catdesk.errors import CatdeskError
from catdesk.memory.wordcount import Band
from catdesk.project.attachments import MEMORIES
from catdesk.project.glossary import GLOSSARIES
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair

_CHECK = click.Choice([check.name for check in CHECKS])
_name = click.argument("name")


def _settings(handler: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--typography/--no-typography", default=None, help="Typography as you type."),
        click.option("--skip", type=_CHECK, multiple=True, help="Switch a check off."),
        click.option("--check", type=_CHECK, multiple=True, help="Switch a check on."),
        click.option("--weight", metavar="BAND=PERCENT", multiple=True, help="As in 95-99=50."),
        click.option("--currency", help="Such as EUR."),
        click.option("--rate", metavar="PRICE", help="The price of a new word."),
    ):
        handler = option(handler)
    return handler


@click.group("client")
def command() -> None:
    """Keep each client's languages, memory, glossaries, checks and rates."""


@command.command()
@_name
@languages_option
@_settings
def new(name: str, languages: LanguagePair, **settings: Any) -> None:
    """Make a client."""
    client = new_client(name, languages)
    client = save_client(_changed(client, **settings))
    click.echo(f"Made the client {client.name}: {client.languages}.")


@command.command("set")
@_name
@click.option("--name", "new_name", metavar="NAME", help="Rename the client.")
@language_options
@_settings
def change(
    name: str,
    new_name: str | None,
    source_language: str | None,
    target_language: str | None,
    **settings: Any,
) -> None:
    """Change a client's rates, and what its next jobs start from."""
    client = _changed(client_named(name), **settings)
    source, target = source_language or client.source, target_language or client.target
    name = client.name if new_name is None else new_name
    _print(save_client(replace(client, name=name, source=source, target=target)))


@command.command("list")
@json_option
def list_clients(as_json: bool) -> None:
    """List the clients."""
    for fault in client_faults():
        click.echo(fault, err=True)
    if as_json:
        print_json([_as_json(client) for client in all_clients()])
        return
    for client in all_clients():
        click.echo(f"{client.name}\t{client.languages}")


@command.command()
@_name
@json_option
def show(name: str, as_json: bool) -> None:
    """Show a client's settings, and where its memories and glossaries are."""
    if as_json:
        print_json(_as_json(client_named(name)))
    else:
        _print(client_named(name))


@command.command()
@_name
@click.argument("paths", metavar="FILE...", type=EXISTING_FILE, nargs=-1, required=True)
@language_options
def add(
    name: str, paths: tuple[Path, ...], source_language: str | None, target_language: str | None
) -> None:
    """Import TMX files and term lists for a client, or let its jobs read a memory or glossary."""
    for path in paths:
        client = client_named(name)
        languages = LanguagePair(source_language or client.source, target_language or client.target)
        with progress_bar("Importing") as progress:
            added = add_material(client, path, languages, progress)
        if added is None:
            click.echo(f"{path.name}: its next jobs read it.")
            continue
        click.echo(f"{path.name}: {added.new:,} imported, {added.left_out:,} left out.")
        for remark in added.remarks:
            click.echo(remark, err=True)


@command.command()
@_name
@click.argument("path", metavar="FILE", type=KEPT_FILE)
def detach(name: str, path: Path) -> None:
    """Stop a client's next jobs reading a memory or glossary that was added."""
    client = client_named(name)
    if path.resolve() not in client.shared:
        raise CatdeskError(f"{path} was not added to {client.name}. See “catdesk client show”.")
    save_client(replace(client, shared=tuple(p for p in client.shared if p != path.resolve())))


@command.command()
@project_argument
@click.argument("name", required=False)
@click.option("--none", is_flag=True, help="Make it a job without a client.")
def assign(project_path: Path, name: str | None, none: bool) -> None:
    """Make a project a client's job. Its work leaves an earlier client's memory and glossary."""
    if none == (name is not None):
        raise click.UsageError("Give the client's NAME, or --none.")
    with Project(project_path, writable=False) as project:
        languages = project.languages
    with client_for(name, languages) as client:
        correct_job(project_path, plan_correction(project, languages, client))
    click.echo(f"{project_path.name} is a job for {client.name if client else 'no client'}.")


@command.command()
@_name
@click.confirmation_option(prompt="Delete this client with its memories and glossaries, for good?")
def delete(name: str) -> None:
    """Delete a client, with its own memories and glossaries. Its projects stay."""
    delete_client(client := client_named(name))
    click.echo(f"Deleted the client {client.name}.")


def _changed(
    client: Client,
    rate: str | None,
    currency: str | None,
    weight: tuple[str, ...],
    check: tuple[str, ...],
    skip: tuple[str, ...],
    typography: bool | None,
) -> Client:
    rates = replace(client.rates, weights=client.rates.weights | dict(map(_weight, weight)))
    if rate is not None:
        rates = replace(rates, per_word=word_price(rate))
    if currency is not None:
        rates = replace(rates, currency=currency.strip())
    if check or skip:
        client = replace(client, checks_off=tuple(sorted({*_off(client), *skip} - set(check))))
    typography = client.typography if typography is None else typography
    return replace(client, rates=rates, typography=typography)


def _weight(typed: str) -> tuple[Band, int]:
    band, _, percent = (part.strip(" %") for part in typed.lower().partition("="))
    if band not in tuple(Band) or not percent.isdecimal() or int(percent) > MAX_WEIGHT:
        raise CatdeskError(
            f"“{typed}” is not a weight. Write a band and a whole percentage up to {MAX_WEIGHT}, "
            f"as in 95-99=50. The bands are: {', '.join(Band)}."
        )
    return Band(band), int(percent)


def _off(client: Client) -> tuple[str, ...]:
    return (SPELLING.name,) if client.checks_off is None else client.checks_off


def _as_json(client: Client) -> dict[str, Any]:
    rates = client.rates
    memories = [*client.own_files(MEMORIES), *(p for p in client.shared if not is_glossary(p))]
    glossaries = [*client.own_files(GLOSSARIES), *filter(is_glossary, client.shared)]
    return {
        "name": client.name,
        "source_language": client.source,
        "target_language": client.target,
        "rate": None if rates.per_word is None else float(rates.per_word),
        "currency": rates.currency or None,
        "weights": {band.value: rates.weight(band) for band in Band},
        "typography": client.typography,
        "checks_off": list(_off(client)),
        "memories": list(map(str, memories)),
        "glossaries": list(map(str, glossaries)),
    }


def _print(client: Client) -> None:
    shown, rates = _as_json(client), client.rates
    rate = "none" if rates.per_word is None else f"{rates.per_word} {rates.currency}".rstrip()
    for title, values in {
        "Client": [client.name],
        "Languages": [client.languages],
        "Rate": [rate],
        "Weights": [" ".join(f"{band}={weight}" for band, weight in shown["weights"].items())],
        "Typography": ["on" if client.typography else "off"],
        "Checks off": [", ".join(shown["checks_off"]) or "none"],
        "Memory": shown["memories"],
        "Glossary": shown["glossaries"],
    }.items():
        for value in values:
            click.echo(f"{title:<12}{value}")
