"""catdesk [FILE]"""

import ctypes
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from catdesk.cli.options import language_options
from catdesk.project.project import Project
from catdesk.project.sample import sample_project
from catdesk.project.schema import PROJECT
from catdesk.text.languages import LanguagePair


@click.command("open")
@click.argument("path", metavar="[FILE]", type=click.Path(path_type=Path), required=False)
@click.option("--sample", is_flag=True, help="Open the sample text.")
@click.option("--model", metavar="NAME", help="A model's name or folder; fetched if need be.")
@click.option("--if-display", is_flag=True, hidden=True)  # for packaging/start.py
@language_options
def command(
    path: Path | None,
    sample: bool,
    model: str | None,
    if_display: bool,
    source_language: str | None,
    target_language: str | None,
) -> None:
    """Open the window, on a project, document, package or folder if one is given."""
    if path is not None and not (path.is_file() or path.is_dir()):
        raise click.UsageError(f"{path} is neither a file nor a command. See catdesk --help.")
    path = path or (sample_project() if sample else None)
    languages = None
    if source_language and target_language:
        languages = LanguagePair(source_language, target_language)
    if model:
        model = _fetched(model, path, languages)
    if not _has_display():
        start = f"On a desktop, start it with: {Path(sys.executable).with_name('catdesk')} --sample"
        click.echo(
            f"catdesk is set up, but there is no display to open it on.\n{start}",
            err=not if_display,
        )
        sys.exit(0 if if_display else 1)
    _preload_torch_library()
    from catdesk.ui.application import run
    from catdesk.ui.opening import LaunchOptions

    sys.exit(run(path, LaunchOptions(source_language, target_language, model)))


def _has_display() -> bool:
    """Without one, Qt would abort the process."""
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ways))


def _preload_torch_library() -> None:
    """On Windows, importing torch can fail if Qt was loaded before this one of its libraries."""
    if sys.platform == "win32" and (torch := find_spec("torch")) and torch.origin:
        with suppress(OSError):  # The predictor then says what is wrong.
            ctypes.CDLL(str(Path(torch.origin).parent / "lib" / "c10.dll"))


def _fetched(name: str, path: Path | None, languages: LanguagePair | None) -> str:
    from catdesk.cli.models import fetched_model
    from catdesk.predict.models.catalogue import hub_name, usual_languages

    if path is not None and path.is_file() and PROJECT.describes(path):
        with Project(path, writable=False, trial=True) as project:
            languages = project.languages
    languages = languages or usual_languages(hub_name(name))
    if languages is None:
        raise click.UsageError(f"Give --from and --to, so that {name} can be checked.")
    return fetched_model(name, languages).name
