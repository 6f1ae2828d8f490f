"""The page of translators."""

from PySide6.QtWidgets import QLineEdit

from catdesk.errors import CatdeskError
from catdesk.study.trial import key
from catdesk.study.trial.file import Trial
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr


def names_to_show(trial: Trial) -> dict[str, str]:
    """An unreadable key file must not lock the evaluator out; its fault stands for the names."""
    try:
        names = key.read_names(trial)
    except CatdeskError as error:
        return dict.fromkeys(trial.design.translators, str(error))
    return {code: names.get(code, "") for code in trial.design.translators}


class TranslatorsPage(TrialPage):
    """The page of translators' codes and names."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Each translator gets a code. The names are kept only in {0}, beside the trial, so "
            "you can share the trial and its reports without them."
        )
        super().__init__(trial, tr("Translators"), about.format(key.key_path(trial).name))
        self.name = named(QLineEdit(placeholderText=tr("A translator's name")), tr("Name"))
        add = self.action(tr("Add"), self._add)
        self.name.returnPressed.connect(add.click)
        self.listing = ItemList(self.title, (tr("Code"), tr("Name")), wide=1)
        self.lay_out(
            hbox(self.name, add),
            (self.listing, 1),
            hbox(self.action(tr("Remove"), self._remove, self.listing), None),
        )

    def refresh(self) -> None:
        self.listing.show_rows(names_to_show(self.trial).items())
        self.name.setEnabled(not self.trial.frozen)
        super().refresh()

    def _add(self) -> None:
        # A column pasted from a spreadsheet keeps its line ends.
        names = [line for line in self.name.text().splitlines() if line.strip()]
        key.add_translators(self.trial, names or [""])
        self.name.clear()

    def _remove(self) -> None:
        key.remove_translator(self.trial, self.trial.design.translators[self.listing.chosen[0]])
