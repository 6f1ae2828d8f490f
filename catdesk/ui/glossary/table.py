"""A table of terms, of any length."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair, language_name
from catdesk.ui.glossary.term_form import kind_name
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.table import LazyTableModel, TableCell, TableColumn
from catdesk.ui.wording import tr

_KIND = 2
_KIND_INKS = {
    TermKind.APPROVED: Ink.QUIET,
    TermKind.FORBIDDEN: Ink.ERROR,
    TermKind.DO_NOT_TRANSLATE: Ink.WARNING,
}


def make_plain(table: QTableView, narrow: Sequence[int]) -> None:
    """Rows without a grid. The `narrow` columns take little room, and the others share the rest."""
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setAlternatingRowColors(True)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for column in narrow:
        header.setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(column, 20 * table.fontMetrics().averageCharWidth())


class TermTable(QTableView):
    """A table of terms with their kinds and notes."""

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self.terms: Sequence[Term] = ()
        titles = (*map(language_name, (languages.source, languages.target)), tr("Kind"), tr("Note"))
        self._rows = LazyTableModel(self, [TableColumn(title) for title in titles])
        self.setModel(self._rows)
        self.setAccessibleName(self.tr("Terms"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        make_plain(self, [_KIND])

    def show_terms(self, terms: Sequence[Term]) -> None:
        def cells(row: int) -> tuple[str | TableCell, ...]:
            term = terms[row]
            return *term.pair, TableCell(kind_name(term.kind), _KIND_INKS[term.kind]), term.note

        self.terms = terms
        self._rows.reset(len(terms), cells)

    def selected_terms(self) -> list[Term]:
        """By ranges: an index for each cell of a large glossary would take seconds."""
        ranges = self.selectionModel().selection().toList()
        return [term for each in ranges for term in self.terms[each.top() : each.bottom() + 1]]
