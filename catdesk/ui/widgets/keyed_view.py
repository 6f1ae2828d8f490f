"""A view that is worked with single keys."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from catdesk.ui.widgets.messages import reporting


class KeyedView(QWidget):
    """A view that runs `keys` for the presses that the focused widget has no use for."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[str, Callable[[], object]] = {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(event.key())
        name = QKeySequence(
            event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier | key
        ).toString()
        # On a French keyboard, digits are typed with Shift.
        run = self.keys.get(event.text() if event.text().isdecimal() else name)
        if run is None:
            super().keyPressEvent(event)
        # A key that is held down would judge sentences that nobody has read.
        elif not event.isAutoRepeat():
            with reporting(self):
                run()
