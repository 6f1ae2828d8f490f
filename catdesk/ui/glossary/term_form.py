"""The form for one term."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.project.glossary import glossary_of
from catdesk.text.languages import LanguagePair, language_name
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.layouts import form_of, named
from catdesk.ui.widgets.messages import answered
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


class TermForm(Dialog):
    """The dialog that adds or corrects a term."""

    def __init__(
        self, parent: QWidget, languages: LanguagePair, given: Term, save: Callable[[Term], None]
    ) -> None:
        """It stays open if `save` raises."""
        super().__init__(parent, "", tr("Save"), (480, 0))
        self._save = save
        self.source, self.target, self.note = map(QLineEdit, (*given.pair, given.note))
        self.kind = Choice({kind: kind_name(kind) for kind in TermKind})
        self.kind.set_value(given.kind)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        names = (*map(language_name, (languages.source, languages.target)), tr("Kind"), tr("Note"))
        fields = zip(names, (self.source, self.target, self.kind, self.note), strict=True)
        self.lay_out(form_of(*((name, named(field, name)) for name, field in fields)))
        self._follow_kind()
        (self.target if given.source and self.target.isEnabled() else self.source).setFocus()

    def term(self) -> Term:
        return Term.typed(self.source.text(), self.target.text(), self.kind.value, self.note.text())

    def _follow_kind(self) -> None:
        kind = self.kind.value
        self.target.setEnabled(kind is not TermKind.DO_NOT_TRANSLATE)
        anywhere = self.tr("Leave empty to forbid the translation everywhere")
        self.source.setPlaceholderText(anywhere if kind is TermKind.FORBIDDEN else "")

    def apply(self) -> None:
        self._save(self.term())
