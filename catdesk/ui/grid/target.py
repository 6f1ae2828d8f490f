"""The target field: reports what the translator does to the editor, and shows its state."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPointF, Qt, Signal
from PySide6.QtGui import (
    QDropEvent,
    QFocusEvent,
    QFont,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QWidget

from catdesk.editing.typing.editor import MAX_TARGET_LENGTH, Editor
from catdesk.project.events import Cause
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text
from catdesk.ui.grid import clipboard
from catdesk.ui.grid.document import LINE_BREAK, from_qt
from catdesk.ui.grid.field import SegmentField
from catdesk.ui.grid.ghost import Ghost
from catdesk.ui.wording import number

_BREAKS = str.maketrans(f"{LINE_BREAK}\u2029", "\n\n")
_LINE_MOVES = {
    Qt.Key.Key_Up: (QTextCursor.MoveOperation.Up, -1),
    Qt.Key.Key_Down: (QTextCursor.MoveOperation.Down, 1),
}
_PAGE_MOVES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class TargetField(SegmentField):
    """The field in which the translator types."""

    stepped = Signal(int)
    """The cursor went past the first (-1) or last (1) line."""
    paged = Signal(int)
    extended = Signal(int)
    """With Shift, the cursor went past the start (-1) or the end (1) of the text."""
    returned = Signal()
    used = Signal()
    """A key was pressed, so the field should be in view."""
    refused = Signal(str)

    def __init__(
        self,
        parent: QWidget,
        right_to_left: bool,
        claims: Callable[[QKeyEvent], bool],
        editor: Editor,
    ) -> None:
        super().__init__(parent, right_to_left, claims)
        self._editor = editor
        self._ghost = Ghost(self.font(), right_to_left)
        self._ghost_is_stale = self._ghost_is_unpainted = True
        for signal in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            signal.connect(self._report)
        editor.accepting.connect(self._present)

    @property
    def forward_key(self) -> Qt.Key:
        return Qt.Key.Key_Left if self._document.right_to_left else Qt.Key.Key_Right

    def follow_editor(self) -> None:
        segment = self._editor.active
        if segment is None:
            return
        if segment.target != self.text:
            self._follow(Edit.between(self.text, segment.target))
            self._refill()
        if segment.editable == self.isReadOnly():
            self.set_editable(segment.editable)
        self.select(self._editor.cursor, self._editor.anchor)
        self._redraw()

    def restyle(self, font: QFont, *, spaces: bool) -> None:
        self._ghost = Ghost(font, self._document.right_to_left)
        super().restyle(font, spaces=spaces)
        self.follow_editor()

    def wanted_height(self) -> int:
        ghost = self._fresh_ghost()
        return ghost.height(self.viewport().width()) if ghost else super().wanted_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        ghost = self._fresh_ghost()
        if ghost is None:
            super().paintEvent(event)
            return
        ghost.height(self.viewport().width())
        self._ghost_is_unpainted = False
        with QPainter(self.viewport()) as painter:
            place = QPointF(0, -self.verticalScrollBar().value())
            ghost.paint(painter, place, caret=self.hasFocus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        bare, shifted = not held, held == Qt.KeyboardModifier.ShiftModifier
        if bare and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returned.emit()
        elif bare and key in _PAGE_MOVES:
            self.paged.emit(_PAGE_MOVES[key])
        elif (
            bare and key in _LINE_MOVES and not self.textCursor().movePosition(_LINE_MOVES[key][0])
        ):
            self.stepped.emit(_LINE_MOVES[key][1])
        elif bare and key == self.forward_key and self._takes_run(event):
            self._editor.accept_likely()
        elif shifted and key in _LINE_MOVES and self._is_at_edge(_LINE_MOVES[key][1]):
            self.extended.emit(_LINE_MOVES[key][1])
        elif event.matches(QKeySequence.StandardKey.Cut):
            self._cut()
        elif _is_menu_key(event):
            event.ignore()
        elif self.isReadOnly() and event.text().isprintable() and event.text():
            self._refuse()
        else:
            with self._quietly():
                super().keyPressEvent(event)
            self._report()
        if event.text() or key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.used.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        composing = bool(event.preeditString())
        if composing:
            self._editor.attend(False)
        with self._quietly():
            super().inputMethodEvent(event)
        self._report()
        self._editor.attend(not composing)
        self.used.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._editor.attend(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        menus = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
        if event.reason() not in menus:
            self._editor.attend(False)

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        """Files that are dropped here go to the window."""
        return data.hasText() and not any(url.isLocalFile() for url in data.urls())

    def insertFromMimeData(self, data: QMimeData) -> None:
        self._report()
        segment = self._editor.active
        if segment is not None and (text := clipboard.unpacked(data, segment.source)):
            outside = {"outside": True} if clipboard.is_from_outside(data) else {}
            if not self._editor.insert(text, Cause.PASTED, **outside):
                self._refuse()

    def dropEvent(self, event: QDropEvent) -> None:
        """Dropping copies. Qt's own move would edit the document behind the editor's back."""
        self._editor.move_cursor(self.position_at(event.position().toPoint()))
        self.insertFromMimeData(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.setFocus()

    def _add_clipboard_actions(self, menu: QMenu) -> None:
        can_cut = bool(self.selection()) and not self.isReadOnly()
        menu.addAction(self.tr("Cu&t"), self._cut).setEnabled(can_cut)
        super()._add_clipboard_actions(menu)
        menu.addAction(self.tr("&Paste"), self.paste).setEnabled(self.canPaste())

    def _takes_run(self, event: QKeyEvent) -> bool:
        """Not when the key is held down on the way to the end of the text."""
        at_end = self._editor.cursor == len(self.text)
        return at_end and bool(self._editor.completion.likely_run) and not event.isAutoRepeat()

    def _present(self) -> None:
        self.used.emit()
        if self._ghost_is_unpainted:
            self.viewport().repaint()

    def _is_at_edge(self, direction: int) -> bool:
        return self.textCursor().atEnd() if direction > 0 else self.textCursor().atStart()

    def _cut(self) -> None:
        if self.selection():
            self.copy()
            self._editor.insert(Text(), Cause.CUT)

    def _report(self) -> None:
        """Tell the editor how the document and the cursor differ from what it knows."""
        if self._busy or self._editor.active is None:
            return
        shown = self._document.toRawText()
        if shown == self._shown:
            self._editor.move_cursor(*self.cursor_and_anchor())
            return
        cursor = from_qt(shown, self.textCursor().position())
        seen = Edit.between(Text(self._shown), Text(shown), cursor)
        removed = self.text[seen.position : seen.position + len(seen.removed)]
        edit = Edit(seen.position, removed, Text.of(seen.inserted.coded.translate(_BREAKS)))
        self._shown = shown
        self._follow(edit)
        if self.text.has_tags or edit.removed.has_tags or self._document.is_styled:
            with self._quietly():
                self._document.reformat(self.text)
        self._draw_underlines()
        if not self._editor.type(edit):
            self.follow_editor()
            self._refuse()

    def _refuse(self) -> None:
        if self.isReadOnly():
            self.refused.emit(self.tr("This segment is locked, or is not to be translated."))
        else:
            message = self.tr("Not inserted: a target can have up to {} characters.")
            self.refused.emit(message.format(number(MAX_TARGET_LENGTH)))

    def _draw_underlines(self) -> None:
        super()._draw_underlines()
        self._redraw()

    def _redraw(self) -> None:
        self._ghost_is_stale = self._ghost_is_unpainted = True
        self.viewport().update()

    def _fresh_ghost(self) -> Ghost | None:
        completion = self._editor.completion
        if not completion.shown:
            return None
        if self._ghost_is_stale:
            self._ghost.document.formatting = self._document.formatting
            self._ghost.document.shows_spaces = self._document.shows_spaces
            self._ghost.lay_out(self.text, self._editor.cursor, completion, self.underlines)
            self._ghost_is_stale = False
        return self._ghost


def _is_menu_key(event: QKeyEvent) -> bool:
    """Qt would type the letter of an Alt+letter that no menu has. On macOS, Option does type."""
    held_alt = event.modifiers() == Qt.KeyboardModifier.AltModifier
    return (
        held_alt and event.text().isascii() and event.text().isalpha() and sys.platform != "darwin"
    )
