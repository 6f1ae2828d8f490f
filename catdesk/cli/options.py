"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from catdesk.outputs.guard import OutputExistsError, OutputGuard
from catdesk.text.languages import language_code

Handler = TypeVar("Handler", bound=Callable[..., Any])

_INPUTS = "catdesk.inputs"


class InputFile(click.Path):
    """A file that the command reads, and that none of its outputs may therefore replace."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = super().convert(value, param, ctx)
        if ctx:
            ctx.meta.setdefault(_INPUTS, []).append(path)
        return path


EXISTING_FILE = InputFile(exists=True, dir_okay=False, path_type=Path)
KEPT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
"""One of catdesk's own files that need not exist. It is added to, never replaced."""
OUTPUT_FILE = click.Path(readable=False, path_type=Path)
FOLDER = click.Path(readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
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


def from_option(*, required: bool = True) -> Callable[[Handler], Handler]:
    return _language_option("--from", "source_language", "Source language, such as en.", required)


def to_option(*, required: bool = True) -> Callable[[Handler], Handler]:
    return _language_option("--to", "target_language", "Target language, such as de.", required)


def _language_option(
    flag: str, name: str, text: str, required: bool
) -> Callable[[Handler], Handler]:
    return click.option(
        flag,
        name,
        required=required,
        metavar="LANGUAGE",
        help=text,
        callback=lambda _context, _option, code: None if code is None else language_code(code),
    )
