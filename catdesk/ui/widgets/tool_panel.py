"""What the panels below the grid share."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


class ToolPanel(QWidget):
    """A panel that is called up for a task, and put away with Escape."""

    finished = Signal()
    """The keyboard should go back to the target."""
    dismissed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
            self.finished.emit()
        else:
            super().keyPressEvent(event)
