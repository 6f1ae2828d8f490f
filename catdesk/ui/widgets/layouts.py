"""Rows, columns and forms of widgets."""

from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QFormLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A part with its stretch factor, a gap in pixels, or None for a gap that stretches."""
FormRow = QWidget | tuple[str, QWidget | QLayout]


def named(widget: Widget, name: str) -> Widget:
    """`name` is for screen readers."""
    widget.setAccessibleName(name)
    return widget


def hbox(*parts: Part, margin: int | None = None, spacing: int = -1) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def vbox(*parts: Part, margin: int | None = None, spacing: int = -1) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def form_of(*rows: FormRow) -> QFormLayout:
    """Each row is a label with its field, or a widget that spans both columns."""
    form = QFormLayout()
    for row in rows:
        if isinstance(row, QWidget):
            form.addRow(row)
        else:
            form.addRow(row[0], row[1])
    return form


def boxed(layout: QLayout, width: int = 0) -> QWidget:
    """A layout as a widget, of a fixed width if one is given."""
    widget = QWidget()
    widget.setLayout(layout)
    if width:
        widget.setFixedWidth(width)
    return widget


def _filled(box: QBoxLayout, parts: tuple[Part, ...], margin: int | None, gap: int) -> QBoxLayout:
    box.setSpacing(gap)
    if margin is not None:
        box.setContentsMargins(margin, margin, margin, margin)
    for each in parts:
        part, stretch = each if isinstance(each, tuple) else (each, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box
