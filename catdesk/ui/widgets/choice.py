"""A combo box of Python values."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QComboBox

from catdesk.memory.concordance import Side
from catdesk.ui.wording import tr

Value = TypeVar("Value")


class Choice(QComboBox, Generic[Value]):
    """A combo box that keeps its values itself: Qt would hand a StrEnum back as a string."""

    def __init__(self, labels: Mapping[Value, str], name: str = "") -> None:
        super().__init__(maxVisibleItems=20)
        self.setAccessibleName(name)
        self._values = list(labels)
        self.addItems(list(labels.values()))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def set_value(self, value: Value) -> None:
        self.setCurrentIndex(self._values.index(value))


def side_choice() -> Choice[Side]:
    sides = {
        Side.BOTH: tr("Source and target"),
        Side.SOURCE: tr("Source"),
        Side.TARGET: tr("Target"),
    }
    return Choice(sides, tr("Where to search"))
