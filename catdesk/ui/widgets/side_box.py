"""Choosing whether to search sources, targets or both."""

from PySide6.QtWidgets import QComboBox

from catdesk.memory.concordance import Side


class SideBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Where to search"))
        self.addItem(self.tr("Source and target"), Side.BOTH.value)
        self.addItem(self.tr("Source"), Side.SOURCE.value)
        self.addItem(self.tr("Target"), Side.TARGET.value)

    @property
    def side(self) -> Side:
        return Side(self.currentData())

    def set_side(self, side: Side) -> None:
        self.setCurrentIndex(self.findData(side.value))
