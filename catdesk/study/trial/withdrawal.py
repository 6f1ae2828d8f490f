"""Erasing a translator's data, on the evaluator's computer and on their own."""

from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import replacing
from catdesk.project.backups import erase_backups
from catdesk.project.lock import locked
from catdesk.project.project import Project
from catdesk.study.judging.withdrawal import erase_translator
from catdesk.study.store import Tables
from catdesk.study.trial.assignment import (
    Assignment,
    RunStage,
    RunState,
    owner_of,
    peek,
    project_uuid,
    store_assignment,
    store_record,
)
from catdesk.study.trial.copies import forget_copies, known_copies
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import forget_name, key_path
from catdesk.text.languages import LanguagePair


def withdraw(trial: Trial, code: str) -> list[Path]:
    """Erase all that this computer has of a translator. Returns the files that were deleted.

    If it fails or is cut off, doing it again finishes it.
    """
    if not trial.frozen:
        raise CatdeskError("No files have gone out yet. Remove the translator from the design.")
    erase_translator(trial.path, code)
    with trial.writing() as db:
        erase_return(db, code)
        db.delete("preparation", translator=code)
        db.add("withdrawn", translator=code)
    trial.compact()
    erase_backups(project_uuid(trial.uuid, code))
    forget_name(trial, code)
    deleted = [p for p in known_copies(trial.uuid, code) if owner_of(p) == (trial.uuid, code)]
    for path in deleted:
        try:
            with locked(path):
                path.unlink()
        except OSError as error:
            raise CatdeskError(
                f"{path} could not be deleted: {error.strerror}. Delete it yourself; the rest of "
                f"{code}'s data are erased."
            ) from error
    forget_copies(trial.uuid, code)
    return deleted


def beyond_reach(trial: Trial) -> str:
    """What the evaluator must still do after a withdrawal."""
    key = "" if key_path(trial).exists() else " their name in any key file kept elsewhere,"
    return (
        f"Still to be erased by you:{key} reports and tables that you have saved, copies of the "
        "trial, and files in mail or on other computers."
    )


def erase_return(db: Tables, code: str) -> None:
    for table in ("events", "segments", "returns"):
        db.delete(table, translator=code)


def withdraw_own_file(path: Path, languages: LanguagePair) -> None:
    """Leave only a notice of the withdrawal, which has the same effect when it is merged."""
    own, _ = peek(path)
    with (
        locked(path),
        replacing(path, overwrite=True) as draft,
        Project.create(draft, languages) as project,
    ):
        store_assignment(project, Assignment(own.trial, own.title, own.code))
        store_record(project, RunState(stage=RunStage.WITHDRAWN))
    erase_backups(project_uuid(own.trial, own.code))
