"""What every main window has: the themes, both ends of the File menu, and the Help menu."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QWidget

from catdesk.folders import data_folder
from catdesk.ui.choosers import choose_folder
from catdesk.ui.commands import Commands, Menu
from catdesk.ui.shortcuts import ShortcutsDialog
from catdesk.ui.theme import Theme, choose_theme, chosen_theme
from catdesk.ui.widgets.buttons import Run
from catdesk.ui.widgets.messages import answered, inform
from catdesk.ui.wording import tr


def add_themes(commands: Commands) -> None:
    group = QActionGroup(commands.menus[Menu.VIEW])
    names = (tr("Light or dark as the s&ystem"), tr("&Light"), tr("&Dark"))
    for theme, name in zip(Theme, names, strict=True):
        choose = partial(lambda theme, _on: choose_theme(theme), theme)
        chosen = theme is chosen_theme()
        group.addAction(commands.add(f"theme_{theme}", Menu.VIEW, name, choose, checked=chosen))


def add_opening(
    window: QWidget, commands: Commands, choose: Run, open_file: Callable[[Path], None]
) -> None:
    def open_folder() -> None:
        if folder := choose_folder(window, tr("Open a folder of documents")):
            open_file(folder)

    commands.add("open", Menu.FILE, tr("&Open…"), choose, "Ctrl+O")
    commands.add("open_folder", Menu.FILE, tr("O&pen a folder…"), open_folder)


def add_quit_and_help(window: QWidget, commands: Commands, close: Run | None = None) -> None:
    def show_shortcuts() -> None:
        answered(ShortcutsDialog(window, commands))

    def show_about() -> None:
        text = tr(
            "catdesk {}\n\nA translation editor that works offline. It uses the network only to "
            "download a model or a dictionary that you ask for.\n\ncatdesk is free software under "
            "the MIT licence. It uses Qt under the LGPL 3.\n\nSettings, models and backups: {}"
        )
        inform(window, text.format(version("catdesk"), data_folder()))

    commands.separator(Menu.FILE)
    if close:
        commands.add("close", Menu.FILE, tr("&Close"), close, "Ctrl+W")
    commands.add("quit", Menu.FILE, tr("&Quit"), QApplication.closeAllWindows, "Ctrl+Q")
    commands.add("shortcuts", Menu.HELP, tr("&Keyboard shortcuts…"), show_shortcuts, "F1")
    commands.add("about", Menu.HELP, tr("&About catdesk"), show_about)
