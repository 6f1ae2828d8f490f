"""Top-level windows: keeping them alive, and files dropped on them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

# Python would collect a window that has no parent and no name.
_shown: dict[int, QWidget] = {}


def show_window(window: QWidget) -> None:
    """It lives until it is closed."""
    key = id(window)
    _shown[key] = window
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: _shown.pop(key, None))
    window.show()
    window.activateWindow()


def open_windows() -> list[QWidget]:
    return [window for window in _shown.values() if window.isVisible()]


class FileDropFilter(QObject):
    """An event filter that hands the files dropped on a window to `take`."""

    def __init__(self, window: QWidget, take: Callable[[list[Path]], object]) -> None:
        super().__init__(window)
        self._take = take
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # Later, or the program that the files came from would hang while a dialog is up.
                QTimer.singleShot(0, self, lambda: self._take(paths))
        return bool(paths)
