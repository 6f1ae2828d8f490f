"""The list of commands and their keys, where keys can be changed."""

from copy import deepcopy

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QKeySequenceEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from catdesk.ui.commands import Commands, spelled_keys
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.wording import tr

_NAME = Qt.ItemDataRole.UserRole


class ShortcutsDialog(Dialog):
    """The list of a window's commands, where their keys can be changed."""

    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent, tr("Keyboard shortcuts"), tr("OK"), (600, 620))
        self._commands = commands
        commands.read_keys()
        self._keys = {
            name: [key.toString() for key in command.action.shortcuts()]
            for name, command in commands.by_name.items()
        }
        self._before = deepcopy(self._keys)
        self.items: dict[str, QTreeWidgetItem] = {}
        self.tree = self._listed()
        self.entry = QKeySequenceEdit(maximumSequenceLength=1, finishingKeyCombinations=[])
        self.entry.setAccessibleName(self.tr("New key"))
        self.entry.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.entry.editingFinished.connect(self._take_key)
        self.remark = plain_label(self.tr("To change a key, select its command and press Enter."))
        clear = button(self.tr("&No key"), lambda: self._assign([]))
        self.add_button(self.tr("Restore defaults"), self._restore)
        row = hbox(plain_label(self.tr("New key"), wrap=False), (self.entry, 1), clear)
        self.lay_out((self.tree, 1), row, self.remark)
        self.ok.setDefault(False)  # Enter starts the entry of a key.
        for each in self.buttons.findChildren(QPushButton):
            each.setAutoDefault(False)
        self.tree.itemActivated.connect(lambda: self.entry.setFocus())
        self._show_keys()

    def apply(self) -> None:
        self._commands.set_own_keys(
            {name: keys for name, keys in self._keys.items() if keys != self._before[name]}
        )

    def _listed(self) -> QTreeWidget:
        tree = named(QTreeWidget(), self.tr("Commands"))
        tree.setRootIsDecorated(False)
        tree.setItemsExpandable(False)
        tree.setHeaderLabels([self.tr("Command"), self.tr("Key")])
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        if "confirm" in self._keys:
            typing = _section(tree, self.tr("In the target"))
            for text, keys in (
                (self.tr("Confirm"), self.tr("Enter")),
                (self.tr("Line break"), self.tr("Shift+Enter")),
                (
                    self.tr("Previous or next segment, from the first or last line"),
                    self.tr("Up, Down"),
                ),
            ):
                QTreeWidgetItem(typing, [text, keys]).setFlags(Qt.ItemFlag.ItemIsEnabled)
        for menu, shown in self._commands.menus.items():
            own = {name: c for name, c in self._commands.by_name.items() if c.menu is menu}
            if own:
                section = _section(tree, shown.menuAction().iconText())
                for name, command in own.items():
                    self.items[name] = QTreeWidgetItem(section, [command.title])
                    self.items[name].setData(0, _NAME, name)
        tree.expandAll()
        return tree

    def _take_key(self) -> None:
        pressed = self.entry.keySequence()
        if pressed.isEmpty():
            return
        key = pressed.toString()
        if len(key.removeprefix("Shift+")) == 1 or key in ("Space", "Shift+Space"):
            self.remark.setText(self.tr("{} is needed for typing. Choose another.").format(key))
        else:
            self._assign([key])
        self.entry.clear()
        self.tree.setFocus()

    def _assign(self, keys: list[str]) -> None:
        item = self.tree.currentItem()
        if not (name := item.data(0, _NAME) if item else None):
            self.remark.setText(self.tr("Select a command first."))
            return
        self.remark.clear()
        for other, held in self._keys.items():
            if other != name and set(keys) & set(held):
                held.remove(keys[0])
                title = self._commands.by_name[other].title
                self.remark.setText(self.tr("{} was taken from “{}”.").format(keys[0], title))
        self._keys[name] = keys
        self._show_keys()

    def _restore(self) -> None:
        for name, command in self._commands.by_name.items():
            self._keys[name] = spelled_keys(command.default_keys)
        self._show_keys()

    def _show_keys(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        for name, keys in self._keys.items():
            self.items[name].setText(1, ", ".join(QKeySequence(k).toString(native) for k in keys))


def _section(tree: QTreeWidget, title: str) -> QTreeWidgetItem:
    section = QTreeWidgetItem(tree, [title])
    font = section.font(0)
    font.setBold(True)
    section.setFont(0, font)
    section.setFlags(Qt.ItemFlag.ItemIsEnabled)
    return section
