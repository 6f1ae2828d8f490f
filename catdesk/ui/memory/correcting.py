"""The dialog that corrects a memory's entry."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QPlainTextEdit, QWidget

from catdesk.memory.entry import Entry
from catdesk.memory.store import Memory
from catdesk.text.tagged import Text
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.work import run_with_progress


class _TaggedField(QPlainTextEdit):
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


class CorrectionDialog(QDialog):
    def __init__(self, parent: QWidget, memory: Memory, entry: Entry, details: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Correct the entry"))
        self._memory, self._entry = memory, entry
        tagged = entry.unit.source.has_tags or entry.unit.target.has_tags
        self.source = _TaggedField(self.tr("Source"), entry.unit.source, tagged)
        self.target = _TaggedField(self.tr("Target"), entry.unit.target, tagged)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(self.tr("Source"), self.source)
        form.addRow(self.tr("Target"), self.target)
        form.addRow("", plain_label(details, quiet=True))
        form.addRow(buttons)
        self.target.setFocus()
        self.resize(620, 300)

    def _save(self) -> None:
        source, target = self.source.text(), self.target.text()
        with reporting(self):
            run_with_progress(
                self,
                self.tr("Saving…"),
                lambda _: self._memory.correct(self._entry, source, target),
            )
            self.accept()
