"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from catdesk.outputs.guard import OutputExistsError, OutputGuard
from catdesk.text.languages import LanguagePair, language_code

Handler = TypeVar("Handler", bound=Callable[..., Any])

_INPUTS = "catdesk.inputs"


class InputFile(click.Path):
    """A file that the command reads, and that none of its outputs may therefore replace."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = super().convert(value, param, ctx)
        if ctx:
            ctx.meta.setdefault(_INPUTS, []).append(path)
        return path


EXISTING_PATH = InputFile(exists=True, path_type=Path)
EXISTING_FILE = InputFile(exists=True, dir_okay=False, path_type=Path)
KEPT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
"""One of catdesk's own files that need not exist. It is added to, never replaced."""
OUTPUT_FILE = click.Path(readable=False, path_type=Path)
FOLDER = click.Path(readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
file_argument = click.argument("path", metavar="FILE", type=EXISTING_FILE)
project_argument = click.argument("project_path", metavar="PROJECT", type=EXISTING_FILE)


def guarded(handler: Callable[..., None]) -> Callable[..., None]:
    """For every command with an output: adds --replace, and passes the argument `guard`."""

    @click.option("--replace", is_flag=True, help="Replace an existing file of your own.")
    @wraps(handler)
    def run(replace: bool, **arguments: Any) -> None:
        inputs = click.get_current_context().meta.get(_INPUTS, ())
        try:
            handler(guard=OutputGuard(inputs, replace=replace), **arguments)
        except OutputExistsError as error:
            raise click.ClickException(f"{error} Or add --replace.") from error

    return run


def language_options(handler: Handler) -> Handler:
    """--from and --to, each of which may be left out."""
    return _with_languages(handler, required=False)


def languages_option(handler: Callable[..., None]) -> Callable[..., None]:
    """--from and --to, both required, passed as the pair `languages`."""

    @wraps(handler)
    def run(source_language: str, target_language: str, **arguments: Any) -> None:
        handler(languages=LanguagePair(source_language, target_language), **arguments)

    return _with_languages(run, required=True)


def _with_languages(handler: Handler, *, required: bool) -> Handler:
    for flag, side, example in (("--to", "target", "de"), ("--from", "source", "en")):
        handler = click.option(
            flag,
            f"{side}_language",
            required=required,
            metavar="LANGUAGE",
            help=f"{side.capitalize()} language, such as {example}.",
            callback=lambda _context, _option, code: None if code is None else language_code(code),
        )(handler)
    return handler
