"""A list whose rows are rich text. Rows are made as they scroll into view, so it can be long."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.buttons import popup_menu
from catdesk.ui.widgets.labels import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

ROOT = QModelIndex()
PAGE = 40
_MARGIN = 7
_TICK_WIDTH = 24


@dataclass(frozen=True, slots=True)
class RichRow:
    """The contents of one row."""

    html: str
    spoken: str
    """For screen readers."""
    tip: str = ""


class _RichModel(QAbstractListModel):
    """A list model that makes its rows on demand."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.total = self.fetched = 0
        self.make: Callable[[int], RichRow] = lambda _row: RichRow("", "")
        self.unticked: set[int] | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.fetched

    def canFetchMore(self, parent: Index) -> bool:
        return self.fetched < self.total

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            end = min(self.total, self.fetched + PAGE)
            self.beginInsertRows(ROOT, self.fetched, end - 1)
            self.fetched = end
            self.endInsertRows()

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.AccessibleTextRole:
            return self.make(index.row()).spoken
        if role == Role.ToolTipRole:
            return plain_tip(self.make(index.row()).tip)
        if role == Role.CheckStateRole and self.unticked is not None:
            off = index.row() in self.unticked
            return Qt.CheckState.Unchecked if off else Qt.CheckState.Checked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or self.unticked is None:
            return False
        self.unticked ^= {index.row()}
        self.dataChanged.emit(index, index)
        return True


class _RichDelegate(QStyledItemDelegate):
    """The painter of rich-text rows."""

    def __init__(self, view: "RichList", rows: _RichModel) -> None:
        super().__init__(view)
        self.documents: dict[int, QTextDocument] = {}
        self._view, self._rows = view, rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, ceil(self._document(index.row()).size().height()) + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area: QRect = option.rect
        if index.row() == self._view.current_row:
            painter.fillRect(area, ink(Ink.ACTIVE))
            if self._view.hasFocus():
                painter.fillRect(area.left(), area.top(), 2, area.height(), ink(Ink.ACCENT))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, ink(Ink.RULE))
        if self._indent:
            tick = QStyleOptionViewItem(option)
            tick.state = QStyle.StateFlag.State_Enabled
            super().paint(painter, tick, index)
        painter.save()
        painter.translate(area.left() + self._indent, area.top())
        self._document(index.row()).drawContents(painter)
        painter.restore()

    @property
    def _indent(self) -> int:
        return 0 if self._rows.unticked is None else _TICK_WIDTH

    def _document(self, row: int) -> QTextDocument:
        if row not in self.documents:
            self.documents[row] = document = QTextDocument()
            document.setDefaultFont(self._view.font())
            document.setDocumentMargin(_MARGIN)
            document.setHtml(self._rows.make(row).html)
        document, width = self.documents[row], self._view.viewport().width() - self._indent
        if document.textWidth() != width:
            document.setTextWidth(width)
        return document


class RichList(QListView):
    """A list view of rich-text rows."""

    chosen = Signal(int)
    """Enter, or a double click, on this row."""
    moved = Signal()
    """Another row is current, or none."""
    ticked = Signal()
    menu_requested = Signal(QMenu, int)
    """The context menu of this row is about to open; add to it."""

    def __init__(self, name: str, *, framed: bool = False) -> None:
        super().__init__()
        self.placeholder = ""
        self._rows = _RichModel(self)
        self._painter = _RichDelegate(self, self._rows)
        self.setModel(self._rows)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.StyledPanel if framed else QFrame.Shape.NoFrame)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # makes Qt lay the rows out again when the width changes
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(lambda index: self.chosen.emit(index.row()))
        self.selectionModel().currentChanged.connect(self.moved)
        self._rows.dataChanged.connect(self.ticked)

    @property
    def current_row(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    @property
    def unticked(self) -> set[int]:
        return self._rows.unticked or set()

    def show_rows(
        self,
        count: int,
        make: Callable[[int], RichRow],
        placeholder: str = "",
        unticked: set[int] | None = None,
    ) -> None:
        """`placeholder` stands where there are no rows. With `unticked`, rows have tick boxes."""
        self.placeholder = placeholder
        self._rows.beginResetModel()
        self._painter.documents.clear()
        self._rows.total, self._rows.fetched = count, min(count, PAGE)
        self._rows.make, self._rows.unticked = make, unticked
        self._rows.endResetModel()
        self.moved.emit()

    def go_to(self, row: int) -> None:
        while self._rows.fetched <= row < self._rows.total:
            self._rows.fetchMore(ROOT)
        self.setCurrentIndex(self._rows.index(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current_row is not None:
            self.chosen.emit(self.current_row)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current_row is not None:
            menu = popup_menu(self)
            self.menu_requested.emit(menu, self.current_row)
            menu.close() if menu.isEmpty() else menu.popup(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._painter.documents.clear()
            self.scheduleDelayedItemsLayout()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows.total:
            with QPainter(self.viewport()) as painter:
                painter.setPen(ink(Ink.QUIET))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                area = self.viewport().rect().adjusted(20, 0, -20, 0)
                painter.drawText(area, flags, self.placeholder)
