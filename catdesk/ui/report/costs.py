"""The evaluator's rates and the system's costs."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from catdesk.study.data import MAX_AMOUNT, Costs, Price, PriceUnit, Study
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.wording import tr


class CostsDialog(Dialog):
    """The dialog of rates and costs."""

    def __init__(self, parent: QWidget, study: Study, conditions: Sequence[str]) -> None:
        super().__init__(parent, tr("Costs"), tr("OK"))
        costs, segments = study.costs, (each for task in study.tasks for each in task.segments)
        self._has_characters = all(each.characters is not None for each in segments)
        self._form = form = QFormLayout()
        self.amounts: dict[str, QDoubleSpinBox] = {}
        self.currency = QLineEdit(costs.currency if costs else "", maxLength=8)
        self.currency.setPlaceholderText(self.tr("such as EUR"))

        self.prices: dict[str, tuple[QDoubleSpinBox, Choice[PriceUnit]]] = {}
        form.addRow(heading(self.tr("What translators are paid")))
        form.addRow(self.tr("C&urrency:"), self.currency)
        for name in conditions:
            self._add_price(name, costs.price(name) if costs else None)
        form.addRow(heading(self.tr("The work")))
        self._add("words_per_year", self.tr("&Words a year:"), 0, self.tr("not given"))
        form.addRow(heading(self.tr("The system")))
        self._add("purchase", self.tr("&Purchase:"))
        self._add("hardware", self.tr("Ha&rdware:"))
        self._add("training", self.tr("&Training:"))
        self._add("upkeep_per_year", self.tr("Up&keep a year:"))
        self._add("years", self.tr("&Years in use:"), 1).setRange(0.1, 100)
        note = self.tr(
            "Purchase, hardware and training are spread over the years in use. "
            "A condition without a price has the first one given. Without any, costs are left out."
        )
        form.addRow(plain_label(note, quiet=True))
        for name, box in self.amounts.items():
            box.setValue((getattr(costs, name) or 0) if costs else 0)
        self.amounts["years"].setValue((costs or Costs()).years)

        self.lay_out(form)
        for box, _ in list(self.prices.values())[:1]:
            box.setFocus()
            box.selectAll()

    @property
    def costs(self) -> Costs | None:
        given = {
            name: Price(box.value(), unit.value, name)
            for name, (box, unit) in self.prices.items()
            if box.value()
        }
        if not given:
            return None
        first = next(iter(given.values()))
        prices = (*given.values(), replace(first, condition=""))
        amounts = {name: box.value() for name, box in self.amounts.items()}
        volume, currency = amounts.pop("words_per_year") or None, self.currency.text().strip()
        return Costs(currency=currency, words_per_year=volume, prices=prices, **amounts)

    def _add_price(self, condition: str, price: Price | None) -> None:
        names = (self.tr("a word"), self.tr("a character"), self.tr("an hour"))
        units = dict(zip(PriceUnit, names, strict=True))
        if not self._has_characters:
            del units[PriceUnit.CHARACTER]
        unit = Choice(units, self.tr("Unit of the price"))
        box = named(_amount_box(4, self.tr("not given")), condition)
        box.setValue(price.amount if price else 0)
        unit.set_value(price.unit if price else PriceUnit.WORD)
        self._form.addRow(plain_label(f"{condition}:"), hbox(box, unit))
        self.prices[condition] = box, unit

    def _add(self, name: str, label: str, decimals: int = 0, zero: str = "") -> QDoubleSpinBox:
        self.amounts[name] = box = _amount_box(decimals, zero)
        self._form.addRow(label, box)
        return box


def _amount_box(decimals: int, zero: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, maximum=MAX_AMOUNT)
    box.setSpecialValueText(zero)
    box.setGroupSeparatorShown(True)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    return box
