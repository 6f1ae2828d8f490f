"""A table that asks for a row only when it is on screen, and leaves letters to its view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.labels import plain_tip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_MOVING = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}


@dataclass(frozen=True, slots=True)
class TableColumn:
    """A column's title and width."""

    title: str
    width: int = 0
    """In characters; 0 shares what is left."""
    figures: bool = False


@dataclass(frozen=True, slots=True)
class TableCell:
    """A cell's text and look."""

    text: str
    ink: Ink | None = None
    strong: bool = False


Cells = Callable[[int], Sequence[str | TableCell]]


class LazyTableModel(QAbstractTableModel):
    """A table model that makes its rows on demand."""

    def __init__(self, view: QTableView, columns: Sequence[TableColumn]) -> None:
        super().__init__(view)
        self._columns = columns
        self.count = 0
        self.cells: Cells = lambda _row: ()

    def reset(self, count: int, cells: Cells) -> None:
        self.beginResetModel()
        self.count, self.cells = count, cache(cells)
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self._columns[section].title if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> Any:
        found = self.cells(index.row())[index.column()]
        cell = found if isinstance(found, TableCell) else TableCell(found)
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.ToolTipRole:
            return plain_tip(cell.text)
        if role == _Role.ForegroundRole and cell.ink:
            return ink(cell.ink)
        if role == _Role.FontRole and cell.strong:
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        return self._alignment(index.column()) if role == _Role.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        flag = Qt.AlignmentFlag
        side = flag.AlignRight if self._columns[column].figures else flag.AlignLeft
        return side | flag.AlignVCenter


class LazyTable(QTableView):
    """A read-only table view of any length."""

    moved = Signal()
    """The selection or the rows have changed."""

    def __init__(self, name: str, columns: Sequence[TableColumn], *, several: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        mode = QTableView.SelectionMode
        self.setSelectionMode(mode.ExtendedSelection if several else mode.SingleSelection)
        self._rows = LazyTableModel(self, columns)
        self.setModel(self._rows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(0)
        for index, each in enumerate(columns):
            if each.width:
                header.resizeSection(index, each.width * self.fontMetrics().horizontalAdvance("0"))
            else:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(lambda *_: self.moved.emit())

    def __len__(self) -> int:
        return self._rows.count

    @property
    def current(self) -> int | None:
        index = self.currentIndex()
        return index.row() if index.isValid() else None

    @property
    def chosen(self) -> list[int]:
        """The selected rows, or else the current one."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return rows or ([] if self.current is None else [self.current])

    def show_rows(self, count: int, cells: Cells, current: int | None = None) -> None:
        """Without `current`, the place in the list is kept."""
        wanted = self.current or 0 if current is None else current
        scrolled = self.verticalScrollBar().value()
        self._rows.reset(count, cells)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.go_to(wanted)
        if not count:
            self.moved.emit()

    def go_to(self, row: int) -> None:
        """To the nearest row that there is, with the next few in sight."""
        last = len(self) - 1
        index = self._rows.index(max(0, min(row, last)), 0)
        flag = self.selectionModel().SelectionFlag
        self.scrollTo(self._rows.index(min(row + 3, last), 0))
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
        self.scrollTo(index)

    def select(self, rows: Sequence[int]) -> None:
        """Add these rows to the selection."""
        selection, flag = QItemSelection(), self.selectionModel().SelectionFlag
        for index in (self._rows.index(row, 0) for row in rows):
            selection.select(index, index)
        self.selectionModel().select(selection, flag.Select | flag.Rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.go_to(0 if event.key() == Qt.Key.Key_Home else len(self))
        elif event.key() in _MOVING or event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()
