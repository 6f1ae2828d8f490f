"""What to search for, and what to replace it with."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from catdesk.editing.search.patterns import Search
from catdesk.memory.phrase import MAX_PHRASE_CHARACTERS
from catdesk.ui.widgets.choice import side_choice
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, named, vbox


class SearchForm(QWidget):
    """The fields of find and replace."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = self._line(self.tr("Text to find"))
        self.sides = side_choice()
        self.match_case = QCheckBox(self.tr("Match case"))
        self.whole_words = QCheckBox(self.tr("Whole words"))
        self.is_regex = QCheckBox(self.tr("Regular expression"))
        self.is_regex.setToolTip(self.tr("In the replacement, $1 stands for the first group."))
        self.replacing = QCheckBox(self.tr("Replace with"))
        self.replacement = self._line(self.tr("Replacement"))
        self.keep_confirmed = QCheckBox(self.tr("Keep segments confirmed"))
        self.replace = QPushButton(self.tr("Replace"))
        self.count = plain_label(quiet=True, wrap=False)
        rows = (
            hbox((self.text, 1), self.sides),
            hbox(self.match_case, self.whole_words, self.is_regex),
            hbox(self.replacing, (self.replacement, 1)),
            hbox((self.keep_confirmed, 1), self.replace),
        )
        self.setLayout(vbox(*rows, self.count, None, spacing=6))
        self.setTabOrder(self.text, self.replacement)
        for box in (self.match_case, self.whole_words, self.is_regex, self.replacing):
            box.toggled.connect(self.edited)
        self.sides.currentIndexChanged.connect(self.edited)
        self.replacing.toggled.connect(self._enable)
        self._enable()

    @property
    def search(self) -> Search:
        boxes = (self.is_regex, self.match_case, self.whole_words)
        return Search(self.text.text(), *(box.isChecked() for box in boxes))

    def start(self, selected: str, *, replacing: bool) -> None:
        if selected:
            self.is_regex.setChecked(False)
            self.text.setText(selected)
        self.replacing.setChecked(replacing)
        self.text.selectAll()
        self.text.setFocus()

    def _line(self, name: str) -> QLineEdit:
        line = named(QLineEdit(placeholderText=name, maxLength=MAX_PHRASE_CHARACTERS), name)
        line.textChanged.connect(self.edited)
        return line

    def _enable(self) -> None:
        replacing = self.replacing.isChecked()
        self.sides.setVisible(not replacing)
        self.replacement.setEnabled(replacing)
        self.keep_confirmed.setEnabled(replacing)
