"""A combo box of Python values."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import (
    QComboBox,
)

Value = TypeVar("Value")


class Choice(QComboBox, Generic[Value]):
    """Keeps its values itself, since Qt would hand a StrEnum back as a plain string."""

    def __init__(self, labels: Mapping[Value, str]) -> None:
        super().__init__()
        self._values = list(labels)
        self.addItems(list(labels.values()))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def set_value(self, value: Value) -> None:
        self.setCurrentIndex(self._values.index(value))
