"""The text cursor stops blinking when it is left alone. Each blink repaints its row."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

_REST_AFTER_MS = 10_000


class CursorBlinkTimer(QTimer):
    """The timer that rests every field's cursor. Qt's flash time is this process's own."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application, singleShot=True, interval=_REST_AFTER_MS)
        self._usual = application.cursorFlashTime()
        self.timeout.connect(self._rest)
        application.focusChanged.connect(self._wake)
        application.inputMethod().cursorRectangleChanged.connect(self._wake)

    def _rest(self) -> None:
        QApplication.setCursorFlashTime(0)

    def _wake(self) -> None:
        QApplication.setCursorFlashTime(self._usual)
        self.start()
