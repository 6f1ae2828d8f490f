"""The size of the text, visible spaces, the theme, and moving the focus between the panes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QWidget

from catdesk.ui.commands import Menu
from catdesk.ui.help import add_themes
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr

_USUAL_POINTS = 2
"""More than the system's font has."""
_POINTS = range(-2, 25)


def install(parts: WindowParts) -> None:
    grid, commands = parts.grid, parts.commands

    def points() -> int:
        return int(preference("extra_points", _USUAL_POINTS))

    def set_points(extra: int) -> None:
        if extra in _POINTS:
            if extra != points():
                set_preference("extra_points", extra)
            font = QFont(grid.font())
            font.setPointSizeF(font.pointSizeF() + extra)
            grid.set_text_font(font)
            panes = QFont(font)
            panes.setPointSizeF(font.pointSizeF() - 1)
            parts.panels.set_text_font(panes)

    def focus_next() -> None:
        docks = (dock for dock in parts.panels.docks.values() if dock.isVisible())
        holders = [*(dock.widget() for dock in docks), *parts.stage.bars]
        panes = [grid.target, grid.source, *filter(None, map(_first_control, holders))]
        focus = QApplication.focusWidget()
        owners = (i for i, pane in enumerate(panes) if focus and pane_of(pane) is pane_of(focus))
        panes[(next(owners, -1) + 1) % len(panes)].setFocus()

    def pane_of(widget: QWidget) -> QWidget:
        holders = (*parts.panels.docks.values(), *parts.stage.bars)
        return next((each for each in holders if each.isAncestorOf(widget)), widget)

    def show_spaces(shown: bool) -> None:
        set_preference("show_spaces", shown)
        grid.show_spaces(shown)

    menu, grid.shows_spaces = Menu.VIEW, preference("show_spaces", False)
    commands.separator(menu)
    commands.add("next_pane", menu, tr("Go to the &next pane"), focus_next, "F6")
    commands.add("to_target", menu, tr("Go to the &target"), grid.setFocus, "Shift+F6")
    commands.separator(menu)
    keys = ("Ctrl++", "Ctrl+=")
    commands.add("larger", menu, tr("La&rger text"), lambda: set_points(points() + 1), keys)
    commands.add("smaller", menu, tr("&Smaller text"), lambda: set_points(points() - 1), "Ctrl+-")
    commands.add("usual", menu, tr("&Usual size"), lambda: set_points(_USUAL_POINTS), "Ctrl+0")
    commands.add("spaces", menu, tr("Show s&paces"), show_spaces, "Shift+F4", grid.shows_spaces)
    commands.separator(menu)
    add_themes(commands)
    set_points(points())


def _first_control(panel: QWidget | None) -> QWidget | None:
    controls = [panel, *panel.findChildren(QWidget)] if panel else []
    tabbable = (each for each in controls if each.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return next((each for each in tabbable if each.isVisible() and each.isEnabled()), None)
