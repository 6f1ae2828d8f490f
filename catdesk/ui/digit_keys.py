"""Ctrl with a digit, on keyboards whose number row types something else without Shift."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

_ROW = "1234567890"
# The keys' places: virtual key codes on macOS, scan codes on Windows, XKB key codes elsewhere.
_PLACES = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "win32": range(2, 12)}.get(
    sys.platform, range(10, 20)
)
_AZERTY = {"&": "1", "É": "2", '"': "3", "(": "5", "È": "7", "_": "8", "Ç": "9", "À": "0"}
"""For on-screen keyboards, which give no place. Other layouts have ' and - without Shift too."""


class DigitKeys(QObject):
    """An event filter that runs a window's command for Ctrl and the digit printed on a key."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (action := self._action_for(event)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            action.trigger()
        return True

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            return None
        key = QKeySequence(event.key()).toString()
        place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
        digit = dict(zip(_PLACES, _ROW, strict=True)).get(place) if place else _AZERTY.get(key)
        if digit is None or key == digit:
            return None
        wanted = QKeySequence(f"Ctrl+{digit}")
        actions = self._window.findChildren(QAction)
        return next((a for a in actions if wanted in a.shortcuts() and a.isEnabled()), None)
