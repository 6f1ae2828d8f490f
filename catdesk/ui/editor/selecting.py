"""Selecting rows, clearing them, and the context menu of what can be done with them."""

from PySide6.QtWidgets import QMenu

from catdesk.editing import bulk
from catdesk.ui.commands import Menu
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr

_IN_CONTEXT_MENU = (
    *("confirm", "unconfirm", "", "copy_source", "clear", "pretranslate", ""),
    *("lock", "keep", "", "note", "earlier_versions", "merge", "", "select_rows"),
)
_FOR_ONE_ROW = ("note", "earlier_versions", "merge")
_FOR_MANY_ROWS = ("pretranslate",)


def install(parts: WindowParts) -> None:
    grid, commands, project = parts.grid, parts.commands, parts.session.project
    grid.selection.enabled = True
    count = plain_label(wrap=False)
    parts.window.statusBar().addPermanentWidget(count)

    def clear() -> None:
        cleared = bulk.clear(project, grid.chosen)
        parts.say(tr("Targets cleared: {}. Undo takes it back.").format(number(cleared)))

    def fill_menu(menu: QMenu) -> None:
        for name in _IN_CONTEXT_MENU:
            if name not in commands.by_name:
                menu.addSeparator()
            elif name not in (_FOR_ONE_ROW if grid.selection else _FOR_MANY_ROWS):
                menu.addAction(commands.by_name[name].action)

    def show_count() -> None:
        selected = len(grid.selection.ids)
        count.setText(tr("Rows selected: {}").format(number(selected)) if selected else "")

    commands.separator(Menu.SEGMENT)
    for name, text, run, key in (
        ("select_down", tr("Select &down"), lambda: grid.extend_selection(1), "Ctrl+Shift+Down"),
        ("select_up", tr("Select up"), lambda: grid.extend_selection(-1), "Ctrl+Shift+Up"),
        ("select_rows", tr("Select all ro&ws"), grid.select_all, "Ctrl+Shift+A"),
        ("clear", tr("Clear the target"), clear, "Ctrl+Shift+Del"),
    ):
        commands.add(name, Menu.SEGMENT, text, run, key)
    commands.separator(Menu.SEGMENT)
    commands.by_name["dismiss"].action.triggered.connect(grid.deselect)
    grid.selection_changed.connect(show_count)
    grid.menu_requested.connect(fill_menu)
    for field in (grid.source, grid.target):
        field.menu_requested.connect(lambda menu, _at: fill_menu(menu) if grid.selection else None)
