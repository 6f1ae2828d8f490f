"""Above the corrections: progress, the taxonomy, the second analyst and the results."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors import agreement, taxonomies
from catdesk.study.judging.errors.classifier import FIRST_ANALYST, Classifier, set_two_analysts
from catdesk.study.judging.errors.taxonomy import write_categories
from catdesk.study.judging.eval_set import EvalSet, add_glossary
from catdesk.study.judging.report.errors import errors_section
from catdesk.study.judging.store import SUFFIX
from catdesk.study.presentation.blocks import Printout
from catdesk.ui.choosers import choose_file
from catdesk.ui.judging.sheets import choose_sheet, save_sheet
from catdesk.ui.judging.taxonomy_editor import TaxonomyEditor
from catdesk.ui.outputs import choose_new_file
from catdesk.ui.report.viewer import show_document
from catdesk.ui.widgets.buttons import button, menu_button
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import answered, guarded, inform
from catdesk.ui.wording import number


class AnalystBar(QWidget):
    """The bar of the classifying tab."""

    changed = Signal()
    """The taxonomy or the proposals are no longer the same."""

    def __init__(self, eval_set: EvalSet) -> None:
        super().__init__()
        self._eval_set, self._store = eval_set, eval_set.store
        self.progress = plain_label(wrap=False)
        self.proposals = QCheckBox(self.tr("Proposals"))
        self.proposals.setToolTip(
            self.tr("Switch them off if a second analyst will classify the same corrections.")
        )
        self.proposals.clicked.connect(guarded(self, self._switch_proposals))
        self.taxonomy = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.taxonomy.setAccessibleName(self.tr("Taxonomy"))
        self.taxonomy.activated.connect(guarded(self, self._use_taxonomy))
        self.taxonomy_menu = menu_button(
            self.tr("Taxonomy"),
            {
                self.tr("&Edit…"): self._edit_taxonomy,
                self.tr("&Import…"): self._import_taxonomy,
                self.tr("E&xport…"): self._export_taxonomy,
                self.tr("Add a &glossary for proposals…"): self._add_glossary,
            },
        )
        self.second_menu = menu_button(
            self.tr("Second analyst"),
            {
                self.tr("&Save a copy for them…"): self._write_copy,
                self.tr("&Merge their copy…"): self._merge_copy,
            },
        )
        self.results = button(self.tr("Results…"), self._show_results)
        menus = (self.taxonomy, self.taxonomy_menu, self.second_menu, self.results)
        self.setLayout(hbox((self.progress, 1), self.proposals, *menus, margin=0))

    def show_state(self, classifier: Classifier) -> None:
        first = classifier.analyst == FIRST_ANALYST
        done = sum(bool(each.label.category) for each in classifier.corrections)
        text = self.tr("{0} of {1} corrections classified")
        if not first:
            text = self.tr("Second analyst: {0} of {1} corrections classified")
        self.progress.setText(text.format(number(done), number(len(classifier.corrections))))
        self.proposals.setChecked(classifier.proposing)
        self.proposals.setVisible(first)
        self.second_menu.setVisible(first)
        if self.taxonomy.currentText() != classifier.taxonomy.name or not self.taxonomy.count():
            self.taxonomy.clear()
            self.taxonomy.addItems(taxonomies.taxonomy_names(self._store))
            self.taxonomy.setCurrentText(classifier.taxonomy.name)

    def _switch_proposals(self) -> None:
        set_two_analysts(self._store, not self.proposals.isChecked())
        self.changed.emit()

    def _use_taxonomy(self) -> None:
        taxonomies.use_taxonomy(self._store, self.taxonomy.currentText())
        self.changed.emit()

    def _edit_taxonomy(self) -> None:
        if answered(TaxonomyEditor(self, self._store)):
            self.changed.emit()

    def _import_taxonomy(self) -> None:
        if path := choose_sheet(self, self.tr("Import a taxonomy")):
            kept = taxonomies.import_taxonomy(self._store, path)
            self.changed.emit()
            if kept:
                message = self.tr("These are not in the file, and stay because they have labels:")
                inform(self, "\n".join([message, *map(str, kept)]))

    def _export_taxonomy(self) -> None:
        taxonomy = taxonomies.load_taxonomy(self._store)
        write = partial(write_categories, categories=taxonomy.categories)
        title, name = self.tr("Export the taxonomy"), self.tr("taxonomy")
        save_sheet(self, title, name, "taxonomy", write, self._eval_set.path)

    def _add_glossary(self) -> None:
        kinds = {self.tr("Glossaries"): (".tbx", ".csv", ".tsv", ".txt", ".xlsx")}
        if path := choose_file(self, self.tr("Add a glossary"), kinds):
            count = add_glossary(self._eval_set, path)
            self.changed.emit()
            inform(self, self.tr("Terms read: {0}").format(number(count)))

    def _write_copy(self) -> None:
        name = self.tr("{0} second analyst").format(self._eval_set.title) + SUFFIX
        kinds = {self.tr("Judgements"): [SUFFIX]}
        if path := choose_new_file(self, self.tr("Copy for a second analyst"), kinds, name):
            agreement.write_second_copy(self._eval_set, path)
            self.changed.emit()
            message = self.tr(
                "Send them {0}. It has the texts and none of your labels. Proposals are now off "
                "for both of you, since they would inflate your agreement."
            )
            inform(self, message.format(path.name))

    def _merge_copy(self) -> None:
        kinds = {self.tr("Judgements"): [SUFFIX]}
        if path := choose_file(self, self.tr("The second analyst's copy"), kinds):
            count = agreement.merge_second_copy(self._eval_set, path)
            self.changed.emit()
            message = self.tr("Labels merged: {0}. Your agreement is under Results.")
            inform(self, message.format(number(count)))

    def _show_results(self) -> None:
        section = errors_section(Classifier(self._eval_set))
        if section is None:
            raise CatdeskError(self.tr("No correction has a category in this taxonomy yet."))
        show_document(self, Printout(self._eval_set.title, "", (section,)), self._eval_set.path)
