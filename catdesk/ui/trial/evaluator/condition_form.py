"""The settings of one condition. Only those with a bearing on its mode are shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLayout, QLineEdit, QWidget

from catdesk.editing.policy import Display
from catdesk.predict.models.catalogue import offers
from catdesk.predict.models.store import installed_for
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.describing import DISPLAY_NAMES
from catdesk.text.languages import LanguagePair
from catdesk.ui.trial.evaluator.page import SavedText
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.wording import tr


class ConditionForm(QWidget):
    """The form of one condition."""

    def __init__(
        self, languages: LanguagePair, change: Callable[..., None], sources: QLayout
    ) -> None:
        """`change` takes a Condition's fields. `sources` has the buttons for other systems."""
        super().__init__()
        self.shown: Condition | None = None
        self._languages, self._change, self._sources = languages, change, sources
        self.name = QLineEdit()
        self.name.editingFinished.connect(self._rename)
        self.mode = Choice(
            {
                Mode.UNAIDED: tr("Unaided: no machine translation"),
                Mode.POST_EDITING: tr("Post-editing: correct a machine translation"),
                Mode.INTERACTIVE: tr("Interactive: suggestions while typing"),
            }
        )
        self.mode.activated.connect(lambda: change(mode=self.mode.value))
        self._system = plain_label()
        self.model = QComboBox()
        self.model.activated.connect(lambda: change(model=self.model.currentData()))
        self.display = Choice({each: tr(DISPLAY_NAMES[each]) for each in Display})
        self.display.activated.connect(lambda: change(display=self.display.value))
        self.brief = SavedText(tr("Brief"), lambda text: change(brief=text))
        self.switches = {
            "mark_doubtful": QCheckBox(tr("Mark doubtful words")),
            "learning": QCheckBox(tr("The model learns from confirmed segments and terms")),
            "refitting": QCheckBox(tr("Confidence is refitted to the translator")),
            "memory": QCheckBox(tr("Memory matches")),
            "repetitions": QCheckBox(tr("Repetitions are filled in")),
            "glossary": QCheckBox(tr("Glossary")),
            "typography": QCheckBox(tr("Typographic quotation marks and spaces as they type")),
            "chain": QCheckBox(tr("Step the translator through the whole chain of phases")),
        }
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("&Name:"), self.name)
        form.addRow(tr("&Mode:"), self.mode)
        form.addRow(tr("To post-edit:"), self._system)
        form.addRow("", sources)
        form.addRow(tr("M&odel:"), self.model)
        form.addRow(tr("&Confidence:"), self.display)
        for setting, box in self.switches.items():
            box.clicked.connect(lambda on, setting=setting: change(**{setting: on}))
            form.addRow("", box)
        form.addRow(tr("&Brief:"), self.brief)

    def show_condition(self, condition: Condition, *, frozen: bool) -> None:
        if not self.name.isModified() and self.name.text() != condition.name:
            self.name.setText(condition.name)
        self.shown = condition
        self.mode.set_value(condition.mode)
        self._system.setText(
            tr("the translation by {0}").format(condition.system)
            if condition.system
            else tr("the model's translation")
        )
        self._show_models(condition.model)
        self.display.set_value(condition.display)
        self.brief.show_text(condition.brief, frozen=frozen)
        for setting, box in self.switches.items():
            box.setChecked(getattr(condition, setting))
        for field in (self.name, self.mode, self.model, self.display, *self.switches.values()):
            field.setEnabled(not frozen)
        self._form.setRowVisible(self._sources, condition.post_edits and not frozen)
        for row, visible in (
            (self._system, condition.post_edits),
            (self.model, condition.uses_model),
            (self.display, condition.mode is Mode.INTERACTIVE),
            (self.switches["mark_doubtful"], condition.post_edits),
            (self.switches["learning"], condition.runs_model),
            (self.switches["refitting"], condition.runs_model),
        ):
            self._form.setRowVisible(row, visible)

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self._change(name=self.name.text().strip())

    def _show_models(self, chosen: str) -> None:
        labels = {"": tr("the best installed one")}
        labels |= {model.name: model.label for model in installed_for(self._languages)}
        for offer in offers(self._languages):
            labels.setdefault(offer.name, tr("{0} (to be downloaded)").format(offer.name))
        labels.setdefault(chosen, chosen)
        self.model.clear()
        for name, label in labels.items():
            self.model.addItem(label, name)
        self.model.setCurrentIndex(self.model.findData(chosen))
