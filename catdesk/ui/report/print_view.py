"""A document on screen as it prints: dark on white in either theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QResizeEvent, QTextOption
from PySide6.QtWidgets import QListWidget, QTextBrowser

from catdesk.study.presentation.html import PRINT_WIDTH
from catdesk.ui.widgets.layouts import named

_MARGIN = 20


class PrintView(QTextBrowser):
    """A read-only view of a page as it prints."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.setAccessibleName(name)
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Base, QColor("white"))
        self.setPalette(palette)
        self.setMinimumWidth(
            PRINT_WIDTH + 2 * _MARGIN + self.verticalScrollBar().sizeHint().width() + 4
        )
        self.horizontalScrollBar().rangeChanged.connect(self._ignore_rounding)

    def _ignore_rounding(self, _least: int, most: int) -> None:
        """Qt rounds a table's columns up, so one of full width can be a pixel too wide."""
        if 0 < most <= _MARGIN:
            self.horizontalScrollBar().setMaximum(0)

    def show_markup(self, markup: str) -> None:
        """From `render_for_print`. The place in the text is kept."""
        place = self.verticalScrollBar().value()
        self.setHtml(markup)
        self._centre()
        self.verticalScrollBar().setValue(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre()

    def _centre(self) -> None:
        frame = self.document().rootFrame()
        margins = frame.frameFormat()
        side = max(0, (self.viewport().width() - PRINT_WIDTH) // 2 - 2)
        margins.setMargin(_MARGIN)
        margins.setLeftMargin(side)
        margins.setRightMargin(side)
        frame.setFrameFormat(margins)


def side_list(name: str, *, wrap: bool = True) -> QListWidget:
    """What there is to show, beside what is shown."""
    items = named(QListWidget(), name)
    items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    items.setSpacing(2)
    items.setWordWrap(wrap)
    items.setUniformItemSizes(not wrap)
    return items
