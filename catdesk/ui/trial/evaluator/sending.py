"""The page on which the design is checked, frozen and sent out."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHeaderView, QSpinBox, QTableWidget, QTableWidgetItem

from catdesk.errors import CatdeskError
from catdesk.predict.models.catalogue import offers
from catdesk.predict.models.store import best_installed
from catdesk.study.data import Role
from catdesk.study.trial.advice import Advice, advise
from catdesk.study.trial.design import MAX_SEED
from catdesk.study.trial.file import Trial
from catdesk.study.trial.pilot import discard_pilot, pilot_of, pilot_path, start_pilot
from catdesk.study.trial.sending import send_out
from catdesk.ui.choosers import choose_folder
from catdesk.ui.models import ensure_model
from catdesk.ui.outputs import run_guarded
from catdesk.ui.theme import Ink, ink
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.trial.evaluator.texts import role_names
from catdesk.ui.widgets.dialogs import confirm_erasure
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.widgets.messages import ask, inform
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class SendingPage(TrialPage):
    """The page of the schedule, which writes the translators' files."""

    opening = Signal(Path)
    discarding = Signal(Path)

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "A Latin square decides who does which text in which way, and in what order. Writing "
            "the files freezes the design and its rules."
        )
        super().__init__(trial, tr("Check and send"), about)
        self.remarks = plain_label()
        self.table = named(QTableWidget(), tr("Schedule"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setStyleSheet("QTableView::item { padding: 5px 10px }")
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        for header in (self.table.horizontalHeader(), self.table.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.seed = named(QSpinBox(maximum=MAX_SEED), tr("Seed"))
        self.seed.setKeyboardTracking(False)
        self.seed.valueChanged.connect(lambda seed: self.save(seed=seed))
        self.send = self.action("", self._send, design=False)
        self.pilot = self.action("", self._pilot, design=False)
        self.discard = self.action(tr("Throw the pilot away…"), self._discard_pilot, design=False)
        self.saving = QSpinBox(minimum=1, maximum=90, suffix="%")
        self.saving.setKeyboardTracking(False)
        self.saving.setAccessibleName(tr("The saving of time that matters"))
        self.saving.valueChanged.connect(lambda value: self.save(saving_that_matters=value / 100))
        self.enough = plain_label()
        matters = plain_label(tr("The saving of time that matters:"), wrap=False)
        self.lay_out(
            hbox(matters, self.saving, 8, (self.enough, 1)),
            self.remarks,
            (self.table, 1),
            hbox(self.send, self.pilot, self.discard, None, plain_label(tr("Seed:")), self.seed),
        )

    def refresh(self) -> None:
        design, frozen = self.trial.design, bool(self.trial.frozen)
        with QSignalBlocker(self.seed), QSignalBlocker(self.saving):
            self.seed.setValue(design.seed)
            self.saving.setValue(round(100 * design.saving_that_matters))
        self.seed.setEnabled(not frozen)
        self.saving.setEnabled(not frozen)
        piloted = pilot_of(self.trial) is not None
        self.pilot.setText(tr("Open the pilot") if piloted else tr("Run a pilot…"))
        self.pilot.setVisible(piloted or not frozen)
        self.discard.setVisible(piloted)
        self.send.setText(
            tr("Write missing files…") if frozen else tr("Freeze, and write the files…")
        )
        everyone, roles = self.trial.schedule, role_names()
        schedule = {code: everyone[code] for code in design.active}
        self.table.clear()
        self.table.setRowCount(len(schedule))
        self.table.setColumnCount(len(design.texts))
        self.table.setVerticalHeaderLabels(list(schedule))
        for row, tasks in enumerate(schedule.values()):
            for column, task in enumerate(tasks):
                item = QTableWidgetItem(f"{task.text.name}\n{task.condition.name}")
                title = str(task.number)
                if task.text.role is not Role.MEASURED:
                    item.setForeground(ink(Ink.QUIET))
                    title += f": {roles[task.text.role]}"
                self.table.setItem(row, column, item)
                self.table.setHorizontalHeaderItem(column, QTableWidgetItem(title))

    def show_advice(self, advice: Advice) -> None:
        remarks = (*advice.obstacles, *advice.warnings) or (tr("The design is balanced."),)
        self.remarks.setText("\n".join(f"•  {remark}" for remark in remarks))
        self.enough.setText(advice.size)

    def _pilot(self) -> None:
        if pilot_of(self.trial) is None:
            folder = self._fetch_models() and choose_folder(self, tr("A folder for the pilot"))
            if not folder or not run_guarded(
                self,
                tr("Translating the texts and writing the files…"),
                lambda guard, progress: start_pilot(self.trial, folder, None, progress, guard),
            ):
                return
            told = tr(
                "The pilot's files are in {0}. Give them to people who are not in the trial, since "
                "they will know the texts. Merge them in the pilot's own window, which opens now."
            )
            inform(self, told.format(folder))
        self.opening.emit(pilot_path(self.trial))

    def _discard_pilot(self) -> None:
        question = tr("Erase the pilot, with its translators' files, backups and judgements?")
        if confirm_erasure(self, question, tr("Erase")):
            self.discarding.emit(pilot_path(self.trial))
            run_with_progress(self, tr("Erasing…"), lambda _progress: discard_pilot(self.trial))

    def _send(self) -> None:
        if not (self.trial.frozen or (self._confirm() and self._fetch_models())):
            return
        folder = choose_folder(self, tr("A folder for the translators' files"))
        if folder is None:
            return
        title = tr("Translating the texts and writing the files…")
        written = run_guarded(
            self, title, lambda guard, progress: send_out(self.trial, folder, progress, guard)
        )
        self.changed.emit()
        if written is not None:
            told = tr(
                "Files written to {0}: {1}.\n\nSend each translator the file with their code; the "
                "Translators page says whose is whose. They open it in catdesk, and send it back "
                "when they have finished."
            )
            inform(self, told.format(folder, len(written)))

    def _confirm(self) -> bool:
        advice = advise(self.trial)
        if advice.obstacles:
            raise CatdeskError(" ".join(advice.obstacles))
        final = tr("After this, the design and its rules can no longer be changed.")
        return ask(
            self,
            "\n\n".join((*advice.warnings, f"{advice.power} {advice.size}", final)),
            tr("Freeze"),
        )

    def _fetch_models(self) -> bool:
        languages = self.trial.design.languages
        best = best_installed(languages) or next(iter(offers(languages)), None)
        default = best.name if best else ""
        names = {each.model or default for each in self.trial.design.conditions if each.uses_model}
        return all(ensure_model(self, name, languages) for name in sorted(names) if name)
