"""The page of rules for leaving data out."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QSpinBox

from catdesk.study.data import DeviationKind, Rules
from catdesk.study.trial.file import Trial
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.wording import tr

_LARGEST = 1_000_000


class RulesPage(TrialPage):
    """The page of a trial's exclusion rules."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Decide now what will be left out, so that nobody can say it was chosen to suit the "
            "result. Warm-up, learning-period and unfinished tasks are always left out. "
            "Deviations are always reported."
        )
        super().__init__(trial, tr("Rules"), about)
        self.slow = QSpinBox(minimum=1, maximum=_LARGEST, suffix=tr(" ms"), singleStep=50)
        self.paste = QSpinBox(minimum=1, maximum=_LARGEST, suffix=tr(" characters"), singleStep=10)
        self.pace = QDoubleSpinBox(maximum=_LARGEST, decimals=1, suffix=tr(" seconds a word"))
        self.pace.setSpecialValueText(tr("no limit"))
        self.leave_out = {
            DeviationKind.SLOW_SUGGESTIONS: QCheckBox(
                tr("Leave out a task in which over one suggestion in twenty was slow")
            ),
            DeviationKind.LARGE_PASTE: QCheckBox(tr("Leave out a task with much pasted text")),
            DeviationKind.OTHER: QCheckBox(tr("Leave out a task during which the model failed")),
        }
        form = QFormLayout(verticalSpacing=12)
        for label, box in (
            (tr("A suggestion is slow after"), self.slow),
            (tr("Pasting from outside counts from"), self.paste),
            (tr("Leave out segments slower than"), self.pace),
        ):
            box.setKeyboardTracking(False)
            box.setAccessibleName(label)
            box.setMinimumWidth(210)
            box.valueChanged.connect(self._save)
            form.addRow(label, hbox(box, None))
        for switch in self.leave_out.values():
            switch.clicked.connect(self._save)
            form.addRow(switch)
        self.lay_out(8, form, None)

    def refresh(self) -> None:
        rules = self.trial.design.rules
        with QSignalBlocker(self.slow), QSignalBlocker(self.paste), QSignalBlocker(self.pace):
            self.slow.setValue(rules.slow_suggestion_ms)
            self.paste.setValue(rules.large_paste_characters)
            self.pace.setValue(rules.max_seconds_per_word or 0)
        for kind, switch in self.leave_out.items():
            switch.setChecked(kind in rules.leave_out)
        for field in (self.slow, self.paste, self.pace, *self.leave_out.values()):
            field.setEnabled(not self.trial.frozen)

    def _save(self) -> None:
        kinds = frozenset(kind for kind, switch in self.leave_out.items() if switch.isChecked())
        self.save(
            rules=Rules(self.slow.value(), self.paste.value(), kinds, self.pace.value() or None)
        )
