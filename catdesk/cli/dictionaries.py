"""catdesk dictionaries: spelling dictionaries and the user's own words."""

from pathlib import Path

import click

from catdesk.checks.spelling.dictionaries import Dictionary, installed_dictionaries
from catdesk.checks.spelling.installing import add_dictionary, download_dictionary
from catdesk.checks.spelling.own_words import own_words, save_own_words
from catdesk.cli.options import EXISTING_FILE, json_option
from catdesk.cli.output import print_rows, progress_bar
from catdesk.text.languages import language_code, language_name


@click.group("dictionaries")
def command() -> None:
    """List, download and add spelling dictionaries."""


@command.command("list")
@json_option
def list_dictionaries(as_json: bool) -> None:
    """List the dictionaries found on this computer."""
    found = sorted(installed_dictionaries(), key=lambda each: each.language)
    rows = ({"language": each.language, "path": str(each.words_file)} for each in found)
    print_rows(
        rows, as_json, lambda r: f"{r['language']:8} {language_name(r['language']):28} {r['path']}"
    )


@command.command()
@click.argument("language")
def get(language: str) -> None:
    """Download a dictionary from LibreOffice's collection."""
    with progress_bar("Downloading", "B") as progress:
        dictionary = download_dictionary(language_code(language), progress)
    _announce(dictionary)


@command.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--language", help="Its language, if the file's name does not tell it.")
def add(file: Path, language: str | None) -> None:
    """Add an .oxt extension, or a .dic file with the .aff file beside it."""
    for dictionary in add_dictionary(file, language_code(language) if language else None):
        _announce(dictionary)


@command.command()
@click.argument("language")
@click.option("--add", "added", multiple=True, metavar="WORD", help="Accept this word.")
@click.option("--remove", "removed", multiple=True, metavar="WORD", help="Forget this word.")
@click.option("--client", metavar="NAME", help="The words of this client's jobs instead.")
def words(
    language: str, added: tuple[str, ...], removed: tuple[str, ...], client: str | None
) -> None:
    """List or change your own words."""
    code, folder = language_code(language), None
    if client is not None:
        from catdesk.editing.jobs.clients import client_named

        folder = client_named(client).folder
    if added or removed:
        wanted = {*own_words(code, folder), *" ".join(added).split()} - set(removed)
        save_own_words(code, wanted, folder)
    for word in own_words(code, folder):
        click.echo(word)


def _announce(dictionary: Dictionary) -> None:
    click.echo(f"Added the dictionary for {language_name(dictionary.language)}.")
