"""The concordance: how a phrase was translated before."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit

from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.concordance import Hit, Side
from catdesk.memory.memories import HITS_SHOWN
from catdesk.memory.phrase import MAX_PHRASE_CHARACTERS
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from catdesk.ui.memory.entries import EntryActions
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.choice import side_choice
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, vbox
from catdesk.ui.widgets.markup import columns_html, inked_html, marked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.widgets.tool_panel import ToolPanel
from catdesk.ui.work import LatestLookup

_TYPING_MS = 200


class ConcordancePanel(ToolPanel):
    """The panel that searches the memories for a phrase."""

    def __init__(self, editor: Editor, memories: ProjectMemories, entries: EntryActions) -> None:
        super().__init__()
        self.hits: list[Hit] = []
        self._editor, self._memories, self._entries = editor, memories, entries
        self._latest = LatestLookup(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._search)
        self.phrase = QLineEdit(clearButtonEnabled=True, maxLength=MAX_PHRASE_CHARACTERS)
        self.phrase.setPlaceholderText(self.tr("Word or phrase"))
        self.phrase.setAccessibleName(self.tr("Phrase to find in the memories"))
        self.sides = side_choice()
        self.count = plain_label(quiet=True, wrap=False)
        self.list = RichList(self.tr("Entries with the phrase"))
        self.translation = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.translation.setAccessibleName(self.tr("The entry's target"))
        self.translation.setPlaceholderText(self.tr("Select words here to insert only those."))
        flags = Qt.TextInteractionFlag
        self.translation.setTextInteractionFlags(
            flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        )
        self.insert = button(self.tr("Insert"), self._insert)
        self._lay_out()
        self.phrase.textChanged.connect(lambda: self._pause.start())
        self.phrase.returnPressed.connect(self.list.setFocus)
        self.sides.currentIndexChanged.connect(lambda: self._pause.start())
        self.list.moved.connect(self._show_translation)
        self.list.chosen.connect(self._insert)
        self.list.menu_requested.connect(self._fill_menu)
        memories.changed.connect(self._search)
        editor.scope_changed.connect(self._forget)

    def start(self, phrase: str, side: Side) -> None:
        """With no phrase, the last search stays."""
        if phrase:
            self.phrase.setText(phrase)
            self.sides.set_value(side)
            self._search()
        self.phrase.selectAll()
        self.phrase.setFocus()

    def stop(self) -> None:
        self._memories.changed.disconnect(self._search)
        self._pause.stop()
        self._latest.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Return and self.translation.hasFocus():
            self._insert()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        self.translation.setMinimumHeight(2 * line)
        last = hbox((self.count, 1), self.insert)
        side = boxed(vbox(self.phrase, self.sides, self.translation, last, spacing=6), 17 * line)
        self.setLayout(hbox(side, (self.list, 1), margin=0, spacing=0))
        self.setTabOrder(self.sides, self.list)
        self.setTabOrder(self.list, self.translation)
        self.setTabOrder(self.translation, self.insert)

    def _forget(self) -> None:
        self.phrase.clear()
        self._search()

    def _search(self) -> None:
        self._pause.stop()
        if self.isVisible() and self.phrase.text().strip() and self._editor.aids.memory:
            known = self._memories.known
            look_up = partial(known.concordance, self.phrase.text(), self.sides.value)
            self._latest.run(look_up, self._show)
        else:
            self._latest.cancel()
            self._show([])

    def _show(self, hits: list[Hit]) -> None:
        self.hits = hits
        if not self._editor.aids.memory:
            nothing = self.tr("Memory is off.")
        elif self.phrase.text().strip():
            nothing = self.tr("No confirmed segment or memory entry has this phrase.")
        else:
            nothing = self.tr("Type a phrase to see how it was translated before.")
        self.list.show_rows(len(hits), self._row, nothing)
        count = self.tr("First {}") if len(hits) == HITS_SHOWN else self.tr("Found: {}")
        self.count.setText(count.format(len(hits)) if hits else "")
        if hits:
            self.list.go_to(0)

    def _row(self, row: int) -> RichRow:
        hit = self.hits[row]
        unit, origin = hit.entry.unit, self._entries.origin(hit.entry)
        html = columns_html(
            ("42%", marked_html(unit.source, hit.source_spans)),
            ("42%", marked_html(unit.target, hit.target_spans)),
            ("16%", inked_html(origin)),
        )
        spoken = f"{unit.source.plain} {unit.target.plain} {origin}"
        return RichRow(html, spoken, self._entries.details(hit.entry))

    def _show_translation(self) -> None:
        row = self.list.current_row
        self.translation.setPlainText("" if row is None else self.hits[row].entry.unit.target.plain)
        self.insert.setEnabled(row is not None)

    def _insert(self) -> None:
        selected = self.translation.textCursor().selectedText()
        phrase = (selected or self.translation.document().toRawText()).replace("\u2029", "\n")
        # Words from a memory are no match, and count as written.
        if phrase and self._editor.insert(Text.of(phrase), Cause.MEMORY, phrase=True):
            self.finished.emit()

    def _fill_menu(self, menu: QMenu, row: int) -> None:
        menu.addAction(self.tr("&Insert"), self._insert)
        self._entries.add_to(menu, self.hits[row].entry)
