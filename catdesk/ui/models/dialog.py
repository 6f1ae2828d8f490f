"""The models for a language pair: those on this computer, and those that can be downloaded."""

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QInputDialog,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from catdesk.predict.models.catalogue import offers
from catdesk.predict.models.install import InstallError, install
from catdesk.predict.models.store import installed_for, installed_models, remove_model
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_folder
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import ask, reporting, show_error
from catdesk.ui.wording import number
from catdesk.ui.work import run_with_progress


class ModelDialog(QDialog):
    """Once accepted, `chosen` is installed and has passed its self-check."""

    def __init__(self, parent: QWidget, languages: LanguagePair, in_use: str | None) -> None:
        super().__init__(parent)
        self.chosen: str | None = None
        self.removed: list[str] = []
        self._languages, self._in_use = languages, in_use
        self._installed: set[str] = set()
        self.setWindowTitle(self.tr("Models for {}").format(languages))
        self.resize(820, 360)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName(self.tr("Models"))
        self.table.setHeaderLabels([self.tr("Model"), self.tr("Size"), self.tr("Licence"), ""])
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.currentItemChanged.connect(self._show_buttons)
        self.table.itemDoubleClicked.connect(lambda: self._use(self._selected))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.rejected.connect(self.reject)
        role = QDialogButtonBox.ButtonRole
        self.use, self.remove = QPushButton(), QPushButton(self.tr("&Remove…"))
        for button, place, run in (
            (self.use, role.AcceptRole, lambda: self._use(self._selected)),
            (self.remove, role.ResetRole, self._remove),
            (QPushButton(self.tr("From a &folder…")), role.ResetRole, self._use_folder),
            (QPushButton(self.tr("By &name…")), role.ResetRole, self._use_name),
        ):
            buttons.addButton(button, place)
            button.clicked.connect(run)
        self.use.setDefault(True)
        advice = self.tr(
            "The best come first. Downloads are from huggingface.co; after that, everything works "
            "offline and no text leaves this computer."
        )
        layout = QVBoxLayout(self)
        for widget in (self.table, plain_label(advice, quiet=True), buttons):
            layout.addWidget(widget)
        self._fill(in_use)

    @property
    def _selected(self) -> str:
        item = self.table.currentItem()
        return item.text(0) if item else ""

    def _fill(self, selected: str | None) -> None:
        self.table.clear()
        installed = installed_models()
        self._installed = {model.name for model in installed}
        fitting = {model.name for model in installed_for(self._languages)}
        rows = {offer.name: (offer.megabytes, offer.licence) for offer in offers(self._languages)}
        fitting.update(rows)
        rows |= {model.name: (model.megabytes, "") for model in installed if model.name not in rows}
        for name, (megabytes, licence) in rows.items():
            state = self.tr("Installed") if name in fitting else self.tr("For other languages")
            state = self.tr("In use") if name == self._in_use else state
            size = self.tr("{} MB").format(number(megabytes))
            cells = [name, size, licence, state if name in self._installed else ""]
            item = QTreeWidgetItem(self.table, cells)
            if name == selected or self.table.currentItem() is None:
                self.table.setCurrentItem(item)
        self._show_buttons()

    def _show_buttons(self) -> None:
        here = self._selected in self._installed
        self.use.setText(self.tr("Use") if here else self.tr("Download and use"))
        self.use.setEnabled(bool(self._selected))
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
            self.accept()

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
        with reporting(self):
            if ask(self, question.format(name), self.tr("Remove"), final=True):
                remove_model(name)
                self.removed.append(name)
                self._fill(name)
