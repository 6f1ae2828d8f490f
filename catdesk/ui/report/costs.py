"""The evaluator's rates and the system's costs."""

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from catdesk.study.data import MAX_AMOUNT, Costs
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.wording import tr


class CostsDialog(Dialog):
    """The dialog of rates and costs."""

    def __init__(self, parent: QWidget, costs: Costs | None) -> None:
        super().__init__(parent, tr("Costs"), tr("OK"))
        self._form = form = QFormLayout()
        self.amounts: dict[str, QDoubleSpinBox] = {}
        self.currency = QLineEdit(costs.currency if costs else "", maxLength=8)
        self.currency.setPlaceholderText(self.tr("such as EUR"))

        form.addRow(heading(self.tr("The work")))
        self._add("hourly_rate", self.tr("Cost of an &hour:"), 2, self.tr("not given"))
        form.addRow(self.tr("C&urrency:"), self.currency)
        self._add("words_per_year", self.tr("&Words a year:"), 0, self.tr("not given"))
        form.addRow(heading(self.tr("The system")))
        self._add("purchase", self.tr("&Purchase:"))
        self._add("hardware", self.tr("Ha&rdware:"))
        self._add("training", self.tr("&Training:"))
        self._add("upkeep_per_year", self.tr("Up&keep a year:"))
        self._add("years", self.tr("&Years in use:"), 1).setRange(0.1, 100)
        note = self.tr(
            "Purchase, hardware and training are spread over the years in use. "
            "Without the cost of an hour, the report leaves costs out."
        )
        form.addRow(plain_label(note, quiet=True))
        for name, box in self.amounts.items():
            box.setValue((getattr(costs, name) or 0) if costs else 0)
        self.amounts["years"].setValue((costs or Costs(1)).years)

        self.lay_out(form)
        self.amounts["hourly_rate"].setFocus()
        self.amounts["hourly_rate"].selectAll()

    @property
    def costs(self) -> Costs | None:
        amounts = {name: box.value() for name, box in self.amounts.items()}
        if not amounts["hourly_rate"]:
            return None
        volume = amounts.pop("words_per_year") or None
        return Costs(currency=self.currency.text().strip(), words_per_year=volume, **amounts)

    def _add(self, name: str, label: str, decimals: int = 0, zero: str = "") -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=decimals, maximum=MAX_AMOUNT)
        box.setSpecialValueText(zero)
        box.setGroupSeparatorShown(True)
        box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._form.addRow(label, box)
        self.amounts[name] = box
        return box
