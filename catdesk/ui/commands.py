"""Commands and their keys, each declared once. The menus and the list of shortcuts follow."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from catdesk.signals import Signal
from catdesk.ui.preferences import change_preference, preference
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.wording import tr


class Menu(Enum):
    """The menus, in their order."""

    FILE = auto()
    EDIT = auto()
    SEGMENT = auto()
    SUGGESTION = auto()
    MEMORY = auto()
    GLOSSARY = auto()
    CHECK = auto()
    STUDY = auto()
    VIEW = auto()
    HELP = auto()


_WITHOUT_TEXT = (Menu.FILE, Menu.STUDY, Menu.HELP)
# Ctrl is Command there, and with these keys opens Spotlight, hides and minimises.
_ON_MACOS = {"Ctrl+Space": "Alt+Esc", "Ctrl+H": "Ctrl+Alt+F", "Ctrl+M": "Ctrl+Shift+M"}


@dataclass(frozen=True, slots=True)
class Command:
    """A menu entry, with the keys that it has unless the user changes them."""

    menu: Menu
    action: QAction
    default_keys: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.action.iconText()


class Commands(QObject):
    """A window's commands. Their keys follow what the user has set in any window."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.by_name: dict[str, Command] = {}
        self.keys_changed: Signal[()] = Signal()
        self._window = window
        self._own_keys: dict[str, list[str]] = preference("keys", {})
        self._claimed: set[str] = set()
        titles = (
            *(tr("&File"), tr("&Edit"), tr("&Segment"), tr("S&uggestions"), tr("&Memory")),
            *(tr("&Glossary"), tr("&Checks"), tr("S&tudy"), tr("&View"), tr("&Help")),
        )
        bar = window.menuBar()
        self.menus = {menu: bar.addMenu(title) for menu, title in zip(Menu, titles, strict=True)}
        self.set_resting(False)
        cast(QGuiApplication, QGuiApplication.instance()).focusWindowChanged.connect(self.read_keys)

    def add(
        self,
        name: str,
        menu: Menu,
        text: str,
        run: Callable[..., object],
        keys: str | Sequence[str] = (),
        checked: bool | None = None,
        *,
        within: QWidget | None = None,
        submenu: QMenu | None = None,
    ) -> QAction:
        """With `checked` it is a switch, and `run` gets the new state. With `within`, its keys
        work only while that widget has the focus."""
        action = QAction(text, self._window, checkable=checked is not None, checked=bool(checked))
        action.setObjectName(name)

        def trigger() -> None:
            QGuiApplication.inputMethod().commit()
            with reporting(self._window):
                run() if checked is None else run(action.isChecked())

        action.triggered.connect(trigger)
        if within is not None:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            within.addAction(action)
        (submenu or self.menus[menu]).addAction(action)
        self.menus[menu].menuAction().setVisible(True)
        defaults = (keys,) if isinstance(keys, str) else tuple(keys)
        if sys.platform == "darwin":
            defaults = tuple(_ON_MACOS.get(key, key) for key in defaults)
        self.by_name[name] = Command(menu, action, defaults)
        self._bind(name)
        return action

    def separator(self, menu: Menu) -> None:
        self.menus[menu].addSeparator()

    def key_of(self, name: str) -> str:
        """A command's first key, as this system writes it."""
        keys = self.by_name[name].action.shortcut()
        return keys.toString(QKeySequence.SequenceFormat.NativeText)

    def claims(self, event: QKeyEvent) -> bool:
        """Whether a key belongs to a command, so that a text field must let it pass."""
        key = Qt.Key.Key_Tab if event.key() == Qt.Key.Key_Backtab else Qt.Key(event.key())
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return QKeySequence(modifiers | key).toString() in self._claimed

    def set_own_keys(self, keys: Mapping[str, Sequence[str]]) -> None:
        """Give these commands other keys, from now on. All others keep what is stored."""
        taken = {key for wanted in keys.values() for key in spelled_keys(wanted)}

        def merged(stored: dict[str, list[str]]) -> dict[str, list[str]]:
            for name, command in self.by_name.items():
                defaults = spelled_keys(command.default_keys)
                held = [key for key in spelled_keys(stored.pop(name, defaults)) if key not in taken]
                if (wanted := spelled_keys(keys.get(name, held))) != defaults:
                    stored[name] = wanted
            return stored

        change_preference("keys", dict[str, list[str]](), merged)
        self.read_keys()

    def read_keys(self) -> None:
        if (stored := preference("keys", {})) != self._own_keys:
            self._own_keys = stored
            self._claimed.clear()
            for name in self.by_name:
                self._bind(name)
            self.keys_changed.emit()

    def set_resting(self, resting: bool) -> None:
        """While the text is covered, the commands that show or change it are gone."""
        for command in self.by_name.values():
            if command.menu not in _WITHOUT_TEXT:
                command.action.setVisible(not resting)
        for menu, shown in self.menus.items():
            awake = not resting or menu in _WITHOUT_TEXT
            shown.menuAction().setVisible(awake and not shown.isEmpty())

    def _bind(self, name: str) -> None:
        command = self.by_name[name]
        keys = spelled_keys(self._own_keys.get(name, command.default_keys))
        command.action.setShortcuts([QKeySequence(key) for key in keys])
        self._claimed.update(keys)


def spelled_keys(keys: Sequence[str]) -> list[str]:
    """In Qt's own spelling, so that they can be compared."""
    return [QKeySequence(key).toString() for key in keys]
