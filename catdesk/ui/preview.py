"""The preview: the target as running text, around the active segment."""

from bisect import bisect_right

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QMouseEvent,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextListFormat,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from catdesk.editing.typing.editor import Editor
from catdesk.formats.emphasis import NO_EMPHASIS, Emphasis
from catdesk.formats.units import UnitKind
from catdesk.project.formatting import formatting_of
from catdesk.project.segments import Segment
from catdesk.text.languages import is_right_to_left
from catdesk.text.segmentation import Span
from catdesk.text.spacing import sentence_gap
from catdesk.text.tagged import Text
from catdesk.ui.commands import Menu
from catdesk.ui.grid.document import emphasised_look, shown_as
from catdesk.ui.panels import DockArea
from catdesk.ui.theme import Ink, ink
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr

_REACH = 80
"""Segments on each side. Scrolling to an end brings the next ones."""
_NEAR_AN_END = 20
_DELAY_MS = 50
"""A key's own paint comes first."""
_LONGEST_SHOWN = 5000
_LINE_CHARACTERS = 100
_SCALES = {UnitKind.HEADING: 1.25, UnitKind.FOOTNOTE: 0.85}


def install(parts: WindowParts) -> None:
    panel = PreviewPanel(parts.session.editor)
    dock = parts.panels.add("preview", tr("Preview"), panel, DockArea.BOTTOM, shown=False)
    panel.finished.connect(parts.grid.setFocus)
    parts.closing.connect(panel.stop)

    def toggle() -> None:
        parts.panels.reveal("preview") if panel.visibleRegion().isEmpty() else dock.hide()
        parts.grid.setFocus()

    parts.commands.add("preview", Menu.VIEW, tr("Show or hide the pre&view"), toggle, "F4")


