"""Results go to standard output, progress to standard error."""

import codecs
import json
import locale
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from catdesk.progress import Progress, unwatched

Row = Mapping[str, Any]


def print_json(value: object) -> None:
    click.echo(json_text(value, indent=2))


def json_text(value: object, indent: int | None = None) -> str:
    """Escaped where the system's encoding is not UTF-8: a shell there reads a pipe in its own."""
    escaped = codecs.lookup(locale.getpreferredencoding(False)).name != "utf-8"
    return json.dumps(value, ensure_ascii=escaped, indent=indent, allow_nan=False)


def print_rows(rows: Iterable[Row], as_json: bool, line: Callable[[Row], str]) -> None:
    """A JSON list, or a line for each row."""
    if as_json:
        print_json(list(rows))
    else:
        for row in rows:
            click.echo(line(row))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@contextmanager
def progress_bar(title: str, unit: str = "") -> Iterator[Progress]:
    """Shown on a terminal only."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    scaled = unit == "B"
    with tqdm(desc=title, unit=unit, unit_scale=scaled, delay=0.5, leave=False) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        yield report
