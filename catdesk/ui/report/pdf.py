"""A document on A4 pages, laid out by Qt."""

import sys
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from catdesk.files import write_file
from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import PRINT_WIDTH, render_for_print

# Lengths are in pixels of 1/96 inch, as in the style sheet.
_RESOLUTION = 96
_MARGIN_ABOVE, _MARGIN_BELOW = 60, 80
_SLACK = 4
_CHART_DENSITY = 3
_LINES_KEPT = 70
"""A title moves to the next page unless this much of what it announces fits below it."""


def write_pdf(document: Printout, path: Path) -> None:
    """Without a window it starts a Qt application that needs no display."""
    if QGuiApplication.instance() is None:
        # On Windows the offscreen platform has no fonts, and the usual one needs no display.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QGuiApplication(["catdesk", "-platform", platform])
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setTitle(document.title)
    writer.setCreator("catdesk")
    writer.setResolution(_RESOLUTION)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())

    height = writer.height() - _MARGIN_ABOVE - _MARGIN_BELOW
    text = QTextDocument(documentMargin=0, useDesignMetrics=True, undoRedoEnabled=False)
    text.documentLayout().setPaintDevice(writer)
    text.setDefaultFont(_font(9.5))
    text.setHtml(render_for_print(document, _CHART_DENSITY))
    text.setPageSize(QSizeF(PRINT_WIDTH, height))
    _wrap(text)
    _keep_titles_with_their_text(text)

    with QPainter(writer) as painter:
        for page in range(text.pageCount()):
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.translate((writer.width() - PRINT_WIDTH) / 2, _MARGIN_ABOVE)
            _paint_footer(painter, height, document.title, f"{page + 1} / {text.pageCount()}")
            painter.translate(0, -page * height)
            text.drawContents(painter, QRectF(0, page * height, PRINT_WIDTH + _SLACK, height))
    write_file(path, bytes(output.data().data()))


def _font(points: float) -> QFont:
    font = QGuiApplication.font()
    font.setPointSizeF(points)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _paint_footer(painter: QPainter, top: float, title: str, page: str) -> None:
    painter.setFont(_font(8))
    painter.setPen(QColor("#7b8794"))
    line = QRectF(0, top + 24, PRINT_WIDTH, 20)
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, PRINT_WIDTH - 80)
    painter.drawText(line, Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(line, Qt.AlignmentFlag.AlignRight, page)


def _wrap(text: QTextDocument) -> None:
    """Qt's default breaks words even in a table that fits, so it is kept for what would not."""
    for mode in (QTextOption.WrapMode.WordWrap, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere):
        option = text.defaultTextOption()
        option.setWrapMode(mode)
        text.setDefaultTextOption(option)
        _lay_out(text)
        if text.size().width() <= PRINT_WIDTH + _SLACK:
            return


def _keep_titles_with_their_text(text: QTextDocument) -> None:
    """Qt knows no "break-after: avoid". The template marks those blocks as headings."""
    layout, height = text.documentLayout(), text.pageSize().height()
    for block in _blocks(text):
        if block.blockFormat().headingLevel():
            following = block
            while following.next().isValid() and following.blockFormat().headingLevel():
                following = following.next()
            own, other = layout.blockBoundingRect(block), layout.blockBoundingRect(following)
            needed = other.top() + _LINES_KEPT
            if "\ufffc" in following.text():
                needed = other.bottom()
            if own.top() // height != needed // height:
                breaking = QTextBlockFormat()
                breaking.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).mergeBlockFormat(breaking)
                _lay_out(text)


def _lay_out(text: QTextDocument) -> None:
    """All of it, now. Qt lays out lazily, and a change meanwhile leaves paragraphs unplaced."""
    text.markContentsDirty(0, text.characterCount())
    text.pageCount()


def _blocks(text: QTextDocument) -> Iterator[QTextBlock]:
    block = text.begin()
    while block.isValid():
        yield block
        block = block.next()
