"""What the dialogs of a project's memories and glossaries share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, Protocol

from PySide6.QtWidgets import QPushButton, QTreeWidgetItem, QVBoxLayout, QWidget

from catdesk.errors import CatdeskError
from catdesk.project.attachments import Attachment, File, client_owning
from catdesk.ui.widgets.buttons import Run, button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label, plain_tip
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr


class Attacher(Protocol[File]):
    """What keeps a project's list of one kind of shared file."""

    attachments: list[Attachment[File]]

    def attach(self, path: Path, *, writable: bool = False) -> None: ...

    def detach(self, path: Path) -> None: ...


class AttachmentsDialog(Dialog, Generic[File]):
    """A list of attached files, with buttons for their upkeep."""

    def __init__(
        self, parent: QWidget, title: str, holder: Attacher[File], size: Callable[[File], int]
    ) -> None:
        super().__init__(parent, title, size=(760, 380))
        self._holder, self._size_of = holder, size
        self.news = plain_label(quiet=True)
        header = (tr("Name"), tr("Used for"), tr("Entries"), tr("Folder"))
        self.table = ItemList(title, header, wide=3)
        self.table.currentItemChanged.connect(self._enable)
        self._buttons = QVBoxLayout()

    @property
    def chosen(self) -> Attachment[File]:
        return self._holder.attachments[self.table.currentIndex().row()]

    @property
    def file(self) -> File:
        if self.chosen.file is None:
            raise CatdeskError(self.chosen.fault)
        return self.chosen.file

    def set_up(
        self,
        about: str,
        attach: Run,
        create: Run,
        write_to: Callable[[Path], object],
        on_file: Sequence[tuple[str, Run]] = (),
    ) -> None:
        def switch_use() -> None:
            (self._holder.attach if self.chosen.writable else write_to)(self.chosen.path)

        self._button(tr("&Attach…"), attach)
        self._button(tr("&New…"), create)
        self._buttons.addSpacing(12)
        self._use = self._button("", switch_use)
        self._needing_file = [self._use, *(self._button(*each) for each in on_file)]
        self._detach = self._button(tr("&Detach"), lambda: self._holder.detach(self.chosen.path))
        self._buttons.addStretch()
        self.lay_out(plain_label(about), (hbox((self.table, 1), self._buttons), 1), self.news)
        self._fill()

    def _button(self, text: str, run: Run) -> QPushButton:
        def click() -> None:
            self.news.clear()
            with reporting(self):
                run()
            self._fill()

        made = button(text, click)
        self._buttons.addWidget(made)
        return made

    def _fill(self) -> None:
        attachments = self._holder.attachments
        kept = len(attachments) == self.table.topLevelItemCount()
        row = self.table.currentIndex().row() if kept else len(attachments) - 1
        self.table.clear()
        self.table.addTopLevelItems([self._item(each) for each in attachments])
        self.table.setCurrentIndex(self.table.model().index(row, 0))
        self._enable()

    def _item(self, attachment: Attachment[File]) -> QTreeWidgetItem:
        fault, entries, path = attachment.fault, tr("Unavailable"), attachment.path
        try:
            entries = number(self._size_of(attachment.file)) if attachment.file else entries
        except CatdeskError as error:
            fault = str(error)
        use = tr("Reading and writing") if attachment.writable else tr("Reading")
        folder = tr("The client's own") if client_owning(path) else str(path.parent)
        item = QTreeWidgetItem([path.stem, use, entries, folder])
        for column in range(item.columnCount()):
            item.setToolTip(column, plain_tip(fault or str(path)))
        return item

    def _enable(self) -> None:
        chosen = 0 <= self.table.currentIndex().row() < len(self._holder.attachments)
        self._detach.setEnabled(chosen)
        for each in self._needing_file:
            each.setEnabled(chosen and self.chosen.file is not None)
        writable = chosen and self.chosen.writable
        self._use.setText(tr("Stop &writing") if writable else tr("&Write to it"))
