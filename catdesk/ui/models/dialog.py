"""The models for a language pair: those on this computer, and those that can be downloaded."""

from PySide6.QtWidgets import QDialogButtonBox, QInputDialog, QTreeWidgetItem, QWidget

from catdesk.predict.models.catalogue import none_on_offer, offers
from catdesk.predict.models.install import InstallError, install
from catdesk.predict.models.store import installed_for, installed_models, remove_model
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_folder
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import ask, show_error
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


class ModelDialog(Dialog):
    """The dialog of models. Once accepted, `chosen` is installed and self-checked."""

    def __init__(self, parent: QWidget, languages: LanguagePair, in_use: str | None) -> None:
        super().__init__(parent, tr("Models for {}").format(languages), tr("Use"), (820, 360))
        self.chosen: str | None = None
        self.removed: list[str] = []
        self._languages, self._in_use = languages, in_use
        self._installed: set[str] = set()
        self.table = ItemList(
            tr("Models"), (tr("Model"), tr("Size"), tr("Licence"), tr("Published chrF"), "")
        )
        self.table.currentItemChanged.connect(self._show_buttons)
        self.table.itemDoubleClicked.connect(self.accept)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.remove = self.add_button(self.tr("&Remove…"), self._remove)
        self.add_button(self.tr("From a &folder…"), self._use_folder)
        self.add_button(self.tr("By &name…"), self._use_name)
        advice = self.tr(
            "The best come first. Downloads are from huggingface.co; after that, everything works "
            "offline and no text leaves this computer."
        )
        if not offers(languages):
            advice = none_on_offer(languages)
        self.lay_out(self.table, plain_label(advice, quiet=True))
        self._fill(in_use)

    def accept(self) -> None:
        self._use(self._selected)

    @property
    def _selected(self) -> str:
        item = self.table.currentItem()
        return item.text(0) if item else ""

    def _fill(self, selected: str | None) -> None:
        self.table.clear()
        installed = installed_models()
        self._installed = {model.name for model in installed}
        fitting = {model.name for model in installed_for(self._languages)}
        rows = {o.name: (o.megabytes, o.licence, o.score) for o in offers(self._languages)}
        fitting.update(rows)
        rows |= {m.name: (m.megabytes, "", "") for m in installed if m.name not in rows}
        for name, (megabytes, licence, score) in rows.items():
            state = self.tr("Installed") if name in fitting else self.tr("For other languages")
            state = self.tr("In use") if name == self._in_use else state
            size = self.tr("{} MB").format(number(megabytes))
            cells = [name, size, licence, score, state if name in self._installed else ""]
            item = QTreeWidgetItem(self.table, cells)
            if name == selected or self.table.currentItem() is None:
                self.table.setCurrentItem(item)
        self._show_buttons()

    def _show_buttons(self) -> None:
        here = self._selected in self._installed
        self.ok.setText(self.tr("Use") if here else self.tr("Download and use"))
        self.ok.setEnabled(bool(self._selected))
        self.remove.setEnabled(here)

    def _use(self, name: str) -> None:
        title = self.tr("Getting {} ready…").format(name)
        try:
            model = run_with_progress(self, title, lambda p: install(name, self._languages, p))
        except InstallError as error:
            show_error(self, error)
            self._fill(error.instead.name if error.instead else name)
            return
        if model is not None:
            self.chosen = model.name
            super().accept()

    def _use_folder(self) -> None:
        if folder := choose_folder(self, self.tr("A folder with a Marian or T5 model")):
            self._use(str(folder))

    def _use_name(self) -> None:
        prompt = self.tr("The name of a Marian or T5 model on huggingface.co:")
        name, given = QInputDialog.getText(self, self.tr("Model"), prompt)
        if given and name.strip():
            self._use(name.strip())

    def _remove(self) -> None:
        name = self._selected
        question = self.tr("Remove {}? A folder of your own is only taken off the list.")
        if ask(self, question.format(name), self.tr("Remove"), final=True):
            remove_model(name)
            self.removed.append(name)
            self._fill(name)
