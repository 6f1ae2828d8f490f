"""The questionnaires and the typing test."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPlainTextEdit, QRadioButton, QWidget

from catdesk.project.clock import Clock
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.conditions import Mode
from catdesk.study.trial.run import AskedQuestion, TrialRun
from catdesk.ui.trial.translator.page import TranslatorPage
from catdesk.ui.widgets.labels import heading, plain_caption, plain_label
from catdesk.ui.widgets.layouts import named, vbox
from catdesk.ui.wording import tr

_CHARACTERS_IN_A_ROW = 90
_ROOM_FOR_A_BUTTON = 6


def questionnaire_page(run: TrialRun) -> TranslatorPage:
    titles = {
        RunStage.BACKGROUND: tr("About you"),
        RunStage.AFTER_TASK: tr("How was this text?"),
        RunStage.CLOSING: tr("Looking back"),
    }
    page = TranslatorPage(titles[run.record.stage])
    page.say(tr("You may leave questions open. Please write no names."), quiet=True)
    readers: dict[AskedQuestion, Callable[[], str]] = {}
    for asked in run.asked:
        wording, about = asked.question.wording, ""
        if asked.condition and run.record.stage is RunStage.CLOSING:
            about = _way_of_working(run, asked.condition)
        field, readers[asked] = (_choices if asked.question.choices else _free_text)(asked)
        field.setAccessibleName(f"{about} {wording}".strip())
        above = [plain_label(about)] if about else []
        page.body.addLayout(vbox(6, heading(wording, 1.1), *above, field, spacing=6))
        if not page.focusProxy():
            page.setFocusProxy(field)

    def submit() -> None:
        run.answer({asked: read() for asked, read in readers.items()})

    page.offer(tr("Continue"), submit, main=True)
    return page


def _way_of_working(run: TrialRun, condition: str) -> str:
    """By the texts that were done in it, since its name is kept from the translator."""
    tasks = [task for task in run.assignment.tasks if task.condition.name == condition]
    ways = {
        Mode.UNAIDED: tr("Without machine translation, as in: {0}."),
        Mode.POST_EDITING: tr("Correcting a machine translation like that of: {0}."),
        Mode.INTERACTIVE: tr("With suggestions like those in: {0}."),
    }
    texts = (tr("text {0} ({1})").format(task.number, task.text.name) for task in tasks)
    return ways[tasks[0].condition.mode].format(", ".join(texts))


def typing_test_page(run: TrialRun) -> TranslatorPage:
    page = TranslatorPage(tr("Typing test"))
    told = tr("Copy this passage at your usual pace. The clock starts with your first key.")
    page.say(told, quiet=True)
    page.body.addWidget(heading(run.assignment.passage, 1.2))
    field = named(_TimedField(run.project.clock), tr("Your copy"))
    page.body.addWidget(field)
    page.setFocusProxy(field)

    def finish() -> None:
        run.finish_typing_test(field.toPlainText(), field.last_ms - field.first_ms)

    page.offer(tr("Continue"), finish, main=True)
    return page


class _TimedField(QPlainTextEdit):
    """A text field that notes the times of its first and last keys."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFixedHeight(8 * self.fontMetrics().lineSpacing())
        self.first_ms = self.last_ms = 0
        self._clock = clock
        self.textChanged.connect(self._note_time)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Pasting is no typing."""

    def _note_time(self) -> None:
        self.last_ms = self._clock.now_ms()
        self.first_ms = 0 if self.document().isEmpty() else self.first_ms or self.last_ms


def _choices(asked: AskedQuestion) -> tuple[QWidget, Callable[[], str]]:
    choices = asked.question.choices
    field = QWidget()
    group, grid = QButtonGroup(field), QGridLayout(field)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(22)
    in_a_row = sum(len(each) + _ROOM_FOR_A_BUTTON for each in choices) <= _CHARACTERS_IN_A_ROW
    for index, choice in enumerate(choices):
        option = QRadioButton(plain_caption(choice))
        group.addButton(option, index)
        grid.addWidget(option, *((0, index) if in_a_row else (index, 0)))
    grid.setColumnStretch(len(choices), 1)
    field.setFocusProxy(group.button(0))
    return field, lambda: choices[group.checkedId()] if group.checkedButton() else ""


def _free_text(_asked: AskedQuestion) -> tuple[QWidget, Callable[[], str]]:
    field = QPlainTextEdit(tabChangesFocus=True)
    field.setFixedHeight(5 * field.fontMetrics().lineSpacing())
    return field, field.toPlainText
