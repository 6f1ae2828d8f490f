"""A page for the translator to read: one column, with its buttons below."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLayout,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from catdesk.study.trial.assignment import Assignment
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, vbox
from catdesk.ui.widgets.messages import choose
from catdesk.ui.wording import tr

_WIDTH = 720


class TranslatorPage(QWidget):
    """A page of text and buttons in a trial."""

    def __init__(self, title: str, above: str = "", *, wide: bool = False) -> None:
        """A wide one is filled by its widgets; a narrow one scrolls."""
        super().__init__()
        self.setAccessibleName(title)
        self.title = title
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)
        self.body, self.buttons = vbox(spacing=12), hbox(None)
        if above:
            self.body.addWidget(plain_label(above, quiet=True))
        self.body.addWidget(heading(title, 1.6))
        column = vbox((self.body, wide), 10, self.buttons)
        outer = QVBoxLayout(self)
        if wide:
            outer.setContentsMargins(28, 18, 28, 16)
            outer.addLayout(column)
        else:
            column.addStretch()
            outer.setContentsMargins(0, 0, 0, 0)
            outer.addWidget(_scrolled(column))

    def say(self, text: str, *, quiet: bool = False) -> QLabel:
        label = plain_label(text, quiet=quiet)
        self.body.addWidget(label)
        return label

    def offer(self, text: str, run: Callable[[], object], *, main: bool = False) -> QPushButton:
        made = button(text, run)
        made.setAutoDefault(True)  # Enter then presses it, as in a dialog.
        made.setDefault(main)
        made.setMinimumSize(110, 32)
        self.buttons.insertWidget(self.buttons.count() - 1, made)
        if main and not self.focusProxy():
            self.setFocusProxy(made)
        return made


def page_window(assignment: Assignment, page: TranslatorPage) -> QMainWindow:
    """For before and after the run, when the file is not open."""
    window = QMainWindow()
    window.setWindowTitle(title_of(assignment))
    window.setCentralWidget(page)
    window.resize(860, 680)
    page.setFocus()  # On the consent sheet no button has it, so no stray key can consent.
    return window


def information_of(assignment: Assignment) -> str:
    """The information sheet, with whom to ask."""
    if not assignment.contact.strip():
        return assignment.information
    return f"{assignment.information}\n\n{tr('Whom to ask')}\n{assignment.contact}"


def confirm_finish(parent: QWidget) -> bool:
    question = tr("Finish this text? The clock stops, and you cannot come back to it.")
    return choose(parent, question, tr("Finish"), cancel=tr("Go on working"), final=True) == 0


def title_of(assignment: Assignment) -> str:
    return f"{assignment.title} · {assignment.code} – catdesk"


def _scrolled(column: QLayout) -> QScrollArea:
    column.setContentsMargins(16, 32, 16, 24)
    inner = boxed(column)
    inner.setMaximumWidth(_WIDTH)
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(boxed(hbox(None, (inner, 100), None)))
    return area
