"""catdesk models: list, download, add and remove translation models."""

from pathlib import Path

import click

from catdesk.cli.options import json_option, language_options, languages_option
from catdesk.cli.output import Row, print_rows, progress_bar
from catdesk.errors import CatdeskError
from catdesk.predict.models.catalogue import (
    CatalogueEntry,
    entries,
    hub_name,
    none_on_offer,
    offers,
    usual_languages,
)
from catdesk.predict.models.install import chosen_model, install
from catdesk.predict.models.store import Model, installed_for, installed_models, remove_model
from catdesk.text.languages import LanguagePair

model_option = click.option(
    "--model",
    metavar="NAME",
    help="A model's name or folder; fetched if need be. Default: the best one installed.",
)


def fetched_model(name: str | None, languages: LanguagePair) -> Model:
    """The model for `--model`, with a progress bar if it has to be downloaded."""
    with progress_bar("Downloading", "B") as progress:
        return chosen_model(name, languages, progress)


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, download, add and remove translation models."""
    if context.invoked_subcommand is None:
        context.invoke(list_models)


@command.command("list")
@language_options
@json_option
def list_models(source_language: str | None, target_language: str | None, as_json: bool) -> None:
    """List the installed models and those on offer; for a language pair, the best first."""
    languages = _pair(source_language, target_language)
    installed = installed_for(languages) if languages else installed_models()
    sizes = {model.name: model.megabytes for model in installed}
    offered = {offer.name: offer for offer in (offers(languages) if languages else entries())}
    rows = [
        {
            "name": name,
            "installed": name in sizes,
            "megabytes": sizes[name] if name in sizes else offered[name].megabytes,
            "licence": offered[name].licence if name in offered else None,
            **_for_pair(offered.get(name) if languages else None),
        }
        for name in [*(name for name in sizes if name not in offered), *offered]
        if as_json or languages or name in sizes
    ]
    print_rows(rows, as_json, _as_line)
    if not (languages or as_json):
        click.echo(f"{len(offered)} models are on offer. See yours with, say, --from en --to de.")
    elif languages and not rows:
        click.echo(none_on_offer(languages), err=as_json)


def _for_pair(offer: CatalogueEntry | None) -> dict[str, object]:
    return {key: getattr(offer, key, None) or None for key in ("token", "chrf", "test_set")}


def _as_line(row: Row) -> str:
    state = "installed" if row["installed"] else ""
    score = f"chrF {row['chrf']} ({row['test_set']})" if row["chrf"] else ""
    terms = f"{row['megabytes']:>5} MB  {state:9}  {row['licence'] or '':10}"
    return f"{row['name']:46} {terms}  {score}".rstrip()


@command.command()
@click.argument("name", required=False)
@language_options
def download(name: str | None, source_language: str | None, target_language: str | None) -> None:
    """Download and check a model; without NAME, the best one for the languages."""
    languages = _pair(source_language, target_language) or usual_languages(hub_name(name or ""))
    if languages is None:
        raise CatdeskError("Say which languages the model is for, as in --from en --to de.")
    offered = {offer.name: offer for offer in offers(languages)}
    name = hub_name(name) if name else next(iter(offered), None)
    if name is None:
        raise CatdeskError(none_on_offer(languages))
    if offer := offered.get(name):
        click.echo(f"{name}: about {offer.megabytes} MB, licence {offer.licence}", err=True)
    _install(name, languages)


@command.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@languages_option
def add(folder: Path, languages: LanguagePair) -> None:
    """Check a Marian or T5 model in a folder, and use it from there."""
    _install(str(folder.resolve()), languages)


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a downloaded model. A folder that you added is only taken off the list."""
    remove_model(name)
    click.echo(f"Removed {name}.")


def _install(name: str, languages: LanguagePair) -> None:
    with progress_bar("Downloading", "B") as progress:
        model = install(name, languages, progress)
    click.echo(f"{model.name} passed its self-check and is ready for {languages}.")


def _pair(source: str | None, target: str | None) -> LanguagePair | None:
    if bool(source) != bool(target):
        raise click.UsageError("Give both --from and --to.")
    return LanguagePair(source, target) if source and target else None
