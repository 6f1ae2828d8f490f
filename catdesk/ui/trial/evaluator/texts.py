"""The page of texts."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox

from catdesk.formats.registry import SUFFIXES
from catdesk.study.data import Role
from catdesk.study.trial.file import Trial
from catdesk.study.trial.texts import add_texts, remove_text
from catdesk.ui.choosers import choose_files
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


def role_names() -> dict[Role, str]:
    return {
        Role.MEASURED: tr("measured"),
        Role.WARM_UP: tr("warm-up"),
        Role.LEARNING: tr("learning period"),
    }


class TextsPage(TrialPage):
    """The page that lists a trial's texts."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Everyone translates every text once. Use texts of about the same length, the same "
            "number for each condition. Warm-up and learning-period texts come first, and are "
            "left out of the results."
        )
        super().__init__(trial, tr("Texts"), about)
        header = (tr("Text"), tr("Text type"), tr("Use"), tr("Words"), tr("Segments"))
        self.listing = ItemList(self.title, header)
        self.listing.setSelectionMode(ItemList.SelectionMode.ExtendedSelection)
        change = self.action(tr("Change type or use…"), self._change, self.listing)
        self.listing.itemActivated.connect(change.click)
        remove = self.action(tr("Remove"), self._remove, self.listing)
        self.lay_out(
            (self.listing, 1), hbox(self.action(tr("Add texts…"), self._add), change, remove, None)
        )

    def refresh(self) -> None:
        roles = role_names()
        self.listing.show_rows(
            (text.name, text.text_type, roles[text.role], text.words, text.segments)
            for text in self.trial.design.texts
        )
        super().refresh()

    def _add(self) -> None:
        paths = choose_files(self, tr("Add texts"), {tr("Documents"): SUFFIXES})
        if not paths:
            return
        dialog, text_type, role = self._dialog(tr("Add texts"), tr("Add"), [p.stem for p in paths])
        whole = QCheckBox(tr("Keep each paragraph or line as one segment"))
        dialog.form.addRow("", whole)

        def add() -> None:
            how = (text_type.currentText(), role.value, whole.isChecked())
            title = tr("Reading the texts…")
            run_with_progress(
                self, title, lambda progress: add_texts(self.trial, paths, *how, progress)
            )

        dialog.ask(add)

    def _change(self) -> None:
        texts = [self.trial.design.texts[row] for row in self.listing.chosen]
        dialog, text_type, role = self._dialog(tr("Texts"), tr("Change"), [t.name for t in texts])
        text_type.setCurrentText(texts[0].text_type)
        role.set_value(texts[0].role)

        def change() -> None:
            with self.trial.designing():
                for text in texts:
                    text = replace(text, text_type=text_type.currentText().strip(), role=role.value)
                    self.trial.design = self.trial.design.with_text(text)

        dialog.ask(change)

    def _remove(self) -> None:
        for text in [self.trial.design.texts[row] for row in self.listing.chosen]:
            remove_text(self.trial, text)

    def _dialog(
        self, title: str, verb: str, names: list[str]
    ) -> tuple[FormDialog, QComboBox, Choice[Role]]:
        dialog = FormDialog(self, title, verb)
        text_type, role = QComboBox(editable=True), Choice(role_names())
        text_type.addItems(sorted({text.text_type for text in self.trial.design.texts}))
        text_type.setCurrentText("")
        if field := text_type.lineEdit():
            field.setPlaceholderText(tr("such as manual, news or contract"))
        dialog.form.addRow(plain_label(", ".join(names[:8]) + " …" * (len(names) > 8)))
        dialog.form.addRow(tr("Text &type:"), text_type)
        dialog.form.addRow(tr("&Use:"), role)
        return dialog, text_type, role
