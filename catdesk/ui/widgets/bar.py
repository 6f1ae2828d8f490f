"""A strip above the grid that says something without taking the keyboard."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import plain_caption, plain_label


class Bar(QWidget):
    """A strip with a message and buttons."""

    def __init__(self, text: str = "", background: Ink = Ink.ACTIVE) -> None:
        super().__init__()
        self.label = plain_label(text)
        self._background = background
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(14, 7, 10, 8)
        self.row.addWidget(self.label, 1)

    def add_button(self, text: str, run: Callable[[], object]) -> QPushButton:
        made = button(plain_caption(text), run)
        self.row.addWidget(made)
        return made

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink(self._background))
            painter.fillRect(0, self.height() - 1, self.width(), 1, ink(Ink.RULE))
