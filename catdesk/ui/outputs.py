"""The window's side of the output guard: choosing a place, and asking about what is there."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from catdesk.files import free_path
from catdesk.outputs.guard import OutputExistsError, OutputGuard, Resolution
from catdesk.progress import Progress
from catdesk.ui.choosers import Kinds, choose_name
from catdesk.ui.widgets.messages import choose
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class SavedOutput(Generic[Result]):
    """Where an output went, and what its writer returned."""

    path: Path
    result: Result


def save_output(
    parent: QWidget,
    title: str,
    kinds: Kinds,
    proposed: Path | str,
    kind: str,
    write: Callable[[Path, Progress], Result],
    *inputs: Path,
) -> SavedOutput[Result] | None:
    """Ask where to, and write one file on another thread. None if the user cancels.

    `kind` is the guard's, as the command for the same output gives it.
    """
    if (path := choose_name(parent, title, kinds, proposed)) is None:
        return None

    def work(guard: OutputGuard, progress: Progress) -> SavedOutput[Result]:
        with guard:
            result = write(guard.draft(path, kind), progress)
        return SavedOutput(guard.written[0], result)

    return run_guarded(parent, tr("Writing {}…").format(path.name), work, *inputs)


def run_guarded(
    parent: QWidget, title: str, work: Callable[[OutputGuard, Progress], Result], *inputs: Path
) -> Result | None:
    """Like `run_with_progress`. If files are in the way, ask, and run the work again."""
    resolutions: dict[Path, Resolution] = {}
    while True:
        guard = OutputGuard(inputs, resolutions=resolutions)
        try:
            return run_with_progress(parent, title, partial(work, guard))
        except OutputExistsError as error:
            question = tr(
                "The folder already has {}, which catdesk did not write there or which was "
                "changed since. What you replace is lost."
            ).format(named(error.paths))
            answer = choose(parent, question, tr("Keep both"), tr("Replace"), cancel=tr("Cancel"))
            if answer is None:
                return None
            resolution = (Resolution.KEEP_BOTH, Resolution.REPLACE)[answer]
            resolutions.update(dict.fromkeys(error.paths, resolution))


def choose_new_file(parent: QWidget, title: str, kinds: Kinds, proposed: Path | str) -> Path | None:
    """An unused path for a new project, trial or the like."""
    path = choose_name(parent, title, kinds, proposed)
    return path and unused_path(parent, path)


def unused_path(parent: QWidget, wanted: Path) -> Path | None:
    if not os.path.lexists(wanted):
        return wanted
    free = free_path(wanted)
    question = tr("{} already exists, and is not replaced. Keep both, and name the new one {}?")
    question = question.format(wanted.name, free.name)
    return free if choose(parent, question, tr("Keep both"), cancel=tr("Cancel")) == 0 else None


def named(paths: Sequence[Path]) -> str:
    more = tr("{} and {} more").format(paths[0].name, len(paths) - 1)
    return more if paths[1:] else paths[0].name
