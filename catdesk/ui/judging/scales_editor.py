"""Editing the scales of a blind rating, with the margin of each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from catdesk.study.judging.rating.scales import (
    MAX_POINTS,
    Scale,
    check_scales,
    default_scales,
    read_scales,
    write_scales,
)
from catdesk.ui.judging.sheets import choose_sheet, save_sheet
from catdesk.ui.widgets.buttons import button, check_box
from catdesk.ui.widgets.labels import plain_caption, plain_label
from catdesk.ui.widgets.layouts import hbox, named, vbox


class ScaleForm(QWidget):
    """The form of one rating scale."""

    def __init__(self, scale: Scale) -> None:
        super().__init__()
        self.name, self.question = QLineEdit(scale.name), QLineEdit(scale.question)
        self.points = QPlainTextEdit("\n".join(scale.points), tabChangesFocus=True)
        self.with_source = check_box(self.tr("Show the source"), scale.with_source)
        self.margin = QDoubleSpinBox(maximum=MAX_POINTS - 1, singleStep=0.05, value=scale.margin)
        self.margin.setAccessibleName(self.tr("Margin"))
        about = self.tr("The largest drop in the mean, in points, that is no loss of quality.")
        form = QFormLayout(self)
        form.addRow(self.tr("Name"), self.name)
        form.addRow(self.tr("Question"), self.question)
        form.addRow(self.tr("Points"), self.points)
        form.addRow("", plain_label(self.tr("One definition a line, worst first."), quiet=True))
        form.addRow("", self.with_source)
        form.addRow(self.tr("Margin"), hbox(self.margin, (plain_label(about, quiet=True), 1)))

    @property
    def scale(self) -> Scale:
        points = tuple(filter(None, map(str.strip, self.points.toPlainText().splitlines())))
        name, question = self.name.text().strip(), self.question.text().strip()
        return Scale(name, question, points, self.with_source.isChecked(), self.margin.value())


class ScalesEditor(QWidget):
    """The rating scales, one on each tab."""

    recounted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.forms: list[ScaleForm] = []
        self.tabs = named(QTabWidget(), self.tr("Scales"))
        self.add = button(self.tr("Add a scale"), self._add_new)
        self.remove = button(self.tr("Remove"), self._remove)
        self.load = button(self.tr("Import…"), self._import)
        self.save = button(self.tr("Export…"), self._export)
        self.setLayout(
            vbox((self.tabs, 1), hbox(self.add, self.remove, None, self.load, self.save), margin=0)
        )
        self._show(default_scales())

    @property
    def scales(self) -> tuple[Scale, ...]:
        return tuple(form.scale for form in self.forms)

    def _show(self, scales: Sequence[Scale]) -> None:
        for form in self.forms:
            form.deleteLater()
        self.tabs.clear()
        self.forms = [ScaleForm(scale) for scale in scales]
        for form in self.forms:
            self.tabs.addTab(form, "")
            form.name.textChanged.connect(self._name_tabs)
        self._name_tabs()
        self.remove.setEnabled(len(scales) > 1)
        self.recounted.emit()

    def _name_tabs(self) -> None:
        for index, form in enumerate(self.forms):
            self.tabs.setTabText(index, plain_caption(form.name.text()))

    def _add_new(self) -> None:
        self._show([*self.scales, Scale(self.tr("New scale"), "", (), with_source=True)])
        self.tabs.setCurrentWidget(self.forms[-1])
        self.forms[-1].name.selectAll()
        self.forms[-1].name.setFocus()

    def _remove(self) -> None:
        self._show([form.scale for form in self.forms if form is not self.tabs.currentWidget()])

    def _import(self) -> None:
        if path := choose_sheet(self, self.tr("Import scales")):
            self._show(read_scales(path))

    def _export(self) -> None:
        check_scales(self.scales)
        write = partial(write_scales, scales=self.scales)
        save_sheet(self, self.tr("Export the scales"), self.tr("scales"), "scales", write)
