"""A combo box to type in, which never chooses for the user."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter

_STEPPING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class TypedChoice(QComboBox):
    """An editable list whose first entry is blank.

    Qt's own would complete "es" to Estonian, and take its first entry at a stray arrow key, turn
    of the wheel, or Enter in the open list.
    """

    def __init__(self, name: str, placeholder: str) -> None:
        """`name` is its accessible name."""
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName(name)
        self.addItem("")
        completer, field = self.completer(), self.lineEdit()
        assert completer is not None
        assert field is not None
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        field.setPlaceholderText(placeholder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPPING:
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
