"""The target as it would read with the suggestion in it, laid out apart from the field's text."""

import sys
from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextCursor

from catdesk.editing.policy import Display
from catdesk.editing.typing.completion import Completion
from catdesk.predict.confidence.levels import Level
from catdesk.text.tagged import Text
from catdesk.ui.grid.document import SegmentDocument, to_qt
from catdesk.ui.grid.field import Underline
from catdesk.ui.theme import Ink, ink

Runs = list[tuple[Text, QTextCharFormat]]

_INKS = {Level.LIKELY: Ink.LIKELY, Level.UNCERTAIN: Ink.UNCERTAIN, Level.DOUBTFUL: Ink.DOUBTFUL}


def level_ink(level: Level | None) -> QColor:
    return ink(_INKS[level] if level else Ink.QUIET)


def suggested_look(level: Level | None) -> QTextCharFormat:
    """A dotted line, then a slant too, tell the levels apart without their hue."""
    look = QTextCharFormat()
    look.setBackground(ink(Ink.SUGGESTED))
    look.setForeground(level_ink(level))
    if level in (Level.UNCERTAIN, Level.DOUBTFUL):
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    look.setFontItalic(level is Level.DOUBTFUL)
    return look


def _suggested(completion: Completion) -> Runs:
    """An unbroken line runs under the likely run, and so shows where it ends."""
    runs, likely = [], completion.likely_run
    for index, word in enumerate(completion.shown):
        letters = word.text.lstrip()
        level = None if completion.display is Display.PLAIN else Level.of(word.confidence)
        look = suggested_look(level)
        if index < likely:
            look.setFontUnderline(True)
        between = look if 0 < index < likely else suggested_look(None)
        runs += [(Text.of(word.text.removesuffix(letters)), between), (Text.of(letters), look)]
    if completion.has_more:
        runs.append((Text.of("\N{NO-BREAK SPACE}…"), suggested_look(None)))
    return runs


def _cut(runs: Runs, start: int, end: int = sys.maxsize) -> Runs:
    kept, passed = [], 0
    for text, look in runs:
        kept.append((text[max(0, start - passed) : max(0, end - passed)], look))
        passed += len(text)
    return kept


class Ghost:
    """The drawing of a target with its suggestion."""

    def __init__(self, font: QFont, right_to_left: bool) -> None:
        self.document = SegmentDocument(font, right_to_left)
        self._caret = 0

    def lay_out(
        self, text: Text, cursor: int, completion: Completion, underlines: Sequence[Underline]
    ) -> None:
        rest = QTextCharFormat()
        suggested = _suggested(completion)
        if completion.redrafting:
            rest.setForeground(ink(Ink.QUIET))
            rest.setFontStrikeOut(True)
            suggested.append((Text.of(" "), QTextCharFormat()))
        runs = [(text[:cursor], QTextCharFormat()), *suggested, (text[cursor:], rest)]
        added = sum(len(run) for run, _ in suggested)
        tags = completion.tags_for(len(completion.shown))
        for edit in tags:
            before, after = edit.position, edit.position + len(edit.removed)
            runs = [
                *_cut(runs, 0, before),
                (edit.inserted, suggested_look(None)),
                *_cut(runs, after),
            ]
        self.document.fill(*runs)
        shown = self.document.toRawText()

        def place(position: int) -> int:
            earlier = (edit for edit in tags if edit.position < position)
            return to_qt(shown, position + sum(len(e.inserted) - len(e.removed) for e in earlier))

        self._caret = place(cursor)
        for line in underlines:
            shift = added if line.start >= cursor else 0
            span = QTextCursor(self.document)
            span.setPosition(place(line.start + shift))
            span.setPosition(place(line.end + shift), QTextCursor.MoveMode.KeepAnchor)
            span.mergeCharFormat(line.look)

    def height(self, width: int) -> int:
        if width != self.document.textWidth():
            self.document.setTextWidth(width)
        return ceil(self.document.size().height())

    def paint(self, painter: QPainter, place: QPointF, *, caret: bool) -> None:
        self.document.paint(painter, place)
        if caret:
            painter.setPen(ink(Ink.TEXT))
            self.document.firstBlock().layout().drawCursor(painter, place, self._caret)
