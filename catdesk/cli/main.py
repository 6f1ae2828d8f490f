"""The catdesk command: finds the subcommand, and shows users' errors without a traceback."""

import io
import sys
from importlib import import_module
from typing import Any, cast

import click

from catdesk.errors import explanation

# Each is a module of this package with a click object named `command`, loaded when it is used.
COMMANDS = (
    "open",
    "new",
    "add",
    "remove",
    "update",
    "languages",
    "copy",
    "client",
    "segments",
    "pretranslate",
    "suggest",
    "check",
    "count",
    "note",
    "questions",
    "export",
    "review",
    "log",
    "memory",
    "align",
    "glossary",
    "dictionaries",
    "models",
    "simulate",
    "confidence",
    "trial",
    "report",
    "form",
    "tables",
    "edits",
    "errors",
    "compare",
    "rating",
)


class LazyGroup(click.Group):
    """The group of all commands, which imports only the one that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return cast(click.Command, import_module(f"catdesk.cli.{cmd_name}").command)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*COMMANDS, "--help", "-h", "--version"):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # As after "| head". click then ends quietly.
            raise
        except Exception as error:
            if (message := explanation(error)) is None:
                raise
            raise click.ClickException(message) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catdesk")
def catdesk() -> None:
    """An offline translation editor. "catdesk [FILE]" opens the window."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal shows only its own encoding. A file gets one that can hold all text.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    catdesk(prog_name="catdesk")
