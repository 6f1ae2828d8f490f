"""A pilot: a trial run on a copy of the design, which stays open to change."""

import uuid
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from catdesk.database import copy_database
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.progress import Progress, unwatched
from catdesk.study.judging.store import Judgements
from catdesk.study.trial.file import SUFFIX, Trial
from catdesk.study.trial.sending import require_ready, send_out
from catdesk.study.trial.withdrawal import withdraw


def pilot_path(trial: Trial) -> Path:
    return trial.path.with_name(f"{trial.path.stem}-pilot{SUFFIX}")


def pilot_of(trial: Trial) -> Trial | None:
    """Another trial that happens to have the pilot's name is none."""
    path = pilot_path(trial)
    if path.is_file() and Trial.KIND.describes(path):
        pilot = Trial(path)
        return pilot if pilot.design.pilot_of == trial.uuid else None
    return None


def start_pilot(
    trial: Trial,
    folder: Path,
    translators: int | None = None,
    progress: Progress = unwatched,
    guard: OutputGuard | None = None,
) -> list[Path]:
    """Returns the files for its translators: one for each condition unless told."""
    design, path = trial.design, pilot_path(trial)
    if design.pilot_of:
        raise CatdeskError(f"{trial.path.name} is a pilot itself.")
    if path.exists():
        advice = "Throw that pilot away first" if pilot_of(trial) else "Rename that file first"
        raise CatdeskError(f"{path.name} already exists. {advice}.")
    codes = tuple(f"P{n:02}" for n in range(1, (translators or len(design.conditions)) + 1))
    design = replace(design, translators=codes, pilot_of=trial.uuid)
    trial.require_unfrozen()
    with trial.reading() as db:
        copy_database(db.connection, path)
    try:
        pilot = Trial(path)
        with pilot.writing() as db:
            db.set(uuid=str(uuid.uuid4()), design=replace(design, title=f"{design.title} (pilot)"))
        require_ready(pilot, trial.path.name)
        return send_out(pilot, folder, progress, guard)
    except BaseException:
        path.unlink()
        raise


def discard_pilot(trial: Trial) -> list[Path]:
    """Erase the pilot, with its files, backups and judgements. Returns what was deleted."""
    pilot = trial if trial.design.pilot_of else pilot_of(trial)
    if pilot is None:
        raise CatdeskError(f"{trial.path.name} has no pilot.")
    return list(_erased(pilot))


def _erased(pilot: Trial) -> Iterator[Path]:
    for code in pilot.design.translators if pilot.frozen else ():
        yield from withdraw(pilot, code)
    for path in filter(Path.exists, (Judgements.beside(pilot.path).path, pilot.path)):
        path.unlink()
        yield path
