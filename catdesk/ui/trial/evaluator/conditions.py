"""The page of conditions."""

from dataclasses import replace
from itertools import count
from typing import Any

from PySide6.QtWidgets import QLineEdit

from catdesk.formats.registry import FORMATS
from catdesk.study.trial.conditions import Condition
from catdesk.study.trial.design import standard_design
from catdesk.study.trial.file import Trial
from catdesk.study.trial.machine import import_output, proposed_system
from catdesk.study.trial.texts import write_sources
from catdesk.ui.choosers import choose_file
from catdesk.ui.judging.line_order import order_checked
from catdesk.ui.outputs import save_output
from catdesk.ui.trial.evaluator.condition_form import ConditionForm
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.widgets.messages import inform, reporting
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class ConditionsPage(TrialPage):
    """The page that lists and edits a trial's conditions."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Each condition is a way of working in the same editor. Change one thing at a time: "
            "the report lists every difference between them. To compare systems, give each a "
            "post-editing condition. Translators never see the names."
        )
        super().__init__(trial, tr("Conditions"), about)
        self.listing = ItemList(self.title, (tr("Condition"),))
        self.listing.setFixedWidth(200)
        self.listing.itemSelectionChanged.connect(self._show_chosen)
        self._use_model = self.action(tr("Use the model"), lambda: self._change(system=""))
        sources = hbox(
            self.action(tr("Import another system's…"), self._import),
            self.action(tr("Save the sources for it…"), self._save_sources),
            self._use_model,
            None,
        )
        self.form = ConditionForm(trial.design.languages, self._change, sources)
        remove = self.action(tr("Remove"), self._remove, self.listing)
        left = vbox(self.listing, hbox(self.action(tr("Add"), self._add), remove))
        self.column.addLayout(hbox(left, 10, (self.form, 1)), 1)

    def refresh(self) -> None:
        self.listing.blockSignals(True)
        self.listing.show_rows((each.name,) for each in self.trial.design.conditions)
        self.listing.choose(next(iter(self.listing.chosen), 0))
        self.listing.blockSignals(False)
        self._show_chosen()
        super().refresh()

    @property
    def _chosen(self) -> Condition:
        return self.trial.design.conditions[self.listing.chosen[0]]

    def _show_chosen(self) -> None:
        self.form.setEnabled(bool(self.listing.chosen))
        if self.listing.chosen:
            self.form.show_condition(self._chosen, frozen=bool(self.trial.frozen))
            self._use_model.setVisible(bool(self._chosen.system) and self._chosen.post_edits)

    def _change(self, **settings: Any) -> None:
        old = self.form.shown
        if old and (new := replace(old, **settings)) != old:
            with reporting(self):
                self.redesign(lambda design: design.with_condition(old, new))
            self.changed.emit()

    def _add(self) -> None:
        """A copy of the chosen one, from which it then differs only in what is changed."""
        design = self.trial.design
        like = (
            self._chosen
            if self.listing.chosen
            else standard_design("", design.languages).conditions[0]
        )
        taken = {each.name.casefold() for each in design.conditions}
        name = next(n for k in count(2) if (n := f"{like.name} {k}").casefold() not in taken)
        self.redesign(lambda design: design.with_condition(None, replace(like, name=name)))
        self.refresh()
        self.listing.choose(len(design.conditions))
        self.form.name.setFocus()
        self.form.name.selectAll()

    def _remove(self) -> None:
        self.redesign(lambda design: design.with_condition(self._chosen, None))

    def _save_sources(self) -> None:
        proposed = self.trial.path.with_suffix(".sources.txt")
        if saved := save_output(
            self,
            tr("Save the sources"),
            {tr("Text"): [".txt"]},
            proposed,
            "source lines",
            lambda draft, _: write_sources(self.trial, draft),
        ):
            told = tr("{0} has {1} lines. Have the other system translate it, then import that.")
            inform(self, told.format(saved.path.name, saved.result))

    def _import(self) -> None:
        kinds = {tr("Line-aligned text, XLIFF and TMX"): (".txt", ".tmx", *FORMATS["xliff"])}
        path = choose_file(self, tr("Import a machine translation"), kinds)
        if path is None:
            return
        condition = self._chosen
        dialog = FormDialog(self, tr("Import a machine translation"), tr("Import"))
        system = QLineEdit(proposed_system(self.trial.design, condition, path))
        texts: dict[str | None, str] = {text.name: text.name for text in self.trial.design.texts}
        text = Choice({None: tr("all the texts")} | texts)
        dialog.form.addRow(plain_label(path.name))
        dialog.form.addRow(tr("Made by the &system:"), system)
        dialog.form.addRow(tr("It &translates:"), text)

        def take(trust: bool) -> None:
            what = (condition.name, path, system.text(), text.value)
            run_with_progress(
                self,
                tr("Importing…"),
                lambda _progress: import_output(self.trial, *what, trust_order=trust),
            )

        dialog.ask(lambda: order_checked(dialog, take))
