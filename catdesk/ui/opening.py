"""Opening any file in the right window."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.database import DamagedFileError
from catdesk.editing.policy import Policy, stored_aids
from catdesk.editing.session import Session
from catdesk.errors import CatdeskError
from catdesk.project.backups import backups_of, restore
from catdesk.project.jobs.reading import JOB_SUFFIXES
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT, SUFFIX
from catdesk.ui.choosers import choose_files, work_in
from catdesk.ui.preferences import remember
from catdesk.ui.start import StartWindow
from catdesk.ui.study_tools import OPENERS, STUDY_SUFFIXES, install_tools
from catdesk.ui.widgets.messages import choose, reporting
from catdesk.ui.window import EditorWindow
from catdesk.ui.windows import open_windows, show_window
from catdesk.ui.wording import tr


@dataclass(frozen=True, slots=True)
class LaunchOptions:
    """What the command line asked for."""

    source_language: str | None = None
    target_language: str | None = None
    model: str | None = None


_NO_OPTIONS = LaunchOptions()


def show_start(options: LaunchOptions = _NO_OPTIONS) -> StartWindow:
    window = StartWindow(
        lambda paths: open_files(window, paths, options),
        lambda: choose_and_open(window, options),
        install_tools,
    )
    show_window(window)
    return window


def choose_and_open(parent: QWidget, options: LaunchOptions = _NO_OPTIONS) -> None:
    kinds = {
        tr("Documents, projects and trials"): (*JOB_SUFFIXES, SUFFIX, *STUDY_SUFFIXES),
        tr("catdesk projects"): (SUFFIX,),
    }
    open_files(parent, choose_files(parent, tr("Open"), kinds), options)


def open_files(
    parent: QWidget | None, paths: Sequence[Path], options: LaunchOptions = _NO_OPTIONS
) -> None:
    """Documents, folders and packages make one new project; other files each get a window."""
    documents = [path for path in paths if path.is_dir() or path.suffix.lower() in JOB_SUFFIXES]
    with reporting(parent):
        for path in paths:
            if path not in documents:
                _show(_window_for(parent, path, options), path)
        if documents and (made := _project_for(parent, documents, options)):
            _show(_editor_for(parent, made, options), made)


def open_file(parent: QWidget | None, path: Path, options: LaunchOptions = _NO_OPTIONS) -> None:
    open_files(parent, [path], options)


def _project_for(
    parent: QWidget | None, paths: Sequence[Path], options: LaunchOptions
) -> Path | None:
    from catdesk.ui.new_project import project_for  # A project's window starts without it.

    return project_for(parent, paths, options.source_language, options.target_language)


def _show(window: QWidget | None, path: Path) -> None:
    if window is None:
        return
    remember(window.parts.session.project.path if isinstance(window, EditorWindow) else path)
    work_in(path.parent)
    show_window(window)
    window.raise_()
    for other in open_windows():
        if isinstance(other, StartWindow):
            other.close()


def _window_for(parent: QWidget | None, path: Path, options: LaunchOptions) -> QWidget | None:
    if path.suffix.lower() != SUFFIX:
        for opener in OPENERS:
            if (window := opener(path)) is not None:
                return window
        ours = path.suffix.lower() in STUDY_SUFFIXES or backups_of(path) or PROJECT.describes(path)
        if not ours:
            _project_for(parent, [path], _NO_OPTIONS)  # raises, with advice for its kind of file
    return _editor_for(parent, path, options)


def _editor_for(parent: QWidget | None, path: Path, options: LaunchOptions) -> EditorWindow | None:
    for window in open_windows():
        if isinstance(window, EditorWindow) and window.parts.session.project.path == path.resolve():
            return window
    try:
        project = Project(path)
    except DamagedFileError as error:
        if restored := _restored(parent, path, error):
            open_file(parent, restored, options)
        return None
    from catdesk.ui.features import FEATURES

    aids = stored_aids(project)
    session = Session(project, Policy(replace(aids, model=options.model or aids.model)))
    editor: EditorWindow = EditorWindow(session, FEATURES, None, lambda p: open_file(editor, p))
    return editor


def _restored(parent: QWidget | None, path: Path, damage: CatdeskError) -> Path | None:
    backups = backups_of(path)
    if not backups:
        raise CatdeskError(tr("{} This computer has no backup of it.").format(damage))
    question = tr(
        "{} is damaged. Which backup do you want to go on from? It becomes a new file beside the "
        "damaged one."
    ).format(path.name)
    times = [f"{backup.made:%Y-%m-%d\n%H:%M:%S}" for backup in backups]
    chosen = choose(parent, question, *times, cancel=tr("Cancel"))
    return None if chosen is None else restore(backups[chosen], path)
