"""The page of questionnaires."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from catdesk.study.data import Occasion, Question
from catdesk.study.trial.file import Trial
from catdesk.study.trial.questionnaire import choices_of, in_order, make_question
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import tr


class QuestionsPage(TrialPage):
    """The page of a trial's questions."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Translators may leave any question open. At the end, a question with choices is put "
            "once for each condition."
        )
        super().__init__(trial, tr("Questionnaires"), about)
        self._occasions = {
            Occasion.BACKGROUND: tr("at the start"),
            Occasion.AFTER_TASK: tr("after each text"),
            Occasion.CLOSING: tr("at the end"),
        }
        header = (tr("When"), tr("Question"), tr("Choices"))
        self.listing = listing = ItemList(self.title, header, 2)
        change = self.action(tr("Change…"), lambda: self._edit(listing.chosen[0]), listing)
        listing.itemActivated.connect(change.click)
        add = self.action(tr("Add a question…"), lambda: self._edit(None))
        up = self.action(tr("Move up"), self._move_up, listing)
        remove = self.action(tr("Remove"), self._remove, listing)
        self.lay_out((listing, 1), hbox(add, change, up, remove, None))

    def refresh(self) -> None:
        self.listing.show_rows(
            (self._occasions[each.occasion], each.wording, choices_of(each) or tr("(free text)"))
            for each in self.trial.design.questions
        )
        super().refresh()

    def _edit(self, row: int | None) -> None:
        questions = list(self.trial.design.questions)
        old = Question("", "", Occasion.BACKGROUND) if row is None else questions[row]
        dialog = FormDialog(self, tr("Question"), tr("Save"))
        dialog.setMinimumWidth(640)
        wording, occasion = QLineEdit(old.wording), Choice(self._occasions)
        occasion.set_value(old.occasion)
        choices = QLineEdit(choices_of(old), placeholderText=tr("yes; no (or empty for free text)"))
        scale = check_box(
            tr("The choices are a scale from low to high, so report the mean"), old.scale
        )
        dialog.form.addRow(tr("&Question:"), wording)
        dialog.form.addRow(tr("&When:"), occasion)
        dialog.form.addRow(tr("&Choices:"), choices)
        dialog.form.addRow("", scale)

        def save() -> None:
            new = make_question(occasion.value, wording.text(), choices.text(), scale.isChecked())
            at = len(questions) if row is None else row
            self._put([*questions[:at], new, *questions[at + 1 :]])

        dialog.ask(save)

    def _move_up(self) -> None:
        questions, row = list(self.trial.design.questions), self.listing.chosen[0]
        if row and questions[row - 1].occasion is questions[row].occasion:
            questions.insert(row - 1, questions.pop(row))
            self._put(questions)
            self.listing.choose(row - 1)

    def _remove(self) -> None:
        questions = list(self.trial.design.questions)
        del questions[self.listing.chosen[0]]
        self._put(questions)

    def _put(self, questions: list[Question]) -> None:
        self.redesign(lambda design: replace(design, questions=in_order(questions)))
