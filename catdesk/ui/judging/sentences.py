"""Sentences side by side, with their operations in colour."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QGridLayout, QTextEdit, QWidget

from catdesk.study.judging.operations.alignment import EditType, Operation
from catdesk.study.judging.operations.marks import DiffRun
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.wording import tr

_BACKGROUNDS = {
    EditType.MODIFIED: Ink.MARKED,
    EditType.DELETED: Ink.REMOVED,
    EditType.DISPLACED: Ink.TAG,
    EditType.INSERTED: Ink.ADDED,
}


def change_name(change: EditType) -> str:
    names = (tr("modified"), tr("deleted"), tr("displaced"), tr("inserted"))
    return dict(zip(EditType, names, strict=True))[change]


class MarkedText(QTextEdit):
    """A read-only text with its differences marked."""

    def __init__(self, name: str, scale: float = 1.2) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        self.setFont(font)
        self.document().setDocumentMargin(8)
        self._runs: Sequence[DiffRun] = ()
        self._focus: Collection[Operation] | None = None

    def show_runs(
        self, runs: Sequence[DiffRun], focus: Collection[Operation] | None = None
    ) -> None:
        """With `focus`, other operations are only hinted at."""
        self._runs, self._focus = runs, focus
        self.clear()
        cursor, first = QTextCursor(self.document()), None
        for run in runs:
            shown = [each.change for each in run.operations if focus is None or each in focus]
            if shown and first is None:
                first = cursor.position()
            cursor.insertText(run.text, _look(shown, hinted=bool(run.operations)))
        cursor.setPosition(0 if focus is None else first or 0)
        self.setTextCursor(cursor)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self.show_runs(self._runs, self._focus)


class SentencePanel(QWidget):
    """A source, its machine translation and its post-edit, side by side."""

    def __init__(self, *titles: str) -> None:
        super().__init__()
        self.panes = [MarkedText(title) for title in titles]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for index, (title, pane) in enumerate(zip(titles, self.panes, strict=True)):
            grid.addWidget(plain_label(title, quiet=True, wrap=False), 0, index)
            grid.addWidget(pane, 1, index)
            grid.setColumnStretch(index, 1)
        self.setFixedHeight(self.panes[0].fontMetrics().lineSpacing() * 9)

    def show_texts(
        self, *texts: str | Sequence[DiffRun], focus: Collection[Operation] | None = None
    ) -> None:
        """Panes without a text are emptied."""
        for index, pane in enumerate(self.panes):
            text = texts[index] if index < len(texts) else ""
            pane.show_runs([DiffRun(text)] if isinstance(text, str) else text, focus)


def legend() -> MarkedText:
    made = MarkedText(tr("Colours of the operations"), 1)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.viewport().setAutoFillBackground(False)
    made.document().setDocumentMargin(0)
    made.setFixedHeight(made.fontMetrics().lineSpacing() + 4)
    runs = []
    for change in EditType:
        runs += [
            DiffRun(change_name(change), (Operation(change, "", "", 0, 0, 0, ""),)),
            DiffRun("    "),
        ]
    made.show_runs(runs)
    return made


def _look(changes: Sequence[EditType], *, hinted: bool) -> QTextCharFormat:
    """Each colour has a mark of its own too, as in the report."""
    look = QTextCharFormat()
    if changes:
        look.setBackground(ink(_BACKGROUNDS[changes[0]]))
        look.setFontWeight(600 if EditType.MODIFIED in changes else 400)
        look.setFontStrikeOut(EditType.DELETED in changes)
        look.setFontItalic(EditType.DISPLACED in changes)
        look.setFontUnderline(EditType.INSERTED in changes)
    elif hinted:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        look.setUnderlineColor(ink(Ink.QUIET))
    return look
