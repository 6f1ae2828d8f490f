"""Labels and captions. Qt guesses whether a string is HTML, so these tell it not to."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QLabel


def plain_label(text: str = "", *, quiet: bool = False, wrap: bool = True) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if quiet:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def heading(text: str, scale: float = 1.15) -> QLabel:
    label = plain_label(text)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold)
    label.setFont(font)
    return label


def smaller(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(font.pointSizeF() * 0.88)
    return small


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """For a button, tab or menu entry, where & would underline the next letter."""
    return text.replace("&", "&&")


def key_hints(hints: dict[str, str]) -> QLabel:
    """A line that names each key and what it does."""
    parts = (f"<b>{escape(keys)}</b> {escape(text)}" for keys, text in hints.items())
    label = QLabel(
        "&nbsp; &nbsp; &nbsp; ".join(part.replace(" ", "&nbsp;") for part in parts), wordWrap=True
    )
    label.setTextFormat(Qt.TextFormat.RichText)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label
