"""The middle of the editor's window: bars, then the grid or a page that covers it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from catdesk.ui.widgets.layouts import vbox


class Stage(QWidget):
    """The editor window's central widget."""

    covered = Signal(bool)

    def __init__(self, grid: QWidget, footer: QWidget) -> None:
        super().__init__()
        self.page: QWidget | None = None
        self._grid, self._footer = grid, footer
        self._column = vbox((grid, 1), footer, margin=0, spacing=0)
        self.setLayout(self._column)

    @property
    def bars(self) -> list[QWidget]:
        items = map(self._column.itemAt, range(self._column.indexOf(self._grid)))
        return [bar for item in items if item and (bar := item.widget())]

    def add_bar(self, bar: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self._grid), bar)

    def cover(self, page: QWidget | None) -> None:
        """Show a page in place of the text, or with None the text. The last page is deleted."""
        if self.page is not None and self.page is not page:
            self.page.hide()
            self.page.deleteLater()
        self.page = page
        self._grid.setVisible(page is None)
        self._footer.setVisible(page is None)
        if page is not None:
            self._column.addWidget(page, 1)
            page.show()
        self.covered.emit(page is not None)
        (page or self._grid).setFocus()
