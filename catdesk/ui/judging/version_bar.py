"""Above the findings: choosing, adding and removing versions, and their table and bug list."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QInputDialog, QWidget

from catdesk.predict.models.store import installed_for
from catdesk.progress import Progress
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.versions import outputs
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.presentation.blocks import Printout
from catdesk.ui.choosers import choose_file
from catdesk.ui.judging.line_order import order_checked
from catdesk.ui.outputs import save_output
from catdesk.ui.report.viewer import show_document
from catdesk.ui.widgets.buttons import button, menu_button
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import ask, inform
from catdesk.ui.wording import number
from catdesk.ui.work import run_with_progress


class VersionBar(QWidget):
    """The bar of the comparing tab."""

    changed = Signal()

    def __init__(self, eval_set: EvalSet) -> None:
        super().__init__()
        self._eval_set = eval_set
        self._versions: list[outputs.SystemVersion] = []
        self.versions = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.versions.setAccessibleName(self.tr("Version"))
        self.versions.activated.connect(lambda _index: self.changed.emit())
        self.add_menu = menu_button(
            self.tr("Add a version"),
            {
                self.tr("&Translate again with a model…"): self._translate,
                self.tr("&Save the source for another system…"): self._save_source,
                self.tr("&Import another system's output…"): self._import,
            },
        )
        self.remove = button(self.tr("Remove…"), self._remove)
        self.results = button(self.tr("Results…"), self._show_results)
        self.bugs = button(self.tr("Bug list…"), self._write_bugs)
        self.setLayout(
            hbox(self.versions, self.add_menu, self.remove, None, self.bugs, self.results, margin=0)
        )

    @property
    def version(self) -> outputs.SystemVersion | None:
        return self._versions[self.versions.currentIndex()] if self._versions else None

    def read(self) -> None:
        """Shows the latest version if the versions have changed."""
        known, self._versions = self._versions, outputs.versions(self._eval_set.store)
        if known != self._versions:
            self.versions.clear()
            self.versions.addItems([each.name for each in self._versions])
            self.versions.setCurrentIndex(len(self._versions) - 1)
        for widget in (self.versions, self.remove, self.results, self.bugs):
            widget.setVisible(bool(self._versions))

    def _translate(self) -> None:
        from catdesk.predict.models.catalogue import offers
        from catdesk.study.judging.versions.translating import languages_of, translate_version

        languages = languages_of(self._eval_set)
        names = [model.name for model in installed_for(languages)]
        names += [offer.name for offer in offers(languages) if offer.name not in names]
        title = self.tr("Translate again")
        question = self.tr(
            "The model uses no learning, memory or glossary.\n"
            "One that is not installed is downloaded first."
        )
        model, chosen = QInputDialog.getItem(self, title, question, names)
        if chosen and model.strip():
            run_with_progress(
                self,
                self.tr("Translating…"),
                lambda progress: translate_version(self._eval_set, model.strip(), "", progress),
            )
            self.changed.emit()

    def _save_source(self) -> None:
        name = self.tr("{0} source").format(self._eval_set.title) + ".txt"
        save_output(
            self,
            self.tr("Save the source"),
            {self.tr("Text"): [".txt"]},
            name,
            "source lines",
            lambda draft, _: outputs.write_source(self._eval_set, draft),
            self._eval_set.path,
        )

    def _import(self) -> None:
        title = self.tr("Import another system's output")
        if path := choose_file(self, title, {self.tr("Text"): [".txt"]}):
            question = self.tr("Name of this version:")
            name, given = QInputDialog.getText(self, title, question, text=path.stem)
            if given:
                order_checked(
                    self,
                    lambda trust: outputs.import_version(
                        self._eval_set, path, name, trust_order=trust
                    ),
                )
                self.changed.emit()

    def _remove(self) -> None:
        question = self.tr("Remove {0}, with your verdicts on it?")
        if self.version and ask(
            self, question.format(self.version.name), self.tr("Remove"), final=True
        ):
            outputs.remove_version(self._eval_set.store, self.version)
            self.changed.emit()

    def _show_results(self) -> None:
        from catdesk.study.judging.report.versions import versions_section

        eval_set, classifier = self._eval_set, Classifier(self._eval_set)
        if section := run_with_progress(
            self,
            self.tr("Comparing…"),
            lambda progress: versions_section(
                classifier, [Comparison(classifier, each, progress) for each in self._versions]
            ),
        ):
            show_document(self, Printout(eval_set.title, "", (section,)), eval_set.path)

    def _write_bugs(self) -> None:
        from catdesk.study.judging.versions.bugs import write_bug_list

        kinds = {
            self.tr("Excel workbook"): [".xlsx"],
            self.tr("Web page"): [".html"],
            self.tr("CSV"): [".csv"],
        }
        if (version := self.version) is None:
            return

        def write(draft: Path, progress: Progress) -> int:
            return write_bug_list(Comparison(Classifier(self._eval_set), version, progress), draft)

        title, name = self.tr("Bug list"), self.tr("bugs")
        if saved := save_output(self, title, kinds, name, "bug list", write, self._eval_set.path):
            told = self.tr("Bugs listed in {0}: {1}")
            inform(self, told.format(saved.path.name, number(saved.result)))