class PreviewPanel(QTextEdit):
    """A read-only view of the targets as paragraphs, with the source in grey where one is empty."""

    finished = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(self.tr("Preview of the target"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self._editor = editor
        self._segments: list[Segment] = []
        self._spans: list[Span] = []
        self._more = (False, False)
        """Whether the document goes on before and after what is laid out."""
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._follow)
        queued = Qt.ConnectionType.QueuedConnection
        self.verticalScrollBar().actionTriggered.connect(self._extend, queued)
        editor.entered.connect(self._wait)
        editor.project.changed.connect(lambda _changes: self._wait())
        for signal in (editor.rearranged, editor.scope_changed):
            signal.connect(self._forget)

    def stop(self) -> None:
        self._timer.timeout.disconnect()

    def showEvent(self, event: QShowEvent) -> None:
        self._wait()

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = _LINE_CHARACTERS * self.fontMetrics().averageCharWidth()
        side = max(0, (self.width() - line) // 2)
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side, 0)
        super().resizeEvent(event)
        self._wait()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._forget()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor, clicked = self.textCursor(), event.button() is Qt.MouseButton.LeftButton
        if clicked and self._spans and not cursor.hasSelection():
            index = bisect_right(self._spans, cursor.position(), key=lambda span: span[0])
            self._editor.enter(self._segments[max(0, index - 1)].id)
            self.finished.emit()

    def _forget(self) -> None:
        self._segments, self._spans = [], []
        self.clear()
        self._wait()

    def _wait(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def _follow(self) -> None:
        if (active := self._editor.active) is None:
            return
        index, (earlier, later) = self._index_of(active), self._more
        last = len(self._segments) - later * _NEAR_AN_END
        if index is None or not earlier * _NEAR_AN_END <= index < last:
            index = self._lay_out_around(active)
        self._rewrite_changed()
        marked, look = QTextEdit.ExtraSelection(), QTextCharFormat()
        look.setBackground(ink(Ink.SELECTED))
        marked.cursor, marked.format = self._spanning(index), look
        self.setExtraSelections([marked])
        area = self.cursorRect(self._spanning(index)).united(self._start_of(index))
        if area.top() < 0 or area.bottom() + self.fontMetrics().height() > self.viewport().height():
            self._scroll(index, self.viewport().height() // 4)

    def _extend(self) -> None:
        bar = self.verticalScrollBar()
        for more, end, index in zip(self._more, (0, bar.maximum()), (0, -1), strict=True):
            if more and self._segments and bar.value() == end and not bar.isSliderDown():
                top = self._start_of(index).top()
                self._scroll(self._lay_out_around(self._segments[index]), top)
                return

    def _index_of(self, segment: Segment) -> int | None:
        return next((i for i, each in enumerate(self._segments) if each.id == segment.id), None)

    def _spanning(self, index: int) -> QTextCursor:
        cursor, (start, end) = QTextCursor(self.document()), self._spans[index]
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _start_of(self, index: int) -> QRect:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._spans[index][0])
        return self.cursorRect(cursor)

    def _scroll(self, index: int, top: int) -> None:
        bar = self.verticalScrollBar()
        self.document().documentLayout().documentSize()  # The bar's range needs the whole layout.
        bar.setValue(bar.value() + self._start_of(index).top() - top)

    def _lay_out_around(self, middle: Segment) -> int:
        project = self._editor.project
        row = project.row_of(middle.id)
        near = project.segments[max(0, row - _REACH - 1) : row + _REACH + 2]
        own = [each for each in near if each.document == middle.document]
        self._segments = [s for s in own if abs(project.row_of(s.id) - row) <= _REACH]
        self._more = (own[0] is not self._segments[0], own[-1] is not self._segments[-1])
        self._spans = []
        self.clear()
        cursor, before = QTextCursor(self.document()), None
        cursor.beginEditBlock()
        for segment in self._segments:
            if before and segment.paragraph.continues(before.paragraph):
                gap = _gap(before, segment, project.languages.target)
                cursor.insertText(gap, self._look(segment, NO_EMPHASIS))
            else:
                self._begin_paragraph(cursor, segment.paragraph.kind, first=before is None)
            start, before = cursor.position(), segment
            self._write(cursor, segment)
            self._spans.append((start, cursor.position()))
        cursor.endEditBlock()
        return self._index_of(middle) or 0

    def _rewrite_changed(self) -> None:
        for index, shown in enumerate(self._segments):
            self._segments[index] = now = self._editor.project.segment(shown.id)
            if now is not shown and now.target != shown.target:
                cursor, (start, end) = self._spanning(index), self._spans[index]
                cursor.beginEditBlock()
                cursor.removeSelectedText()
                self._write(cursor, now)
                cursor.endEditBlock()
                shift = cursor.position() - end
                later = [(first + shift, last + shift) for first, last in self._spans[index + 1 :]]
                self._spans[index:] = [(start, end + shift), *later]

    def _begin_paragraph(self, cursor: QTextCursor, kind: UnitKind, *, first: bool) -> None:
        block, line = QTextBlockFormat(), self.fontMetrics().height()
        block.setTopMargin(line * (0.9 if kind is UnitKind.HEADING else 0.4))
        if is_right_to_left(self._editor.project.languages.target):
            block.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        if kind is UnitKind.CELL:
            block.setBackground(ink(Ink.SUGGESTED))
        cursor.setBlockFormat(block) if first else cursor.insertBlock(block, QTextCharFormat())
        if kind is UnitKind.LIST_ITEM:
            cursor.createList(QTextListFormat.Style.ListDisc)

    def _write(self, cursor: QTextCursor, segment: Segment) -> None:
        text = (segment.target or segment.source)[:_LONGEST_SHOWN]
        for part, emphasis in formatting_of(segment).runs(text):
            if isinstance(part, str):
                cursor.insertText(shown_as(part), self._look(segment, emphasis))

    def _look(self, segment: Segment, emphasis: Emphasis) -> QTextCharFormat:
        kind = segment.paragraph.kind
        own = {UnitKind.HEADING: Emphasis.BOLD, UnitKind.CODE: Emphasis.CODE}.get(kind, NO_EMPHASIS)
        look = emphasised_look(emphasis | own)
        look.setFontPointSize(self.font().pointSizeF() * _SCALES.get(kind, 1))
        if not segment.target:
            look.setForeground(ink(Ink.QUIET))
        return look


def _gap(before: Segment, after: Segment, language: str) -> str:
    same = before.paragraph.id == after.paragraph.id
    gap = after.paragraph.source[before.end : after.start] if same else Text(" ")
    left, right = ((each.source, each.target or each.source) for each in (before, after))
    return shown_as(sentence_gap(left, gap, right, language).plain)
