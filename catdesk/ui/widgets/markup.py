"""Segment text as Qt's rich text, for panels and dialogs."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QApplication

from catdesk.text.tagged import Tag, Text
from catdesk.ui.theme import Ink, ink, is_dark
from catdesk.ui.widgets.chips import chip


def as_html(text: Text, background: Ink | None = None, *, struck: bool = False) -> str:
    style = "white-space: pre-wrap;"
    if background:
        style += f"background: {ink(background).name()};"
    if struck:
        style += "text-decoration: line-through;"
    inner = "".join(_tag(part) if isinstance(part, Tag) else escape(part) for part in text.parts())
    return f'<span style="{style}">{inner}</span>'


def difference_html(old: Text, new: Text) -> str:
    """One text, with what went struck out and what came highlighted."""
    from catdesk.memory.differences import Difference, differences

    inks = {Difference.REMOVED: Ink.REMOVED, Difference.ADDED: Ink.ADDED}
    parts, last = [], Difference.SAME
    for piece in differences(old, new):
        if (last, piece.kind) == (Difference.REMOVED, Difference.ADDED):
            parts.append(as_html(Text(" ")))
        last = piece.kind
        parts.append(as_html(piece.text, inks.get(last), struck=last is Difference.REMOVED))
    return "".join(parts)


def marked_html(text: Text, spans: Sequence[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [as_html(text[position:start]), as_html(text[start:end], Ink.MARKED)]
        position = end
    return "".join(parts) + as_html(text[position:])


def inked_html(text: str, colour: Ink = Ink.QUIET) -> str:
    return f'<span style="color: {ink(colour).name()}">{escape(text)}</span>'


def columns_html(*cells: tuple[str, str]) -> str:
    """Each cell is its width, in pixels or percent, and its HTML."""
    row = "".join(
        f'<td width="{width}" style="padding-right: 12px">{html}</td>' for width, html in cells
    )
    return f'<table width="100%" cellspacing="0"><tr>{row}</tr></table>'


def _tag(tag: Tag) -> str:
    return _chip_html(tag, is_dark())


@lru_cache(maxsize=512)
def _chip_html(tag: Tag, _dark: bool) -> str:
    """The grid's own picture, so that a tag looks the same everywhere."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() + 2)
    image, png = chip(tag, font, right_to_left=False), QBuffer()
    QImageWriter(png, b"png").write(image)
    size, data = image.deviceIndependentSize().toSize(), bytes(png.data().toBase64().data())
    return (
        f'<img src="data:image/png;base64,{data.decode()}" alt="{escape(str(tag))}" '
        f'width="{size.width()}" height="{size.height()}" style="vertical-align: middle">'
    )
