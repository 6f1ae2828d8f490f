"""Rows and columns of widgets."""

from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A number is a stretch factor, and None is empty space that stretches."""


def hbox(*parts: Part) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts)


def vbox(*parts: Part) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...]) -> QBoxLayout:
    for each in parts:
        part, stretch = each if isinstance(each, tuple) else (each, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
