"""Asks which of a table's columns is which."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from catdesk.formats.tables.header import header_key
from catdesk.study.loading.table import IDENTIFIERS, TIME_UNITS
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import form_of
from catdesk.ui.wording import tr

_TIME = "time"
_REQUIRED = (*IDENTIFIERS, "source_words", _TIME)


class ColumnsDialog(Dialog):
    """The dialog that maps a table's columns."""

    def __init__(self, parent: QWidget, file_name: str, names: Sequence[str]) -> None:
        super().__init__(parent, tr("Which column is which?"), tr("OK"))
        self.boxes: dict[str, QComboBox] = {}
        units = (self.tr("seconds"), self.tr("milliseconds"), self.tr("minutes"))
        self.unit = Choice(dict(zip(TIME_UNITS, units, strict=True)))
        question = self.tr("{0} needs one row for each segment that each translator did.")
        form = form_of(plain_label(question.format(file_name)))
        keys = [header_key(name) for name in names]
        for column, label in {
            "translator": self.tr("&Translator:"),
            "segment": self.tr("&Segment:"),
            "condition": self.tr("Con&dition:"),
            "source_words": self.tr("Source &words:"),
            _TIME: self.tr("T&ime:"),
            "keystrokes": self.tr("&Keystrokes:"),
            "text": self.tr("Te&xt:"),
            "text_type": self.tr("Text t&ype:"),
            "position": self.tr("&Place in the sequence:"),
        }.items():
            self.boxes[column] = box = QComboBox()
            box.addItems([self.tr("Choose…") if column in _REQUIRED else self.tr("None"), *names])
            usual = header_key("seconds" if column == _TIME else column)
            box.setCurrentIndex(keys.index(usual) + 1 if usual in keys else 0)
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
