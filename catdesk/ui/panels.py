"""The panels around the grid, and the layout that is remembered."""

from enum import Enum

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.tool_panel import ToolPanel

_FIRST_WIDTH = 330
_FIRST_HEIGHT = 190


class DockArea(Enum):
    """Where a panel first stands."""

    RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
    """Panels here stand one above the other."""
    BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
    """Panels here share the space as tabs."""


class Panels:
    """A window's dock widgets."""

    def __init__(self, window: QMainWindow, menu: QMenu) -> None:
        self.docks: dict[str, QDockWidget] = {}
        self._window = window
        self._menu = menu
        self._put_away: list[QDockWidget] | None = None
        self._restored: tuple[str, object] = ("", None)
        window.setCorner(Qt.Corner.BottomRightCorner, DockArea.RIGHT.value)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)

    def add(
        self,
        name: str,
        title: str,
        widget: QWidget,
        side: DockArea = DockArea.RIGHT,
        shown: bool = True,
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
        if not shown:
            dock.hide()
        self._menu.addAction(dock.toggleViewAction())
        self.docks[name] = dock
        return dock

    def reveal(self, name: str) -> None:
        if self._put_away is None:
            self.docks[name].show()
            self.docks[name].raise_()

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
            (DockArea.BOTTOM, _FIRST_HEIGHT, Qt.Orientation.Vertical),
        ):
            docks = self._on(side)
            self._window.resizeDocks(docks, [size] * len(docks), direction)
        stored = preference(self._layout_key, "")
        self._window.restoreState(_unpacked(stored))
        self._restored = (stored, self._arrangement())
        self._window.restoreGeometry(_unpacked(preference("geometry", "")))
        self.set_resting(resting)

    def save_layout(self) -> None:
        """A window whose panels were left alone does not undo what another has saved meanwhile."""
        stored, arrangement = self._restored
        ours = self._arrangement() != arrangement or preference(self._layout_key, "") == stored
        if ours and self._put_away is None:
            set_preference(self._layout_key, _packed(self._window.saveState()))
        set_preference("geometry", _packed(self._window.saveGeometry()))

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
