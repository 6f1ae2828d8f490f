"""Planning a blind rating: the conditions, the sample, the raters and the scales."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating import panel
from catdesk.study.judging.rating.sample import Rater
from catdesk.ui.judging.scales_editor import ScalesEditor
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.wording import number


class _CheckList(QListWidget):
    """A short list of names with tick boxes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaximumHeight(5 * (self.fontMetrics().height() + 6))

    def offer(self, names: list[str], state: Qt.CheckState) -> None:
        self.clear()
        for name in names:
            QListWidgetItem(name, self).setCheckState(state)

    @property
    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.text() for item in items if item.checkState() is Qt.CheckState.Checked]


class RatingSetup(QWidget):
    """The form that plans a blind rating."""

    adding = Signal()
    starting = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._conditions: list[str] = []
        self.baseline = QComboBox()
        self.baseline.currentIndexChanged.connect(self._offer_conditions)
        self.conditions = _CheckList(self.tr("Conditions to compare with it"))
        self.segments = QSpinBox(
            minimum=2, maximum=panel.MAX_PER_CONDITION, value=panel.DEFAULT_PER_CONDITION
        )
        self.seed = QSpinBox(maximum=10**9, value=1)
        self.outsiders = QLineEdit("R1, R2, R3", placeholderText=self.tr("codes, not names"))
        self.translators = _CheckList(self.tr("Translators who rate too"))
        self.raters_each = QSpinBox(minimum=1, maximum=panel.MAX_RATERS)
        self.raters_each.setSpecialValueText(self.tr("All"))
        self.scales = ScalesEditor()
        self.workload = plain_label(quiet=True)
        self.add = button(self.tr("Add translations from files…"), self.adding.emit)
        self.start = button(self.tr("Draw the sample and write the files…"), self.starting.emit)
        sample = QFormLayout()
        sample.addRow(self.tr("Unaided work"), self.baseline)
        sample.addRow(self.tr("Compare with it"), self.conditions)
        sample.addRow("", self.add)
        sample.addRow(self.tr("Segments from each"), self.segments)
        sample.addRow(self.tr("Seed"), self.seed)
        sample.addRow(heading(self.tr("Raters")))
        sample.addRow(self.tr("Outside raters"), self.outsiders)
        sample.addRow(self.tr("Translators too"), self.translators)
        sample.addRow(self.tr("Raters for each text"), self.raters_each)
        left = vbox(heading(self.tr("Sample")), sample, None, spacing=8)
        right = vbox(heading(self.tr("Scales")), (self.scales, 1), spacing=8)
        both, last = hbox((left, 2), (right, 3), spacing=24), hbox((self.workload, 1), self.start)
        self.setLayout(vbox(6, (both, 1), last, margin=0, spacing=16))
        for signal in (self.segments.valueChanged, self.conditions.itemChanged):
            signal.connect(self._estimate)
        self.scales.recounted.connect(self._estimate)

    def offer(self, eval_set: EvalSet) -> None:
        if self._conditions != eval_set.conditions:
            self._conditions = eval_set.conditions
            self.baseline.clear()
            self.baseline.addItems(self._conditions)
        if self.translators.count() != len(eval_set.translators):
            self.translators.offer(eval_set.translators, Qt.CheckState.Unchecked)
        self._estimate()

    @property
    def plan(self) -> panel.RatingPlan:
        each = self.raters_each.value()
        return panel.RatingPlan(
            self.scales.scales,
            self.baseline.currentText(),
            self.segments.value(),
            None if each == self.raters_each.minimum() else each,
            self.seed.value(),
            tuple(self.conditions.ticked),
        )

    @property
    def raters(self) -> list[Rater]:
        outsiders = [Rater(code) for code in re.split(r"[\s,;]+", self.outsiders.text()) if code]
        return outsiders + [Rater(code, code) for code in self.translators.ticked]

    def _offer_conditions(self) -> None:
        others = [name for name in self._conditions if name != self.baseline.currentText()]
        self.conditions.offer(others, Qt.CheckState.Checked)

    def _estimate(self) -> None:
        compared = len(self.conditions.ticked)
        self.start.setEnabled(compared > 0)
        text = self.tr(
            "A rater gives up to {0} scores, and never on their own work. The sample, the scales "
            "and the margins cannot be changed once scores have come back."
        ).format(number((compared + 1) * self.segments.value() * len(self.scales.forms)))
        lacking = self.tr("Blind rating needs finished translations from two conditions or more.")
        self.workload.setText(text if compared else lacking)
