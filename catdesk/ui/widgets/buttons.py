"""Buttons that show a user's error in a box."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
)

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
