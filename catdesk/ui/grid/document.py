"""Tagged text in a Qt document: one character of the text is one code point of the document."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextOption,
)

from catdesk.formats.emphasis import Emphasis
from catdesk.project.formatting import UNFORMATTED
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Tag, Text
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.chips import bracket, chip

MARGIN = 7
LINE_BREAK = "\u2028"
# Qt would start a new block or frame at any of these.
_SHOWN_AS = str.maketrans("\n\r\u2029\ufdd0\ufdd1", f"{LINE_BREAK}␍{LINE_BREAK}\ufffd\ufffd")
_UNSEEN = "\N{WORD JOINER}"
_SPACES = re.compile("([ \t]+|[\u00a0\u202f]+)")


def shown_as(text: str) -> str:
    return text.translate(_SHOWN_AS)


def emphasised_look(emphasis: Emphasis) -> QTextCharFormat:
    look, alignment = QTextCharFormat(), QTextCharFormat.VerticalAlignment
    if not emphasis:
        return look
    if Emphasis.BOLD in emphasis:
        look.setFontWeight(QFont.Weight.Bold)
    if Emphasis.ITALIC in emphasis:
        look.setFontItalic(True)
    if emphasis & (Emphasis.UNDERLINE | Emphasis.LINK):
        look.setFontUnderline(True)
    if Emphasis.LINK in emphasis:
        look.setForeground(ink(Ink.ACCENT))
    if Emphasis.SUPERSCRIPT in emphasis:
        look.setVerticalAlignment(alignment.AlignSuperScript)
    if Emphasis.SUBSCRIPT in emphasis:
        look.setVerticalAlignment(alignment.AlignSubScript)
    if Emphasis.CODE in emphasis:
        look.setFontFamilies(
            [QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()]
        )
    return look


class SegmentDocument(QTextDocument):
    """A text document that shows tagged text. Set its attributes before filling it."""

    def __init__(self, font: QFont, right_to_left: bool, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.right_to_left = right_to_left
        self.formatting = UNFORMATTED
        self.shows_spaces = False
        self.editable = True
        """If not, the tags of formatting that shows take no room at all."""
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(MARGIN)
        self.setDefaultFont(font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(QFontMetricsF(font).height() * 2)
        direction = Qt.LayoutDirection
        option.setTextDirection(direction.RightToLeft if right_to_left else direction.LeftToRight)
        self.setDefaultTextOption(option)

    @property
    def is_styled(self) -> bool:
        return bool(self.formatting) or self.shows_spaces

    def fill(self, *runs: tuple[Text, QTextCharFormat]) -> None:
        option, flags = self.defaultTextOption(), QTextOption.Flag
        if self.shows_spaces != bool(option.flags()):
            option.setFlags(flags.ShowTabsAndSpaces if self.shows_spaces else flags(0))
            self.setDefaultTextOption(option)
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for shown, look in self._pieces(runs):
            cursor.insertText(shown, look)
        cursor.endEditBlock()

    def reformat(self, text: Text) -> None:
        """After Qt's own edit, which gives new text the look of whatever stood before it."""
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        for shown, look in self._pieces([(text, QTextCharFormat())]):
            end = cursor.position() + to_qt(shown, len(shown))
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(look)
            cursor.clearSelection()
        cursor.endEditBlock()

    def paint(
        self, painter: QPainter, place: QPointF, colour: Ink = Ink.TEXT, wavy: Sequence[Span] = ()
    ) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, ink(colour))
        context.palette = palette
        if wavy:
            context.selections = [self._wave(span) for span in wavy]
        painter.translate(place)
        self.documentLayout().draw(painter, context)
        painter.translate(-place)

    def _wave(self, span: Span) -> QAbstractTextDocumentLayout.Selection:
        shown, cursor, look = self.toRawText(), QTextCursor(self), QTextCharFormat()
        cursor.setPosition(to_qt(shown, span[0]))
        cursor.setPosition(to_qt(shown, span[1]), QTextCursor.MoveMode.KeepAnchor)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(ink(Ink.ERROR))
        selection = QAbstractTextDocumentLayout.Selection()
        selection.cursor, selection.format = cursor, look
        return selection

    def _pieces(
        self, runs: Sequence[tuple[Text, QTextCharFormat]]
    ) -> Iterator[tuple[str, QTextCharFormat]]:
        tags = [tag for text, _ in runs for tag in text.tags]
        present, formatted = set(tags), dict(self.formatting.pairs)
        passed = 0
        for text, own in runs:
            for part, emphasis in self.formatting.runs(Text.of(*tags[:passed], text))[passed:]:
                if isinstance(part, Tag):
                    passed += 1
                    yield self._tag(part, slim=part.number in formatted and part.partner in present)
                else:
                    look = emphasised_look(emphasis)
                    look.merge(own)
                    yield from self._words(shown_as(part), look)

    def _words(self, shown: str, look: QTextCharFormat) -> Iterator[tuple[str, QTextCharFormat]]:
        for index, piece in enumerate(_SPACES.split(shown) if self.shows_spaces else [shown]):
            own = look
            if index % 2:
                own = QTextCharFormat(look)
                own.setForeground(ink(Ink.FAINT))
                if piece[0] not in " \t":
                    own.setBackground(ink(Ink.TAG))
            if piece:
                yield piece, own

    def _tag(self, tag: Tag, *, slim: bool) -> tuple[str, QTextCharFormat]:
        if slim and not self.editable:
            return _UNSEEN, QTextCharFormat()
        font, words = self.defaultFont(), dict(self.formatting.locked).get(tag.number, "")
        if slim:
            image = bracket(tag, font, self.right_to_left)
        else:
            image = chip(tag, font, self.right_to_left, words)
        name = f"tag:{tag.kind if slim else ord(tag.code)}"
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        picture = QTextImageFormat()
        picture.setName(name)
        picture.setWidth(image.deviceIndependentSize().width())
        picture.setHeight(image.deviceIndependentSize().height())
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        return "\N{OBJECT REPLACEMENT CHARACTER}", picture


def to_qt(shown: str, position: int) -> int:
    """Qt counts UTF-16 units, and Python code points."""
    return len(shown[:position].encode("utf-16-le", "surrogatepass")) // 2


def from_qt(shown: str, position: int) -> int:
    units = shown.encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))
