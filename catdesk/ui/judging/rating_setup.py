"""Planning a blind rating: the conditions, the sample, the raters and the scales."""

import re
from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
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
from catdesk.study.judging.rating.scales import SPAN_SCALES, Method, Scale
from catdesk.study.judging.systems import raw_outputs
from catdesk.ui.judging.scales_editor import ScalesEditor
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.wording import number


class _CheckList(QListWidget):
    """A short list of names with tick boxes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaximumHeight(6 * (self.fontMetrics().height() + 6))

    def offer(self, names: list[str], ticked: Collection[str]) -> None:
        self.clear()
        for name in names:
            state = Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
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
        self._usual: dict[bool, list[str]] = {False: [], True: []}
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
        self.method = Choice[tuple[Method, ...]](
            {
                (Method.SCALES,): self.tr("Scales"),
                (Method.ESA,): self.tr("ESA: mark the errors, then 0 to 100"),
                (Method.MQM,): self.tr("MQM: mark the errors, with categories"),
                (Method.SCALES, Method.ESA): self.tr("Scales and ESA"),
                (Method.SCALES, Method.MQM): self.tr("Scales and MQM"),
            },
            self.tr("Method"),
        )
        self.margin = named(QDoubleSpinBox(maximum=99, decimals=1), self.tr("Margin"))
        self._about_spans = plain_label()
        about = self.tr("The largest drop in the mean, in points, that is no loss of quality.")
        margin = hbox(
            plain_label(self.tr("Margin")), self.margin, (plain_label(about, quiet=True), 1)
        )
        self._spans = boxed(vbox(self._about_spans, margin, margin=0))
        self.checks = QSpinBox(minimum=-1, maximum=100, value=-1)
        self.checks.setSpecialValueText(self.tr("One in ten, from 4 to 12"))
        self.workload = plain_label(quiet=True)
        self.add = button(self.tr("Add translations from files…"), self.adding.emit)
        self.start = button(self.tr("Draw the sample and write the files…"), self.starting.emit)
        sample = QFormLayout()
        sample.addRow(self.tr("Baseline"), self.baseline)
        sample.addRow(self.tr("Compare with it"), self.conditions)
        sample.addRow("", self.add)
        sample.addRow(self.tr("Segments from each"), self.segments)
        sample.addRow(self.tr("Seed"), self.seed)
        sample.addRow(heading(self.tr("Raters")))
        sample.addRow(self.tr("Outside raters"), self.outsiders)
        sample.addRow(self.tr("Translators too"), self.translators)
        sample.addRow(self.tr("Raters for each text"), self.raters_each)
        sample.addRow(self.tr("Attention checks"), self.checks)
        left = vbox(heading(self.tr("Sample")), sample, None, spacing=8)
        method = hbox(heading(self.tr("Method")), self.method, None, spacing=12)
        right = vbox(method, self._spans, (self.scales, 100), None, spacing=8)
        both, last = hbox((left, 2), (right, 3), spacing=24), hbox((self.workload, 1), self.start)
        self.setLayout(vbox(6, (both, 1), last, margin=0, spacing=16))
        for signal in (self.segments.valueChanged, self.conditions.itemChanged):
            signal.connect(self._estimate)
        self.scales.recounted.connect(self._estimate)
        self.method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()

    def offer(self, eval_set: EvalSet) -> None:
        self._usual = {
            spans: panel.usual_conditions(eval_set, spans=spans) for spans in (False, True)
        }
        if self._conditions != (known := [*eval_set.conditions, *raw_outputs(eval_set)]):
            self._conditions = known
            self.baseline.clear()
            self.baseline.addItems(self._conditions)
        if self.translators.count() != len(eval_set.translators):
            self.translators.offer(eval_set.translators, ())
        self._estimate()

    @property
    def plan(self) -> panel.RatingPlan:
        each = self.raters_each.value()
        return panel.RatingPlan(
            self._scales,
            self.baseline.currentText(),
            self.segments.value(),
            None if each == self.raters_each.minimum() else each,
            self.seed.value(),
            tuple(self.conditions.ticked),
            checks=None if self.checks.value() < 0 else self.checks.value(),
        )

    @property
    def _scales(self) -> tuple[Scale, ...]:
        points = self.scales.scales if Method.SCALES in self.method.value else ()
        marking = self._span_scale
        return (*points, replace(marking, margin=self.margin.value())) if marking else points

    @property
    def _span_scale(self) -> Scale | None:
        return SPAN_SCALES.get(self.method.value[-1])

    @property
    def raters(self) -> list[Rater]:
        outsiders = [Rater(code) for code in re.split(r"[\s,;]+", self.outsiders.text()) if code]
        return outsiders + [Rater(code, code) for code in self.translators.ticked]

    def _offer_conditions(self) -> None:
        others = [name for name in self._conditions if name != self.baseline.currentText()]
        self.conditions.offer(others, self._usual[self._span_scale is not None])

    def _follow_method(self) -> None:
        self.scales.setVisible(Method.SCALES in self.method.value)
        self._spans.setVisible(self._span_scale is not None)
        if marking := self._span_scale:
            about = {
                Method.ESA: self.tr(
                    "Raters mark each error as minor or major, and then score the sentence from 0 "
                    "to 100. Anyone who knows both languages can do it."
                ),
                Method.MQM: self.tr(
                    "Raters give each error a category and a severity. A major error costs 5 "
                    "points and a minor one 1. It takes longer, and trained raters."
                ),
            }
            self._about_spans.setText(about[marking.method])
            self.margin.setValue(marking.margin)
        self._offer_conditions()
        self._estimate()

    def _estimate(self) -> None:
        compared = len(self.conditions.ticked)
        self.start.setEnabled(compared > 0)
        text = self.tr(
            "A rater gives up to {0} scores besides the checks, never on their own work. "
            "“Raw” is output before post-editing. The sample, the scales "
            "and the margins cannot be changed once scores have come back."
        ).format(number((compared + 1) * self.segments.value() * len(self._scales)))
        lacking = self.tr("Blind rating needs finished translations from two conditions or more.")
        self.workload.setText(text if compared else lacking)
