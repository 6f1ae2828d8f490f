"""A short list with columns."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from catdesk.ui.widgets.labels import plain_tip


class ItemList(QTreeWidget):
    """A short list with columns, to read and select."""

    def __init__(self, name: str, header: Sequence[str], wide: int = 0) -> None:
        """The column `wide` takes the spare width."""
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setAccessibleName(name)
        self.setHeaderLabels(list(header))
        self.setStyleSheet("QTreeView::item { padding: 4px 12px 4px 2px }")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> list[int]:
        return sorted(map(self.indexOfTopLevelItem, self.selectedItems()))

    def choose(self, row: int) -> None:
        if item := self.topLevelItem(min(row, self.topLevelItemCount() - 1)):
            self.setCurrentItem(item)

    def show_rows(self, rows: Iterable[Sequence[str | int]]) -> None:
        """The selection stays where it was. Numbers stand to the right."""
        chosen = self.chosen
        self.clear()
        for cells in rows:
            item = QTreeWidgetItem(self)
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    item.setText(column, self.locale().toString(cell))
                    item.setTextAlignment(column, right)
                else:
                    item.setText(column, cell)
                    item.setToolTip(column, plain_tip(cell))
        if chosen:
            self.choose(chosen[0])
