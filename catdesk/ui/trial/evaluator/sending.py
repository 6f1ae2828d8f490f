"""The page on which the design is checked, frozen and sent out."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHeaderView, QSpinBox, QTableWidget, QTableWidgetItem

from catdesk.errors import CatdeskError
from catdesk.predict.models.catalogue import offers
from catdesk.predict.models.store import best_installed
from catdesk.study.data import Role
from catdesk.study.trial.advice import Advice, advise
from catdesk.study.trial.design import MAX_SEED
from catdesk.study.trial.file import Trial
from catdesk.study.trial.sending import send_out
from catdesk.ui.choosers import choose_folder
from catdesk.ui.models import ensure_model
from catdesk.ui.outputs import run_guarded
from catdesk.ui.theme import Ink, ink
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.trial.evaluator.texts import role_names
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import ask, inform
from catdesk.ui.wording import tr


class SendingPage(TrialPage):
    """The page of the schedule, which writes the translators' files."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "A Latin square decides who does which text in which way, and in what order. Writing "
            "the files freezes the design and its rules."
        )
        super().__init__(trial, tr("Check and send"), about)
        self.remarks = plain_label()
        self.table = QTableWidget()
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setAccessibleName(tr("Schedule"))
        self.table.setStyleSheet("QTableView::item { padding: 5px 10px }")
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        for header in (self.table.horizontalHeader(), self.table.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.seed = QSpinBox(maximum=MAX_SEED)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName(tr("Seed"))
        self.seed.valueChanged.connect(lambda seed: self.save(seed=seed))
        self.send = self.action("", self._send, design=False)
        self.lay_out(
            self.remarks,
            (self.table, 1),
            hbox(self.send, None, plain_label(tr("Seed:")), self.seed),
        )

    def refresh(self) -> None:
        design, frozen = self.trial.design, bool(self.trial.frozen)
        with QSignalBlocker(self.seed):
            self.seed.setValue(design.seed)
        self.seed.setEnabled(not frozen)
        self.send.setText(
            tr("Write lost files again…") if frozen else tr("Freeze, and write the files…")
        )
        schedule, roles = self.trial.schedule, role_names()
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
        return ask(self, "\n\n".join((*advice.warnings, advice.power, final)), tr("Freeze"))

    def _fetch_models(self) -> bool:
        languages = self.trial.design.languages
        best = best_installed(languages) or next(iter(offers(languages)), None)
        default = best.name if best else ""
        names = {each.model or default for each in self.trial.design.conditions if each.uses_model}
        return all(ensure_model(self, name, languages) for name in sorted(names) if name)
