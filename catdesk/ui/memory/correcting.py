"""The dialog that corrects a memory's entry."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from catdesk.memory.entry import Entry
from catdesk.memory.store import Memory
from catdesk.text.tagged import Text
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import form_of
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class TaggedField(QPlainTextEdit):
    """A plain text field in which tags are written as <1>."""

    def __init__(self, name: str, text: Text, tagged: bool) -> None:
        super().__init__(str(text), tabChangesFocus=True)
        self.setAccessibleName(name)
        self._as_given, self._as_shown, self._tagged = text, self._typed(), tagged

    def text(self) -> Text:
        """In an entry without tags, <1> is only text."""
        if self._typed() == self._as_shown:
            return self._as_given
        return Text.from_markup(self._typed()) if self._tagged else Text.of(self._typed())

    def _typed(self) -> str:
        # toPlainText would turn no-break spaces into spaces.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class CorrectionDialog(Dialog):
    """The dialog that edits an entry's source and target."""

    def __init__(self, parent: QWidget, memory: Memory, entry: Entry, details: str) -> None:
        super().__init__(parent, tr("Correct the entry"), tr("Save"), (620, 300))
        self._memory, self._entry = memory, entry
        tagged = entry.unit.source.has_tags or entry.unit.target.has_tags
        self.source = TaggedField(self.tr("Source"), entry.unit.source, tagged)
        self.target = TaggedField(self.tr("Target"), entry.unit.target, tagged)
        fields = ((each.accessibleName(), each) for each in (self.source, self.target))
        self.lay_out(form_of(*fields, ("", plain_label(details, quiet=True))))
        self.target.setFocus()

    def apply(self) -> None:
        correct = partial(self._memory.correct, self._entry, self.source.text(), self.target.text())
        run_with_progress(self, self.tr("Saving…"), lambda _: correct())
