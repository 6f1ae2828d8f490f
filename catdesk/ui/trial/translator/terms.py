"""A dictionary update: rows of terms to fill in, beside the text."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSplitter,
    QWidget,
)

from catdesk.memory.glossary.terms import MAX_TERM_CHARACTERS, Term
from catdesk.project.segments import Segment
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, vbox

Pairs = Sequence[tuple[str, str]]


class TermEntryTable(QSplitter):
    """Rows of terms to fill in, with an empty one at the end, beside the text."""

    def __init__(
        self, segments: Sequence[Segment], pairs: Pairs, keep: Callable[[Pairs], object]
    ) -> None:
        """`keep` gets the rows at every change, so that a pause or a crash loses none."""
        super().__init__(childrenCollapsible=False, handleWidth=16)
        self._keep = keep
        self.rows: list[tuple[QLineEdit, QLineEdit]] = []
        self._grid = QGridLayout()
        for column, title in enumerate((self.tr("Term"), self.tr("Translation"))):
            self._grid.addWidget(plain_label(title, quiet=True), 0, column)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(boxed(vbox(self._grid, None)))
        shown = ("\n".join(filter(None, (s.source.plain, s.target.plain))) for s in segments)
        text = QPlainTextEdit("\n\n".join(shown), readOnly=True, tabChangesFocus=True)
        text.setAccessibleName(self.tr("The text"))
        self.addWidget(area)
        self.addWidget(text)
        self.setSizes([1000, 1000])
        for pair in (*pairs, ("", "")):
            self._add_row(*pair)
        self.setFocusProxy(self.rows[0][bool(pairs)])

    def terms(self) -> list[Term]:
        return [Term.typed(*pair) for pair in self._pairs() if all(map(str.strip, pair))]

    def _pairs(self) -> list[tuple[str, str]]:
        pairs = ((source.text(), target.text()) for source, target in self.rows)
        return [pair for pair in pairs if any(pair)]

    def _add_row(self, source: str, target: str) -> None:
        row = (QLineEdit(source), QLineEdit(target))
        previous = self.rows[-1][1] if self.rows else None
        self.rows.append(row)
        for column, name in enumerate((self.tr("Term"), self.tr("Translation"))):
            field = row[column]
            field.setAccessibleName(name)
            field.setMaxLength(MAX_TERM_CHARACTERS)
            field.textEdited.connect(self._follow_edit)
            field.returnPressed.connect(self.focusNextChild)
            self._grid.addWidget(field, len(self.rows), column)
            field.show()  # at once, or the next key could not reach it
            if previous:
                QWidget.setTabOrder(previous, field)
            previous = field

    def _follow_edit(self) -> None:
        if any(field.text() for field in self.rows[-1]):
            self._add_row("", "")
        self._keep(self._pairs())
