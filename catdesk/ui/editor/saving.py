"""Saving is automatic. This keeps backups, and speaks up at once when saving fails."""

from concurrent.futures import wait

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from catdesk.database import DamagedFileError
from catdesk.editing.policy import Permission
from catdesk.errors import CatdeskError
from catdesk.files import free_path
from catdesk.project.backups import back_up
from catdesk.project.project import Project
from catdesk.study.judging.store import Judgements
from catdesk.ui.choosers import last_folder
from catdesk.ui.commands import Menu
from catdesk.ui.outputs import choose_new_file
from catdesk.ui.preferences import remember
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.messages import choose, reporting
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr
from catdesk.ui.work import BackgroundTask, on_ui_thread, run_with_progress, waiting

_FIRST_BACKUP_MS = 5000
_BACKUP_MS = 15 * 60_000


def install(parts: WindowParts) -> None:
    project, window = parts.session.project, parts.window

    def show_fault() -> None:
        if fault := project.writer.fault:
            bar.label.setText(tr("Your latest work is not saved. {}").format(fault))
        bar.setVisible(bool(fault))

    def save() -> None:
        project.save()
        parts.say(tr("Saved. catdesk also saves by itself as you type."))

    def save_as() -> None:
        old = project.path.stem
        try:
            if _saved_elsewhere(window, project):
                parts.say(tr("You are now working in {}.").format(project.path))
        finally:
            window.setWindowTitle(window.windowTitle().replace(old, project.path.stem, 1))
            show_fault()

    bar = Bar(background=Ink.REMOVED)
    bar.add_button(tr("Save in another place…"), save_as)
    parts.stage.add_bar(bar)
    bar.hide()
    project.writer.tried.connect(on_ui_thread(window, show_fault))
    parts.commands.separator(Menu.FILE)
    parts.commands.add("save", Menu.FILE, tr("&Save"), save, "Ctrl+S")
    if parts.allows(Permission.FILES):
        parts.commands.add("save_as", Menu.FILE, tr("Save project &as…"), save_as, "Ctrl+Shift+S")
    parts.session.closed.connect(_Backups(parts).finish)


def secure(parent: QWidget, project: Project) -> bool:
    """Before closing: true once everything is saved, or the translator has given it up."""
    while True:
        try:
            project.save()
        except CatdeskError as error:
            answers = (tr("Save in another place…"), tr("Close and lose the latest work"))
            warning = QMessageBox.Icon.Warning
            answer = choose(parent, str(error), *answers, cancel=tr("Cancel"), icon=warning)
            if answer != 0:
                return answer == 1
            with reporting(parent):
                _saved_elsewhere(parent, project)
        else:
            return True


def _saved_elsewhere(parent: QWidget, project: Project) -> bool:
    kinds = {tr("catdesk files"): (project.path.suffix,)}
    proposed = free_path(last_folder() / project.path.name)
    path = choose_new_file(parent, tr("Save project as"), kinds, proposed)
    if path:
        judgements = Judgements.beside(project.path)
        project.save_as(path, waiting(parent, tr("Saving…")))
        remember(path)
        with reporting(parent):  # The translation is safe, whatever becomes of these.
            judgements.follow(path)
    return path is not None


class _Backups:
    """Soon after opening; then, if there was work, every quarter of an hour and on closing."""

    def __init__(self, parts: WindowParts) -> None:
        self._parts = parts
        self._project = parts.session.project
        self._due = True
        self._task: BackgroundTask[None] | None = None
        self._timer = QTimer(parts.window, interval=_FIRST_BACKUP_MS)
        self._timer.timeout.connect(lambda: self._start())
        self._timer.start()
        self._ended = on_ui_thread(parts.window, self._report)
        self._project.changed.connect(self._note_work)
        self._project.rearranged.connect(self._note_work)
        self._project.saved_as.connect(self._note_work)

    def finish(self) -> None:
        self._timer.stop()
        self._await()
        self._start()
        self._await()

    def _await(self) -> None:
        if self._task:
            running = [self._task.outcome]
            run_with_progress(self._parts.window, tr("Keeping a backup…"), lambda _: wait(running))

    def _note_work(self, *_changes: object) -> None:
        self._due = True

    def _start(self) -> None:
        self._timer.setInterval(_BACKUP_MS)
        if self._due:
            self._due = False
            self._task = BackgroundTask(lambda _: back_up(self._project))
            self._task.outcome.add_done_callback(lambda done: self._ended(done.exception()))

    def _report(self, error: Exception | None) -> None:
        if isinstance(error, DamagedFileError):
            advice = tr("{} First export your work for review, as XLIFF.").format(error)
            self._parts.stage.add_bar(Bar(advice, Ink.REMOVED))
        elif error:
            self._parts.say(tr("No backup could be kept. {}").format(error))
