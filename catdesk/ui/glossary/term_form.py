"""The form for one term."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.project.glossary import glossary_of
from catdesk.text.languages import LanguagePair, language_name
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.wording import tr


def kind_name(kind: TermKind) -> str:
    return {
        TermKind.APPROVED: tr("Approved"),
        TermKind.FORBIDDEN: tr("Forbidden"),
        TermKind.DO_NOT_TRANSLATE: tr("Do not translate"),
    }[kind]


def ask_for_term(
    parent: QWidget, editor: Editor, given: Term, *, correcting: bool = False
) -> Term | None:
    """Add a term that starts as `given`, or correct that one. None if it was cancelled."""
    glossary, work = glossary_of(editor.project), TermWork(editor.project, editor.segments)

    def save(term: Term) -> None:
        if not correcting:
            work.updated(glossary.add([term]))
        elif term != given:
            glossary.correct(given, term)
            work.updated(1)

    form = TermForm(parent, editor.project.languages, given, save)
    form.setWindowTitle(tr("Edit the term") if correcting else tr("Add a term"))
    return form.term() if answered(form) else None


class TermForm(QDialog):
    def __init__(
        self, parent: QWidget, languages: LanguagePair, given: Term, save: Callable[[Term], None]
    ) -> None:
        """It stays open if `save` raises."""
        super().__init__(parent)
        self.setMinimumWidth(480)
        self._save = save
        self.source, self.target, self.note = map(QLineEdit, (*given.pair, given.note))
        self.kind = QComboBox()
        for kind in TermKind:
            self.kind.addItem(kind_name(kind), kind.value)
        self.kind.setCurrentIndex(self.kind.findData(given.kind.value))
        self.kind.currentIndexChanged.connect(self._follow_kind)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        for name, field in (
            (language_name(languages.source), self.source),
            (language_name(languages.target), self.target),
            (self.tr("Kind"), self.kind),
            (self.tr("Note"), self.note),
        ):
            field.setAccessibleName(name)
            form.addRow(name, field)
        form.addRow(buttons)
        self._follow_kind()
        (self.target if given.source and self.target.isEnabled() else self.source).setFocus()

    def term(self) -> Term:
        kind = TermKind(self.kind.currentData())
        return Term.typed(self.source.text(), self.target.text(), kind, self.note.text())

    def _follow_kind(self) -> None:
        kind = TermKind(self.kind.currentData())
        self.target.setEnabled(kind is not TermKind.DO_NOT_TRANSLATE)
        anywhere = self.tr("Leave empty to forbid the translation everywhere")
        self.source.setPlaceholderText(anywhere if kind is TermKind.FORBIDDEN else "")

    def _finish(self) -> None:
        with reporting(self):
            self._save(self.term())
            self.accept()
