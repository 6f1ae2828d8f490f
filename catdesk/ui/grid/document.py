"""Tagged text in a Qt document: one character of the text is one code point of the document."""

from PySide6.QtCore import QObject, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QFontMetricsF,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextOption,
)

from catdesk.text.edits import Edit
from catdesk.text.tagged import Tag, Text
from catdesk.ui.grid.chips import chip
from catdesk.ui.theme import Ink, ink

MARGIN = 7
LINE_BREAK = "\u2028"
# Qt would start a new block or frame at any of these.
_SHOWN_AS = str.maketrans("\n\r\u2029\ufdd0\ufdd1", f"{LINE_BREAK}␍{LINE_BREAK}\ufffd\ufffd")


class SegmentDocument(QTextDocument):
    """A text document that shows tagged text."""

    def __init__(self, font: QFont, right_to_left: bool, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.right_to_left = right_to_left
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(MARGIN)
        self.setDefaultFont(font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(QFontMetricsF(font).height() * 2)
        direction = Qt.LayoutDirection
        option.setTextDirection(direction.RightToLeft if right_to_left else direction.LeftToRight)
        self.setDefaultTextOption(option)

    def fill(self, *runs: tuple[Text, QTextCharFormat]) -> None:
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for text, look in runs:
            self._insert(cursor, text, look)
        cursor.endEditBlock()

    def apply(self, edit: Edit, look: QTextCharFormat) -> None:
        shown, cursor = self.toRawText(), QTextCursor(self)
        cursor.setPosition(to_qt(shown, edit.position))
        end = to_qt(shown, edit.position + len(edit.removed))
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        self._insert(cursor, edit.inserted, look)

    def paint(self, painter: QPainter, place: QPointF, colour: Ink = Ink.TEXT) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, ink(colour))
        context.palette = palette
        painter.translate(place)
        self.documentLayout().draw(painter, context)
        painter.translate(-place)

    def _insert(self, cursor: QTextCursor, text: Text, look: QTextCharFormat) -> None:
        for part in text.parts():
            if isinstance(part, Tag):
                cursor.insertImage(self._picture(part))
            else:
                cursor.insertText(part.translate(_SHOWN_AS), look)

    def _picture(self, tag: Tag) -> QTextImageFormat:
        image = chip(tag, self.defaultFont(), self.right_to_left)
        name = f"tag:{ord(tag.code)}"
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        picture = QTextImageFormat()
        picture.setName(name)
        picture.setWidth(image.deviceIndependentSize().width())
        picture.setHeight(image.deviceIndependentSize().height())
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        return picture


def to_qt(shown: str, position: int) -> int:
    """Qt counts UTF-16 units, and Python code points."""
    return len(shown[:position].encode("utf-16-le", "surrogatepass")) // 2


def from_qt(shown: str, position: int) -> int:
    units = shown.encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))
