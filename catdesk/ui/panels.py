"""The panels around the grid, and the layout that is remembered."""

from enum import Enum

from PySide6.QtCore import QByteArray, Qt, SignalInstance
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QDockWidget,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QTabWidget,
    QTextEdit,
    QWidget,
)

from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.rich_list import RichList
from catdesk.ui.widgets.tool_panel import ToolPanel

_FIRST_WIDTH = 330
_BOTTOM_SHARE = 0.36
"""Of the window's height: at 768 pixels, five results of two lines."""
_UNLIMITED = 2**24 - 1


class DockArea(Enum):
    """Where a panel first stands."""

    RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
    """Panels here stand one above the other."""
    BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
    """Panels here share the space as tabs."""


class Panels:
    """A window's dock widgets.

    One that tells whether it is `filled` stays away until it first is. After that it folds to its
    title while it is empty, so that the grid does not change its width from segment to segment.
    """

    def __init__(self, window: QMainWindow, menu: QMenu) -> None:
        self.docks: dict[str, QDockWidget] = {}
        self._window = window
        self._menu = menu
        self._put_away: list[QDockWidget] | None = None
        self._empty: set[QDockWidget] = set()
        self._unused: set[QDockWidget] = set()
        """Those that are hidden only for having had nothing to show."""
        self._heights: dict[QDockWidget, int] = {}
        self._open: list[QDockWidget] = []
        self._restored: tuple[str, object] = ("", None)
        window.setCorner(Qt.Corner.BottomRightCorner, DockArea.BOTTOM.value)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)

    def add(
        self,
        name: str,
        title: str,
        widget: QWidget,
        side: DockArea = DockArea.RIGHT,
        shown: bool = True,
        filled: SignalInstance | None = None,
    ) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(name)
        dock.setWidget(widget)
        neighbours = self._on(side)
        self._window.addDockWidget(side.value, dock)
        if side is DockArea.BOTTOM and neighbours:
            self._window.tabifyDockWidget(neighbours[-1], dock)
        if isinstance(widget, ToolPanel):
            widget.dismissed.connect(dock.hide)
        if filled is not None:
            self._empty.add(dock)
            filled.connect(lambda has: self._follow_contents(dock, has))
        dock.toggleViewAction().triggered.connect(lambda: self._follow_toggle(dock))
        if not shown:
            dock.hide()
        self._menu.addAction(dock.toggleViewAction())
        self.docks[name] = dock
        return dock

    def reveal(self, name: str) -> None:
        if self._put_away is None:
            self.docks[name].show()
            self.docks[name].raise_()
            self._follow_toggle(self.docks[name])

    def set_text_font(self, font: QFont) -> None:
        """For what panels show of the text, not for their controls."""
        for dock in self.docks.values():
            for view in dock.findChildren(QAbstractScrollArea):
                if isinstance(view, RichList | QTextEdit | QPlainTextEdit):
                    view.setFont(font)

    def set_resting(self, resting: bool) -> None:
        """Hide every panel, or bring back those that were hidden so."""
        if resting and self._put_away is None:
            self._put_away = [dock for dock in self.docks.values() if not dock.isHidden()]
            for dock in self._put_away:
                dock.hide()
        elif not resting and self._put_away is not None:
            for dock in self._put_away:
                dock.show()
            self._put_away = None

    def restore_layout(self) -> None:
        resting = self._put_away is not None
        self.set_resting(False)
        for side, size, direction in (
            (DockArea.RIGHT, _FIRST_WIDTH, Qt.Orientation.Horizontal),
            (
                DockArea.BOTTOM,
                round(self._window.height() * _BOTTOM_SHARE),
                Qt.Orientation.Vertical,
            ),
        ):
            docks = self._on(side)
            self._window.resizeDocks(docks, [size] * len(docks), direction)
        stored = preference(self._layout_key, "")
        self._window.restoreState(_unpacked(stored))
        self._restored = (stored, self._arrangement())
        self._window.restoreGeometry(_unpacked(preference("geometry", "")))
        self._unused = {dock for dock in self._empty if not dock.isHidden()}
        for dock in self._unused:
            dock.hide()
        self.set_resting(resting)

    def save_layout(self) -> None:
        """A window whose panels were left alone does not undo what another has saved meanwhile."""
        for dock in self._unused:
            dock.show()
        stored, arrangement = self._restored
        ours = self._arrangement() != arrangement or preference(self._layout_key, "") == stored
        if ours and self._put_away is None:
            set_preference(self._layout_key, _packed(self._window.saveState()))
        set_preference("geometry", _packed(self._window.saveGeometry()))

    def _follow_contents(self, dock: QDockWidget, filled: bool) -> None:
        if filled != (dock in self._empty):
            return
        self._empty ^= {dock}
        if filled and dock in self._unused:
            self._unused.remove(dock)
            dock.show() if self._put_away is None else self._put_away.append(dock)
        self._fold()

    def _follow_toggle(self, dock: QDockWidget) -> None:
        """A panel that is asked for is open, even if all that it can say is that it is empty."""
        self._unused.discard(dock)
        self._fold(dock)

    def _fold(self, wanted: QDockWidget | None = None) -> None:
        column = [d for d in self._on(DockArea.RIGHT) if not (d.isHidden() or d.isFloating())]
        # Something must take up the column's height.
        opened = [d for d in column if d not in self._empty or d is wanted] or column[:1]
        if opened == self._open:
            return
        if len(self._open) > 1:
            self._heights |= {dock: dock.height() for dock in self._open}
        self._open = opened
        for dock in self.docks.values():
            if panel := dock.widget():
                panel.setMaximumHeight(0 if dock in column and dock not in opened else _UNLIMITED)
        heights = [self._heights.get(dock, dock.sizeHint().height()) for dock in opened]
        scale = self._window.height() / max(1, sum(heights))
        self._window.resizeDocks(
            opened, [round(h * scale) for h in heights], Qt.Orientation.Vertical
        )

    @property
    def _layout_key(self) -> str:
        """A trial's window has fewer panels, and a layout of its own."""
        return "layout/" + "+".join(sorted(self.docks))

    def _arrangement(self) -> object:
        area = self._window.dockWidgetArea
        return [(dock.isHidden(), dock.isFloating(), area(dock)) for dock in self.docks.values()]

    def _on(self, side: DockArea) -> list[QDockWidget]:
        return [d for d in self.docks.values() if self._window.dockWidgetArea(d) == side.value]


def _packed(state: QByteArray) -> str:
    return bytes(state.data()).hex()


def _unpacked(packed: str) -> QByteArray:
    return QByteArray.fromHex(packed.encode())
