"""The fields for a correction's impact, its dictionary answer and its note."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.ui.judging.categories import impact_name
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.wording import tr

IMPACTS = (None, *Impact)
DICTIONARY_ANSWERS = (None, True, False)


def impact_box() -> QComboBox:
    """Its rows are those of IMPACTS."""
    box = named(QComboBox(), tr("Impact"))
    box.addItems([tr("Impact: {0}").format(impact_name(each) or "?") for each in IMPACTS])
    box.setToolTip(
        tr(
            "Minor: the meaning is clear, and the correction is quick.\n"
            "Major: the meaning is obscured, or the correction takes thought.\n"
            "Critical: the reader is misled, or cannot understand the sentence."
        )
    )
    return box


class _NoteField(QLineEdit):
    """A line edit that Enter and Escape leave."""

    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()
        else:
            super().keyPressEvent(event)
        event.accept()


class LabelFields(QWidget):
    """The fields of a correction's label."""

    def __init__(self) -> None:
        super().__init__()
        self.impact = impact_box()
        self.dictionary = named(QComboBox(), self.tr("Could a dictionary entry have fixed it?"))
        self.dictionary.addItems(
            [
                self.tr("Dictionary could fix: {0}").format(answer)
                for answer in ("?", self.tr("yes"), self.tr("no"))
            ]
        )
        self.note = named(_NoteField(placeholderText=self.tr("Note")), self.tr("Note"))
        self.setLayout(hbox(self.impact, self.dictionary, (self.note, 1), margin=0))

    def show_label(self, label: Label) -> None:
        self.impact.setCurrentIndex(IMPACTS.index(label.impact))
        self.dictionary.setCurrentIndex(DICTIONARY_ANSWERS.index(label.dictionary_fix))
        self.note.setText(label.note)
