"""The page of the evaluator's own time on the texts."""

from dataclasses import replace

from catdesk.errors import CatdeskError
from catdesk.project.clock import Clock
from catdesk.study.forms.form import PHASE_NAMES, TIMING_NAMES
from catdesk.study.presentation import wording
from catdesk.study.trial import preparation
from catdesk.study.trial.file import Trial
from catdesk.study.trial.preparation import Chains
from catdesk.ui.report.phase_time import ask_phase_time
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr


class PreparationPage(TrialPage):
    """The page of preparation times."""

    def __init__(self, trial: Trial, clock: Clock) -> None:
        about = tr(
            "Your own work on a text is charged to each of its log forms. catdesk times the "
            "import, the glossary and its own machine translation. Add what you did elsewhere, "
            "such as scanning, looking up terms or running another system. In a whole chain, "
            "the translator's own steps take the place of yours."
        )
        super().__init__(trial, tr("Preparation time"), about)
        self._clock = clock
        self._numbers: list[int] = []
        self._chains = {
            Chains.BOTH: tr("every condition"),
            Chains.MACHINE: tr("the machine-aided conditions"),
            Chains.HUMAN: tr("the unaided conditions"),
        }
        header = (tr("Text"), tr("Phase"), tr("Time"), tr("How"), tr("Charged to"))
        self.listing = ItemList(self.title, header)
        add = self.action(tr("Add a time…"), self._add, design=False)
        remove = self.action(tr("Remove"), self._remove, self.listing, design=False)
        self.lay_out((self.listing, 1), hbox(add, remove, None))

    def refresh(self) -> None:
        works = preparation.outside_work(self.trial)
        names = {text.id: text.name for text in self.trial.design.texts}
        self._numbers = list(works)
        self.listing.show_rows(
            (
                names[work.text],
                tr(PHASE_NAMES[work.spent.phase]),
                wording.clock(work.spent.duration_ms / 1000),
                tr(TIMING_NAMES[work.spent.timing]),
                work.translator or self._chains[work.chains],
            )
            for work in works.values()
        )
        super().refresh()

    def _add(self) -> None:
        if not self.trial.design.texts:
            raise CatdeskError(tr("Add the texts first."))
        dialog = FormDialog(self, self.title, tr("Next…"))
        text = Choice({each: each.name for each in self.trial.design.texts})
        chains = Choice(self._chains)
        dialog.form.addRow(tr("Work on the &text:"), text)
        dialog.form.addRow(tr("&Charged to:"), chains)

        def add() -> None:
            if spent := ask_phase_time(dialog, self._clock, text.value.name):
                spent = replace(spent, done_by=preparation.EVALUATOR)
                work = preparation.OutsideWork(text.value.id, spent, chains.value)
                preparation.add_outside_work(self.trial, work)

        dialog.ask(add)

    def _remove(self) -> None:
        preparation.remove_outside_work(self.trial, self._numbers[self.listing.chosen[0]])
