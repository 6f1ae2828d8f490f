"""A table of terms, of any length."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair, language_name
from catdesk.ui.glossary.term_form import kind_name
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.labels import plain_tip
from catdesk.ui.widgets.rich_list import ROOT, Index, Role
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
    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._rows = _TermModel(self, languages)
        self.setModel(self._rows)
        self.setAccessibleName(self.tr("Terms"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        make_plain(self, [_KIND])

    @property
    def terms(self) -> Sequence[Term]:
        return self._rows.terms

    def show_terms(self, terms: Sequence[Term]) -> None:
        self._rows.beginResetModel()
        self._rows.terms = terms
        self._rows.endResetModel()

    def selected_terms(self) -> list[Term]:
        """By ranges: an index for each cell of a large glossary would take seconds."""
        ranges = self.selectionModel().selection().toList()
        return [term for each in ranges for term in self.terms[each.top() : each.bottom() + 1]]


class _TermModel(QAbstractTableModel):
    def __init__(self, owner: QObject, languages: LanguagePair) -> None:
        super().__init__(owner)
        self.terms: Sequence[Term] = ()
        names = map(language_name, (languages.source, languages.target))
        self._titles = (*names, tr("Kind"), tr("Note"))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.terms)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = (orientation, role) == (Qt.Orientation.Horizontal, Role.DisplayRole)
        return self._titles[section] if is_title else None

    def data(self, index: Index, role: int = 0) -> Any:
        term = self.terms[index.row()]
        if role == Role.ForegroundRole and index.column() == _KIND:
            return ink(_KIND_INKS[term.kind])
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = (*term.pair, kind_name(term.kind), term.note)[index.column()]
        return text if role == Role.DisplayRole else plain_tip(text)
