"""Starting the Qt application."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from catdesk.errors import Cancelled, explanation
from catdesk.faults import fault_log, start_fault_log
from catdesk.folders import resource
from catdesk.ui.blinking import CursorBlinkTimer
from catdesk.ui.opening import LaunchOptions, open_file, show_start
from catdesk.ui.style import FusionStyle
from catdesk.ui.theme import apply_theme
from catdesk.ui.widgets.messages import show_error
from catdesk.ui.windows import open_windows
from catdesk.ui.wording import tr

_ECHO_MS = 3000


def run(path: Path | None, options: LaunchOptions) -> int:
    application = QApplication(["catdesk"])
    prepare(application)
    start_fault_log()
    sys.excepthook = FaultDialog()
    threading.excepthook = lambda fault: _log(fault.exc_value)
    # Qt's loop would keep Ctrl+C from Python. Nothing is lost: saving is continuous.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "darwin":
        application.installEventFilter(FinderFiles(application, sys.orig_argv))
    try:
        if path is not None:
            open_file(None, path, options)
    except Exception as error:  # Qt's loop, which calls the hook, is not running yet.
        sys.excepthook(type(error), error, error.__traceback__)
    if not open_windows():
        show_start(options)
    code = application.exec()
    gc.freeze()  # Collecting a model's objects would only delay the exit.
    return code


def prepare(application: QApplication) -> None:
    """Give an application catdesk's name and look."""
    application.setApplicationName("catdesk")
    application.setDesktopFileName("catdesk")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    application.setStyle(FusionStyle())
    CursorBlinkTimer(application)
    apply_theme()
    application.styleHints().colorSchemeChanged.connect(apply_theme)


class FaultDialog:
    """The box for `sys.excepthook`. An error that keeps happening does not pile them up."""

    def __init__(self) -> None:
        self._showing = False

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Cancelled):
            return
        if (message := explanation(error)) is None:
            _log(error)
            message = tr(
                "Something unexpected went wrong, and the last action may not have been finished. "
                "You can go on working.\n\nThe details are in {}. They hold none of your text."
            ).format(fault_log())
        if not self._showing and threading.current_thread() is threading.main_thread():
            self._showing = True
            try:
                show_error(QApplication.activeWindow(), message)
            finally:
                self._showing = False


class FinderFiles(QObject):
    """An event filter for macOS, which sends a double-clicked file as an event.

    At the start it also sends one for each word of the command line, which has been dealt with.
    """

    def __init__(self, parent: QObject, arguments: Sequence[str]) -> None:
        super().__init__(parent)
        self._echoes = {os.path.realpath(argument) for argument in arguments}
        QTimer.singleShot(_ECHO_MS, self, lambda: self._echoes.clear())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        if os.path.realpath(event.file()) not in self._echoes:
            open_file(QApplication.activeWindow(), Path(event.file()))
        return True


def _log(error: BaseException | None) -> None:
    logging.getLogger(__name__).error("an unexpected error", exc_info=error)
