"""The page of the files that come back."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from catdesk.errors import CatdeskError
from catdesk.progress import Progress, reported
from catdesk.study.trial import assignment, withdrawal
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import replace_translator
from catdesk.study.trial.merging import DivergedError, merge
from catdesk.study.trial.progress import read_progress
from catdesk.study.trial.sending import send_out
from catdesk.ui.choosers import choose_files, choose_folder
from catdesk.ui.outputs import run_guarded
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.trial.evaluator.translators import names_to_show
from catdesk.ui.widgets.dialogs import FormDialog, confirm_erasure
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import ask, inform
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class ReturnsPage(TrialPage):
    """The page that merges translators' files."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Merge the files as they come back, finished or not, or drop them on this window. A "
            "later copy replaces an earlier one."
        )
        super().__init__(trial, tr("Returned files"), about)
        self.listing = ItemList(self.title, (tr("Code"), tr("Name"), tr("State"), tr("Tasks")), 1)
        self.outcomes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcomes.hide()
        self.outcomes.setAccessibleName(tr("What the last merge did"))
        merging = self.action(tr("Merge files…"), self._choose, design=False)
        erasing = self.action(tr("Withdraw…"), self._withdraw, self.listing, design=False)
        another = self.action(tr("Replace a dropout…"), self._replace, self.listing, design=False)
        self.lay_out((self.listing, 2), (self.outcomes, 1), hbox(merging, None, another, erasing))

    def refresh(self) -> None:
        names = names_to_show(self.trial)
        unsent = "" if self.trial.frozen else tr("not sent yet")
        self.listing.show_rows(
            (
                s.code,
                names[s.code],
                unsent
                or (tr("replaced by {0}").format(s.successor) if s.successor else tr(s.state)),
                tr("{0} of {1}").format(s.finished, s.tasks),
            )
            for s in read_progress(self.trial)
        )
        super().refresh()

    def merge_files(self, paths: list[Path]) -> None:
        told: dict[Path, str] = {}
        diverged: list[Path] = []

        def work(chosen: list[Path], replace: bool, progress: Progress) -> None:
            for path in reported(chosen, progress):
                try:
                    code, outcome = merge(self.trial, path, replace=replace)
                    told[path] = f"{path.name} ({code}): {tr(outcome)}."
                except CatdeskError as error:
                    told[path] = str(error)
                    if isinstance(error, DivergedError):
                        diverged.append(path)

        run_with_progress(self, tr("Merging…"), partial(work, paths, False))
        for path in diverged:
            if ask(self, told[path], tr("Use this copy instead"), final=True):
                run_with_progress(self, tr("Merging…"), partial(work, [path], True))
        self.outcomes.setPlainText("\n".join(told.values()))
        self.outcomes.show()
        self.changed.emit()

    def _choose(self) -> None:
        kinds = {tr("Translators' files"): [assignment.SUFFIX]}
        if paths := choose_files(self, tr("Merge files"), kinds):
            self.merge_files(paths)

    def _replace(self) -> None:
        code = self.trial.design.translators[self.listing.chosen[0]]
        about = tr(
            "A new translator gets the texts, conditions and order of {0}, whose own work then no "
            "longer counts. The report says so."
        )
        name, new = QLineEdit(), list[str]()
        rows = plain_label(about.format(code)), (tr("&Name:"), name)
        dialog = FormDialog(self, tr("Replace a dropout"), tr("Replace"), *rows)
        if not dialog.ask(lambda: new.append(replace_translator(self.trial, code, name.text()))):
            return
        self.changed.emit()
        if (folder := choose_folder(self, tr("The folder of the translators' files"))) and (
            run_guarded(
                self, tr("Writing…"), lambda guard, p: send_out(self.trial, folder, p, guard)
            )
        ):
            inform(self, tr("The file for {0} is in {1}.").format(new[0], folder))

    def _withdraw(self) -> None:
        code = self.trial.design.translators[self.listing.chosen[0]]
        question = tr(
            "Erase all the data of {0} for good? This also deletes their name, and their files "
            "and backups on this computer."
        )
        who = f"{code} {names_to_show(self.trial)[code]}".strip()
        if confirm_erasure(self, question.format(who), tr("Erase")):
            run_with_progress(
                self, tr("Erasing…"), lambda _progress: withdrawal.withdraw(self.trial, code)
            )
            self.outcomes.hide()
            self.changed.emit()
            inform(
                self,
                f"{tr('{0} is withdrawn.').format(code)} {withdrawal.beyond_reach(self.trial)}",
            )
