"""The dialog with the whole glossary. Each change is saved as it is made."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QVBoxLayout, QWidget

from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.inflection import folded
from catdesk.memory.glossary.terms import Term
from catdesk.project.glossary import glossary_of
from catdesk.ui.glossary.files import choose_and_export, choose_and_import
from catdesk.ui.glossary.table import TermTable
from catdesk.ui.glossary.term_form import ask_for_term
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.widgets.messages import ask
from catdesk.ui.wording import number, tr


class GlossaryDialog(Dialog):
    """The dialog that searches and edits the glossary."""

    def __init__(self, parent: QWidget, editor: Editor, *, with_files: bool) -> None:
        super().__init__(parent, tr("Glossary"), size=(920, 540))
        self._editor, self._glossary = editor, glossary_of(editor.project)
        self._searchable: list[tuple[str, Term]] = []
        self.search = QLineEdit(clearButtonEnabled=True, placeholderText=self.tr("Search"))
        self.search.setAccessibleName(self.tr("Search the glossary"))
        self.table = TermTable(editor.project.languages)
        self.count, self.news = plain_label(quiet=True, wrap=False), plain_label()
        self._buttons = QVBoxLayout()
        self._button(self.tr("Add…"), self._add)
        self._editing = self._button(self.tr("Edit…"), self._edit)
        self._deleting = self._button(self.tr("Delete…"), self._delete)
        if with_files:
            self._buttons.addSpacing(12)
            self._button(self.tr("Import…"), self._import)
            self._button(self.tr("Export…"), lambda: choose_and_export(self, editor.project))
        self._buttons.addStretch()
        left = vbox(self.search, (self.table, 1))
        self.lay_out((hbox((left, 1), vbox(self.count, 6, self._buttons)), 1), self.news)
        self.search.setFocus()
        self.search.textChanged.connect(self._filter)
        self.table.doubleClicked.connect(self._editing.click)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.search.hasFocus() and (entering or event.key() == Qt.Key.Key_Down):
            self.table.setFocus()
        elif self.table.hasFocus() and entering:
            self._editing.click()
        elif self.table.hasFocus() and event.key() == Qt.Key.Key_Delete:
            self._deleting.click()
        elif not entering:
            super().keyPressEvent(event)

    def _button(self, text: str, run: Callable[[], str]) -> QPushButton:
        made = button(text, lambda: self.news.setText(run()))
        self._buttons.addWidget(made)
        return made

    def _add(self) -> str:
        if term := ask_for_term(self, self._editor, Term(self.search.text(), "")):
            self.search.clear()
            self._fill(term)
        return ""

    def _edit(self) -> str:
        if term := ask_for_term(
            self, self._editor, self.table.selected_terms()[0], correcting=True
        ):
            self._fill(term)
        return ""

    def _delete(self) -> str:
        terms, row = self.table.selected_terms(), self.table.currentIndex().row()
        what = " → ".join(filter(None, terms[0].pair))
        if len(terms) > 1:
            what = self.tr("{} terms").format(number(len(terms)))
        if not ask(
            self,
            self.tr("Delete {}? This cannot be undone.").format(what),
            self.tr("Delete"),
            final=True,
        ):
            return ""
        self._glossary.remove(terms)
        self._fill()
        self.table.selectRow(min(row, len(self.table.terms) - 1))
        return self.tr("Deleted {}.").format(what)

    def _import(self) -> str:
        said = choose_and_import(self, self._editor)
        self._fill()
        return said

    def _fill(self, chosen: Term | None = None) -> None:
        terms = self._glossary.current.terms
        texts = (folded("\n".join((*term.pair, term.note)).lstrip()) for term in terms)
        self._searchable = sorted(zip(texts, terms, strict=True), key=lambda pair: pair[0])
        self._filter()
        pairs = [term.pair for term in self.table.terms]
        if chosen and chosen.pair in pairs:
            self.table.selectRow(pairs.index(chosen.pair))

    def _filter(self) -> None:
        wanted = folded(self.search.text().strip())
        self.table.show_terms([term for text, term in self._searchable if wanted in text])
        shown, total = number(len(self.table.terms)), number(len(self._searchable))
        self.count.setText(
            (self.tr("{0} of {1}") if wanted else self.tr("Terms: {1}")).format(shown, total)
        )
        self.table.selectRow(0)
        self._enable()

    def _enable(self) -> None:
        selected = len(self.table.selected_terms())
        self._editing.setEnabled(selected == 1)
        self._deleting.setEnabled(selected > 0)
