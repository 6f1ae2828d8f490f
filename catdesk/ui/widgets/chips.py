"""Tags as small numbered pictures."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from catdesk.text.tagged import Tag, TagKind
from catdesk.ui.theme import Ink, ink, is_dark

_BRACKET_WIDTH = 4
_SHARPNESS = 3
"""Device pixels for each logical one, which is enough for any screen."""


def chip(tag: Tag, font: QFont, right_to_left: bool, words: str = "") -> QImage:
    """The two tags of a pair point at the text between them. `words` stand for its number."""
    return _drawn(tag.partner if right_to_left else tag, font.toString(), words, is_dark())


def bracket(tag: Tag, font: QFont, right_to_left: bool) -> QImage:
    """A slim stand-in for a tag whose formatting shows: a place for the cursor, and no more."""
    opens = (tag.kind is TagKind.OPEN) != right_to_left
    return _bracket(opens, round(QFontMetricsF(font).height() * 0.8), is_dark())


@lru_cache(maxsize=16)
def _bracket(opens: bool, height: int, _dark: bool) -> QImage:
    image = _blank(_BRACKET_WIDTH, height)
    back, tips = (1.5, _BRACKET_WIDTH) if opens else (_BRACKET_WIDTH - 1.5, 0)
    corners = ((tips, 0.5), (back, 0.5), (back, height - 0.5), (tips, height - 0.5))
    with QPainter(image) as painter:
        painter.setPen(QPen(ink(Ink.ACCENT), 1))
        painter.drawPolyline([QPointF(*corner) for corner in corners])
    return image


def _blank(width: int, height: int) -> QImage:
    image = QImage((QSizeF(width, height) * _SHARPNESS).toSize(), QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(Qt.GlobalColor.transparent)
    return image


@lru_cache(maxsize=512)
def _drawn(tag: Tag, font_name: str, words: str, _dark: bool) -> QImage:
    font = QFont()
    font.fromString(font_name)
    height = round(QFontMetricsF(font).height() * 0.8)
    font.setPointSizeF(font.pointSizeF() * (0.75 if words else 0.66))
    font.setWeight(QFont.Weight.DemiBold)
    label = QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, height * 16)
    label = label or str(tag.number)
    tip = 0 if tag.kind is TagKind.SINGLE else round(height * 0.3)
    width = round(QFontMetricsF(font).horizontalAdvance(label) + height * 0.45) + tip + 2
    image = _blank(width, height)
    body = QRectF(1 + (tip if tag.kind is TagKind.CLOSE else 0), 0, width - tip - 2, height)
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    shape.addRoundedRect(body, 3, 3)
    if tip:
        edge, way = (body.right(), 1) if tag.kind is TagKind.OPEN else (body.left(), -1)
        point = QPainterPath(QPointF(edge - 3 * way, 0))
        for x, y in ((0, 0), (tip, height / 2), (0, height), (-3, height)):
            point.lineTo(edge + x * way, y)
        shape = shape.united(point)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(shape, ink(Ink.TAG))
        painter.setFont(font)
        painter.setPen(ink(Ink.TAG_TEXT))
        painter.drawText(body, Qt.AlignmentFlag.AlignCenter, label)
    return image
