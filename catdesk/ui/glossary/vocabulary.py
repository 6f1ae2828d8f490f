"""The vocabulary search: settling the recurring words before translating."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.aids.vocabulary import model_proposals, search_vocabulary
from catdesk.editing.model.status import ModelState
from catdesk.editing.session import Session
from catdesk.memory.glossary.terms import Term, TermError
from catdesk.memory.glossary.vocabulary import TermCandidate
from catdesk.project.glossary import glossary_of
from catdesk.text.languages import LanguagePair, language_name
from catdesk.ui.glossary.table import make_plain
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import answered, ask, inform
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_SOURCE, _TARGET, _COUNT, _ORIGIN = range(4)
_EXAMPLE_SHOWN = 300


def search_and_settle(parent: QWidget, session: Session) -> str:
    """Returns what to tell the user."""
    editor, glossary = session.editor, glossary_of(session.project)
    segments = list(editor.segments)
    work = TermWork(editor.project, segments)
    usable = editor.aids.machine_translation and session.model.state is ModelState.READY
    translate = model_proposals(session.predictor) if usable else None
    search = partial(
        search_vocabulary, segments, glossary.current, session.memories.known, translate
    )
    found = run_with_progress(parent, tr("Searching…"), lambda progress: search(progress=progress))
    if found is None:
        return ""
    work.searched()
    if not found:
        inform(parent, tr("The text has no recurring words that the glossary lacks."))
        return ""
    dialog = VocabularyDialog(parent, found, editor.project.languages)
    if not answered(dialog):
        return ""
    added = glossary.add(dialog.terms)
    work.updated(added)
    return tr("Terms added: {}.").format(number(added))


class VocabularyDialog(Dialog):
    """The dialog that offers recurring words for the glossary."""

    def __init__(
        self, parent: QWidget, candidates: Sequence[TermCandidate], languages: LanguagePair
    ) -> None:
        super().__init__(parent, tr("Vocabulary search"), tr("Add"), (860, 600))
        self.terms: list[Term] = []
        self._candidates = candidates
        self.table = _CandidateTable(len(candidates), _ORIGIN + 1)
        self.table.setAccessibleName(self.tr("Recurring words and phrases"))
        names = map(language_name, (languages.source, languages.target))
        self.table.setHorizontalHeaderLabels([*names, self.tr("Times"), self.tr("Proposed by")])
        make_plain(self.table, [_COUNT, _ORIGIN])
        for row, candidate in enumerate(candidates):
            self._fill(row, candidate)
        self.example = plain_label(quiet=True)
        self.example.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.example.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        about = self.tr(
            "These recur in the text, and the glossary lacks them. Tick those worth an entry "
            "(Space), or type over a translation."
        )
        self.lay_out(plain_label(about), self.table, self.example)
        self.table.itemChanged.connect(self._follow_edit)
        self.table.currentCellChanged.connect(self._show_example)
        self.table.setCurrentCell(0, _TARGET)
        self._count()

    def reject(self) -> None:
        question = self.tr("The ticked terms have not been added.")
        if not self.table.ticked() or ask(self, question, self.tr("Discard them"), final=True):
            super().reject()

    def _fill(self, row: int, candidate: TermCandidate) -> None:
        origins = {"": "", "memory": self.tr("memory"), "model": self.tr("the model")}
        texts = (
            candidate.source,
            candidate.proposal,
            number(candidate.count),
            origins[candidate.origin],
        )
        for column, text in enumerate(texts):
            item = QTableWidgetItem(text)
            if column == _SOURCE:
                item.setCheckState(Qt.CheckState.Unchecked)
            elif column != _TARGET:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                item.setForeground(ink(Ink.QUIET))
            self.table.setItem(row, column, item)

    def _follow_edit(self, item: QTableWidgetItem) -> None:
        if item.column() == _TARGET:
            self.table.cell(item.row(), _ORIGIN).setText("")
            self.table.tick(item.row(), bool(item.text().strip()))
        self._count()

    def _count(self) -> None:
        ticked = len(self.table.ticked())
        self.ok.setText(self.tr("Add {} to the glossary").format(number(ticked)))
        self.ok.setEnabled(ticked > 0)

    def _show_example(self, row: int) -> None:
        candidate = self._candidates[row]
        text = candidate.example
        start = max(0, text.lower().find(candidate.source.lower()) - _EXAMPLE_SHOWN // 2)
        end = start + _EXAMPLE_SHOWN
        self.example.setText("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))

    def apply(self) -> None:
        self.terms = []
        for row in self.table.ticked():
            source, target = (self.table.cell(row, column).text() for column in (_SOURCE, _TARGET))
            try:
                self.terms.append(Term.typed(source, target))
            except TermError as error:
                self.table.setCurrentCell(row, _TARGET)
                self.table.setFocus()
                raise TermError(f"{source}: {error}") from error


class _CandidateTable(QTableWidget):
    """The table of recurring words, each with a tick box."""

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def ticked(self) -> list[int]:
        states = (self.cell(row, _SOURCE).checkState() for row in range(self.rowCount()))
        return [row for row, state in enumerate(states) if state is Qt.CheckState.Checked]

    def tick(self, row: int, on: bool) -> None:
        state = Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        self.cell(row, _SOURCE).setCheckState(state)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks from any column. Enter goes down the list, and does not end the dialog."""
        row = self.currentRow()
        if event.key() == Qt.Key.Key_Space:
            self.tick(row, row not in self.ticked())
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() is not self.State.EditingState:  # Qt closes the editor a moment later.
            self._go_down()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._go_down()

    def _go_down(self) -> None:
        self.setCurrentCell(min(self.currentRow() + 1, self.rowCount() - 1), self.currentColumn())
