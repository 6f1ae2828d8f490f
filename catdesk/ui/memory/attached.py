"""The dialog that lists a project's memories."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QTreeWidgetItem, QVBoxLayout, QWidget

from catdesk.editing.aids.attachments import Attachment
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.memory.store import Memory
from catdesk.ui.memory.files import MemoryFiles
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label, plain_tip
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr


def show_attached(parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
    memories.refresh()
    answered(AttachedDialog(parent, editor, memories))


class AttachedDialog(Dialog):
    """The dialog that attaches, detaches, imports and exports memories."""

    def __init__(self, parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
        super().__init__(parent, tr("Memories"), size=(760, 380))
        self._memories = memories
        self.news = plain_label(quiet=True)
        self._files = MemoryFiles(self, editor, memories, self.news.setText)
        header = (tr("Memory"), tr("Used for"), tr("Entries"), tr("Folder"))
        self.table = ItemList(self.tr("Attached memories"), header, wide=3)
        self.table.currentItemChanged.connect(self._enable)
        self._buttons = QVBoxLayout()
        self._button(self.tr("Attach…"), self._files.attach)
        self._button(self.tr("New…"), self._files.create)
        self._buttons.addSpacing(12)
        self._use = self._button("", self._switch_use)
        self._needing_file = [
            self._use,
            self._button(self.tr("Import…"), lambda: self._files.import_into(self._memory)),
            self._button(self.tr("Export TMX…"), lambda: self._files.export(self._memory)),
        ]
        self._detach = self._button(self.tr("Detach"), lambda: memories.detach(self._chosen.path))
        self._buttons.addStretch()
        self._lay_out()
        self._fill()

    @property
    def _chosen(self) -> Attachment:
        return self._memories.attachments[self.table.currentIndex().row()]

    @property
    def _memory(self) -> Memory:
        if self._chosen.memory is None:
            raise CatdeskError(self._chosen.fault)
        return self._chosen.memory

    def _lay_out(self) -> None:
        about = self.tr(
            "Matches come from this project's confirmed segments and from these memories. "
            "One of them can also be written to: it gets each segment that you confirm."
        )
        self.lay_out(plain_label(about), (hbox((self.table, 1), self._buttons), 1), self.news)

    def _button(self, text: str, run: Callable[[], object]) -> QPushButton:
        def click() -> None:
            self.news.clear()
            with reporting(self):
                run()
            self._fill()

        made = button(text, click)
        self._buttons.addWidget(made)
        return made

    def _switch_use(self) -> None:
        if self._chosen.writable:
            self._memories.attach(self._chosen.path)
        else:
            self._files.write_to(self._chosen.path)

    def _fill(self) -> None:
        attachments = self._memories.attachments
        kept = len(attachments) == self.table.topLevelItemCount()
        row = self.table.currentIndex().row() if kept else len(attachments) - 1
        self.table.clear()
        self.table.addTopLevelItems([self._item(each) for each in attachments])
        self.table.setCurrentIndex(self.table.model().index(row, 0))
        self._enable()

    def _item(self, attachment: Attachment) -> QTreeWidgetItem:
        fault, entries = attachment.fault, self.tr("Unavailable")
        try:
            entries = number(attachment.memory.count()) if attachment.memory else entries
        except CatdeskError as error:
            fault = str(error)
        use = self.tr("Reading and writing") if attachment.writable else self.tr("Reading")
        item = QTreeWidgetItem([attachment.path.stem, use, entries, str(attachment.path.parent)])
        for column in range(item.columnCount()):
            item.setToolTip(column, plain_tip(fault or str(attachment.path)))
        return item

    def _enable(self) -> None:
        chosen = 0 <= self.table.currentIndex().row() < len(self._memories.attachments)
        self._detach.setEnabled(chosen)
        for each in self._needing_file:
            each.setEnabled(chosen and self._chosen.memory is not None)
        writable = chosen and self._chosen.writable
        self._use.setText(self.tr("Stop writing") if writable else self.tr("Write to it"))
