"""Asks which of a table's columns is which."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from catdesk.study.loading.columns import TIME_UNITS, guess_columns
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import form_of
from catdesk.ui.wording import tr

_TIME = "time"
_REQUIRED = ("segment", "condition", "source_words", _TIME)


class ColumnsDialog(Dialog):
    """The dialog that maps a table's columns."""

    def __init__(self, parent: QWidget, file_name: str, names: Sequence[str]) -> None:
        super().__init__(parent, tr("Which column is which?"), tr("OK"))
        self.boxes: dict[str, QComboBox] = {}
        units = (self.tr("seconds"), self.tr("milliseconds"), self.tr("minutes"))
        self.unit = Choice(dict(zip(TIME_UNITS, units, strict=True)))
        question = self.tr(
            "{0} needs one row for each segment that each translator did. Check what was "
            "guessed from its names."
        )
        form = form_of(plain_label(question.format(file_name)))
        guesses = guess_columns(names)
        self.unit.set_value(next((unit for unit in TIME_UNITS if unit in guesses), "seconds"))
        empty = dict.fromkeys(_REQUIRED, self.tr("Choose…"))
        empty["translator"] = self.tr("None: the file's name")
        for column, label in {
            "translator": self.tr("&Translator:"),
            "segment": self.tr("&Segment:"),
            "condition": self.tr("Con&dition:"),
            "source_words": self.tr("Source &words:"),
            _TIME: self.tr("T&ime:"),
            "source_characters": self.tr("Source c&haracters:"),
            "keystrokes": self.tr("&Keystrokes:"),
            "text": self.tr("Te&xt:"),
            "text_type": self.tr("Text t&ype:"),
            "position": self.tr("&Place in the sequence:"),
        }.items():
            self.boxes[column] = box = QComboBox()
            box.addItems([empty.get(column, self.tr("None")), *names])
            guess = guesses.get(self.unit.value if column == _TIME else column)
            box.setCurrentIndex(names.index(guess) + 1 if guess else 0)
            box.currentIndexChanged.connect(self._check)
            form.addRow(label, box)
            if column == _TIME:
                form.addRow(self.tr("Its &unit:"), self.unit)
        self.lay_out(form)
        self._check()

    @property
    def mapping(self) -> dict[str, str]:
        chosen = {
            column: box.currentText() if box.currentIndex() else ""
            for column, box in self.boxes.items()
        }
        chosen[self.unit.value] = chosen.pop(_TIME)
        return chosen

    def _check(self) -> None:
        self.ok.setEnabled(all(self.boxes[column].currentIndex() for column in _REQUIRED))
