"""Buttons and menus. A button shows a user's error in a box."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from catdesk.ui.widgets.messages import guarded

Run = Callable[[], object]


def button(text: str, run: Run) -> QPushButton:
    """Enter presses it only while it has the focus, or if it is made the default."""
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(guarded(made, run))
    return made


def menu_button(text: str, entries: dict[str, Run]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    menu = QMenu(made)
    for title, run in entries.items():
        menu.addAction(title).triggered.connect(guarded(made, run))
    made.setMenu(menu)
    return made


def check_box(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    return made


def popup_menu(parent: QWidget) -> QMenu:
    """It is deleted once it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
