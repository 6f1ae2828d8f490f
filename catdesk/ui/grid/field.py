"""A field that shows one tagged text, with underlines. As it stands it is the source field."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import ceil

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QMenu, QTextEdit, QToolTip, QWidget

from catdesk.project.formatting import Formatting
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text
from catdesk.ui.grid import clipboard
from catdesk.ui.grid.document import MARGIN, SegmentDocument, from_qt, to_qt
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.buttons import popup_menu
from catdesk.ui.widgets.labels import plain_tip

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Underline:
    """A line under a span of a field's text, with its tooltip."""

    start: int
    end: int
    ink: Ink
    wavy: bool = False
    tip: str = ""
    dotted: bool = False

    @property
    def look(self) -> QTextCharFormat:
        styles = QTextCharFormat.UnderlineStyle
        straight = styles.DotLine if self.dotted else styles.SingleUnderline
        look = QTextCharFormat()
        look.setUnderlineStyle(styles.WaveUnderline if self.wavy else straight)
        look.setUnderlineColor(ink(self.ink))
        return look


class SegmentField(QTextEdit):
    """A read-only field of tagged text."""

    menu_requested = Signal(QMenu, int)
    """The context menu is about to open at this position of the text; add to it."""

    def __init__(
        self, parent: QWidget, right_to_left: bool, claims: Callable[[QKeyEvent], bool]
    ) -> None:
        """`claims` says which keys belong to the window's commands."""
        super().__init__(parent, acceptRichText=False, tabChangesFocus=True)
        self.text = Text()
        self.tag_names: Mapping[int, str] = {}
        self._claims = claims
        self._shown = ""
        self._layers: dict[str, list[Underline]] = {}
        self._busy = False
        self._document = SegmentDocument(self.font(), right_to_left, self)
        self.setDocument(self._document)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.set_editable(False)

    @property
    def underlines(self) -> list[Underline]:
        return [underline for layer in self._layers.values() for underline in layer]

    def set_editable(self, editable: bool) -> None:
        flags = Qt.TextInteractionFlag
        selectable = flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        self.setReadOnly(not editable)
        self.setTextInteractionFlags(flags.TextEditorInteraction if editable else selectable)

    def start(self, text: Text, tag_names: Mapping[int, str], formatting: Formatting) -> None:
        """Show another segment's text, without underlines."""
        self._layers.clear()
        self.text, self.tag_names = text, tag_names
        self._document.formatting = formatting
        self._refill()

    def restyle(self, font: QFont, *, spaces: bool) -> None:
        """Draw everything afresh, in this font and the present theme."""
        self.setFont(font)
        self._document.setDefaultFont(font)
        self._document.shows_spaces = spaces
        self._refill()

    def underline(self, layer: str, underlines: Sequence[Underline]) -> None:
        """Replace one layer. It follows later edits, and ends with the segment."""
        if list(underlines) != self._layers.get(layer, []):
            self._layers[layer] = list(underlines)
            self._draw_underlines()

    def selection(self) -> Text:
        start, end = sorted(self.cursor_and_anchor())
        return self.text[start:end]

    def select(self, cursor: int, anchor: int) -> None:
        if (cursor, anchor) != self.cursor_and_anchor():
            with self._quietly():
                self.setTextCursor(self._spanning(anchor, cursor))

    def position_at(self, point: QPoint) -> int:
        return from_qt(self._shown, self.cursorForPosition(point).position())

    def select_word_at(self, point: QPoint) -> None:
        """The nearest word, also from the margin or from beyond the end of the line."""
        y = max(MARGIN + 1, min(point.y(), self.wanted_height() - MARGIN - 1))
        at = self.position_at(QPoint(point.x(), y))
        words = (found.span() for found in _WORD.finditer(self._shown))
        if near := min(words, key=lambda span: max(span[0] - at, at - span[1]), default=None):
            self.setTextCursor(self._spanning(*near))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not _WORD.search(self.selection().plain):
            self.select_word_at(event.position().toPoint())

    def wanted_height(self) -> int:
        return ceil(self._document.size().height())

    def createMimeDataFromSelection(self) -> QMimeData:
        return clipboard.packed(self.selection())

    def event(self, event: QEvent) -> bool:
        overriding = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._claims(event):
            event.ignore()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            at = self.position_at(event.pos())
            tips = [line.tip for line in self.underlines if line.start <= at <= line.end]
            near = self.text[max(0, at - 1) : at + 1].tags
            tips += (f"{tag} {self.tag_names.get(tag.number, '')}" for tag in near)
            QToolTip.showText(event.globalPos(), plain_tip("\n".join(filter(None, tips))), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        at = self.position_at(event.pos()) if by_mouse else self.cursor_and_anchor()[0]
        self.menu_requested.emit(menu, at)
        menu.addSeparator()
        self._add_clipboard_actions(menu)
        menu.addAction(self.tr("Select &all"), self.selectAll)
        menu.popup(event.globalPos())

    def _add_clipboard_actions(self, menu: QMenu) -> None:
        menu.addAction(self.tr("&Copy"), self.copy).setEnabled(bool(self.selection()))

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """What the document and the cursor do in the block is not reported as it happens."""
        was, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = was

    def _follow(self, edit: Edit) -> None:
        """Note an edit of the text. The underlines that it touches go, and later ones move."""
        self.text = edit.applied(self.text)
        gone, shift = edit.position + len(edit.removed), len(edit.inserted) - len(edit.removed)
        for name, layer in self._layers.items():
            self._layers[name] = [line for line in layer if line.end <= edit.position] + [
                replace(line, start=line.start + shift, end=line.end + shift)
                for line in layer
                if line.start >= gone and line.end > edit.position
            ]

    def _refill(self) -> None:
        with self._quietly():
            self._document.fill((self.text, QTextCharFormat()))
            self._shown = self._document.toRawText()
        self._draw_underlines()

    def cursor_and_anchor(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return from_qt(self._shown, cursor.position()), from_qt(self._shown, cursor.anchor())

    def _spanning(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(to_qt(self._shown, start))
        cursor.setPosition(to_qt(self._shown, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _draw_underlines(self) -> None:
        selections = []
        for underline in self.underlines:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self._spanning(underline.start, underline.end)
            selection.format = underline.look
            selections.append(selection)
        self.setExtraSelections(selections)
