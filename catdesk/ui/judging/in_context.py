"""A sentence between its neighbours, whose words a rater can choose and see marked."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from catdesk.study.judging.rating.spans import MISSING, ErrorSpan, SpanSeverity, markable
from catdesk.ui.grid.document import from_qt, to_qt
from catdesk.ui.theme import Ink, ink

_Place = tuple[int, int]


class SentenceInContext(QTextEdit):
    """A read-only sentence, large, with the one before and the one after it in grey."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.document().setDocumentMargin(8)
        self._parts = ("", "", "")
        self._tail = ""
        self._spans: Sequence[ErrorSpan] = ()
        self._offset = 0

    def show_sentence(self, before: str, text: str, after: str, tail: str = "") -> None:
        """`tail` follows the sentence on its line."""
        self._parts, self._tail, self._spans = (before, text, after), tail, ()
        self.clear()
        cursor, gap, large = QTextCursor(self.document()), QTextBlockFormat(), QTextCharFormat()
        gap.setTopMargin(6)
        large.setFontPointSize(self.font().pointSizeF() * 1.35)
        if before:
            cursor.insertText(before, QTextCharFormat())
            cursor.insertBlock(gap)
        self._offset = cursor.position()
        cursor.insertText(text, large)
        cursor.insertText(tail, QTextCharFormat())
        if after:
            cursor.insertBlock(gap)
            cursor.insertText(after, QTextCharFormat())
        self.setTextCursor(self._cursor(len(text), len(text)))
        self.setTextCursor(self._cursor(0, 0))
        self.show_spans(())

    def show_spans(self, spans: Sequence[ErrorSpan]) -> None:
        """A minor error is also underlined with dots, and a major one with a line."""
        self._spans, text = spans, self._parts[1]
        start, end = QTextCursor(self.document()), self._cursor(len(text), len(text))
        start.setPosition(self._offset, QTextCursor.MoveMode.KeepAnchor)
        end.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        quiet = QTextCharFormat()
        quiet.setForeground(ink(Ink.QUIET))
        looks = [(start, quiet), (end, quiet)]
        for span in sorted(spans, key=lambda each: each.severity is SpanSeverity.MAJOR):
            look, major = QTextCharFormat(), span.severity is SpanSeverity.MAJOR
            look.setBackground(ink(Ink.REMOVED if major else Ink.MARKED))
            lines = QTextCharFormat.UnderlineStyle
            look.setUnderlineStyle(lines.SingleUnderline if major else lines.DotLine)
            place = (span.start, span.stop) if span.start < span.stop else self._tail_place
            looks.append((self._cursor(*place), look))
        selections = [QTextEdit.ExtraSelection() for _ in looks]
        for selection, (cursor, look) in zip(selections, looks, strict=True):
            selection.cursor, selection.format = cursor, look
        self.setExtraSelections(selections)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self.show_spans(self._spans)

    @property
    def _shown(self) -> str:
        return self._parts[1] + self._tail

    @property
    def _tail_place(self) -> _Place:
        return len(self._shown) - len(self._tail.lstrip()), len(self._shown)

    def _cursor(self, start: int, stop: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._offset + to_qt(self._shown, start))
        cursor.setPosition(self._offset + to_qt(self._shown, stop), QTextCursor.MoveMode.KeepAnchor)
        return cursor


class WordChooser(SentenceInContext):
    """A sentence in which the arrow keys or the mouse choose words."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._words: list[_Place] = []
        self._anchor = self._at = 0

    def offer(self, before: str, text: str, after: str, *, missing: bool = False) -> None:
        """With `missing`, there is a last word that stands for what was left out."""
        self.show_sentence(before, text, after, f"  {MISSING}" if missing else "")
        self._words = markable(text)
        self._words += [self._tail_place] if missing else []
        self._anchor = self._at = 0

    @property
    def chosen(self) -> _Place:
        """In the sentence's characters. For what is missing, an empty place at its end."""
        if not self._words:
            return 0, 0
        first, last = sorted((self._anchor, self._at))
        length = len(self._parts[1])
        return min(self._words[first][0], length), min(self._words[last][1], length)

    def choose(self, word: int | None = None, *, extend: bool = False) -> None:
        """Show the choice, moved to `word` if one is given."""
        if not self._words:
            return
        if word is not None:
            self._at = min(max(word, 0), len(self._words) - 1)
            self._anchor = self._anchor if extend else self._at
        first, last = sorted((self._anchor, self._at))
        self.setTextCursor(self._cursor(self._words[first][0], self._words[last][1]))

    def drop_choice(self) -> None:
        self.setTextCursor(self._cursor(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        backwards = self.textCursor().block().textDirection() is Qt.LayoutDirection.RightToLeft
        step = -1 if backwards else 1
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            step *= 5
        goals = {
            Qt.Key.Key_Left: self._at - step,
            Qt.Key.Key_Right: self._at + step,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self._words),
        }
        if (key := Qt.Key(event.key())) in goals:
            self.choose(
                goals[key], extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self.choose(self._word_under(event), extend=extend)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.choose(self._word_under(event), extend=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has chosen the word."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Qt would drop the selection."""

    def _word_under(self, event: QMouseEvent) -> int:
        position = self.cursorForPosition(event.position().toPoint()).position() - self._offset
        at = from_qt(self._shown, max(position, 0))
        return sum(start <= at for start, _ in self._words) - 1
