"""The dialogs that correct a job, copy it, and save its questions."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from catdesk.editing.jobs.clients import client_for, client_of
from catdesk.editing.jobs.copying import copy_job
from catdesk.editing.jobs.correcting import JobCorrection, correct_job, plan_correction
from catdesk.editing.jobs.questions import require_questions, write_questions
from catdesk.errors import Cancelled
from catdesk.progress import Progress
from catdesk.project.attachments import client_owning
from catdesk.ui.jobs.fields import ClientField, LanguageFields
from catdesk.ui.outputs import save_output, unused_path
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.widgets.messages import inform, reporting
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import open_windows
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def correct_in_dialog(parts: WindowParts) -> None:
    project = parts.session.project
    present = client_of(project)
    name = ClientField(present.name if present else "")
    languages = LanguageFields(project.languages.source, project.languages.target)
    about = tr(
        "Your translations stay. What this job wrote to the memory and glossary of another client "
        "or language moves with it."
    )
    rows = ((tr("&Client"), name), ("", name.effect), *languages.rows, plain_label(about))
    dialog = FormDialog(parts.window, tr("Client and languages"), tr("Save"), *rows)
    planned: list[JobCorrection] = []

    def plan() -> None:
        with client_for(name.client_name, pair := languages.pair()) as client:
            if (pair, client) != (project.languages, present):
                work = partial(plan_correction, project, pair, client)
                if (correction := run_with_progress(dialog, tr("Reading…"), work)) is None:
                    raise Cancelled
                planned.append(correction)

    if dialog.ask(plan) and planned:
        _reopen_corrected(parts, planned[0])


def _reopen_corrected(parts: WindowParts, correction: JobCorrection) -> None:
    """Every part of a session is built for its languages, so the window is opened anew."""
    from catdesk.ui.opening import open_file  # It opens windows that have this feature.

    detached: list[Path] | None = None
    with ExitStack() as stack:
        stack.callback(
            QApplication.setQuitOnLastWindowClosed, QApplication.quitOnLastWindowClosed()
        )
        QApplication.setQuitOnLastWindowClosed(False)
        if not parts.window.close():
            return
        path = parts.session.project.path
        with reporting(None):
            detached = run_with_progress(
                None, tr("Saving…"), lambda _: correct_job(path, correction)
            )
        open_file(None, path)
    if own := [each.name for each in detached or () if not client_owning(each)]:
        inform(None, tr("The job no longer uses {}.").format(", ".join(own)))
    if not open_windows():
        QApplication.quit()


def copy_in_dialog(parts: WindowParts) -> None:
    project = parts.session.project
    target = LanguageBox(tr("Target language"))
    about = tr(
        "The copy goes beside this project. It has the same documents, segments and client, and "
        "nothing translated."
    )
    rows = ((tr("&Into"), target), plain_label(about, quiet=True))
    dialog = FormDialog(parts.window, tr("Copy for another language"), tr("Copy"), *rows)
    made: list[Path] = []

    def copy() -> None:
        def work(progress: Progress) -> None:
            assert path is not None
            copy_job(project, path, code, progress)
            made.append(path)

        code, stem = target.code(), project.path.stem.removesuffix(f" {project.languages.target}")
        if path := unused_path(dialog, project.path.with_stem(f"{stem} {code}")):
            run_with_progress(dialog, tr("Copying…"), work)
        if not made:
            raise Cancelled

    if dialog.ask(copy):
        parts.open_file(made[0])


def save_questions(parts: WindowParts) -> None:
    project = parts.session.project
    questions = require_questions(project)
    if saved := save_output(
        parts.window,
        tr("Export the questions"),
        {tr("Excel workbook"): [".xlsx"], "CSV": [".csv"]},
        project.path.with_name(tr("{} questions").format(project.path.stem)),
        "questions",
        lambda draft, _: write_questions(draft, questions),
        project.path,
    ):
        parts.say(
            tr("Questions written to {}: {}.").format(saved.path.name, number(len(questions)))
        )
