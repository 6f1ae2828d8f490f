"""The rater's window: one question at a time, answered with a digit and saved at once."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.scales import MAX_POINTS
from catdesk.ui.judging.question import QuestionForm
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.keyed_view import KeyedView
from catdesk.ui.widgets.labels import heading, key_hints, plain_label
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.wording import number


class RaterWindow(KeyedView):
    """The window in which a rater gives scores."""

    def __init__(self, file: RaterFile) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("{0} – Rating translations").format(file.path.name))
        self.resize(860, 640)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._file = file
        self._index = file.next_open
        self.progress = QProgressBar(maximum=max(len(file), 1), textVisible=False)
        self.progress.setAccessibleName(self.tr("Scores given"))
        self.progress.setFixedHeight(6)
        self.place = plain_label(quiet=True, wrap=False)
        self.form = QuestionForm(self._answer)
        self.title, self.notice = heading("", 1.6), plain_label()
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._interlude = QWidget()
        between = vbox(None, self.title, self.notice, None, None)
        between.setContentsMargins(90, 0, 90, 0)
        between.setSpacing(14)
        self._interlude.setLayout(between)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.form)
        self._stack.addWidget(self._interlude)
        self.back = button(self.tr("Back"), self._back)
        self.onward = button(self.tr("Continue"), self._onward)
        keys = {"1–9": self.tr("score"), "←": self.tr("back"), "Enter": self.tr("continue")}
        below = hbox((key_hints(keys), 1), self.back, self.onward)
        layout = vbox(self.place, self.progress, (self._stack, 1), below)
        layout.setContentsMargins(24, 18, 24, 18)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.keys = {str(n): partial(self._answer, n) for n in range(1, MAX_POINTS + 1)}
        self.keys |= dict.fromkeys(("Left", "Backspace"), self._back)
        self.keys |= dict.fromkeys(("Right", "Return"), self._onward)
        self._go(self._index)

    @property
    def _asking(self) -> bool:
        return self._stack.currentWidget() is self.form

    def _go(self, index: int, *, introduced: bool = False) -> None:
        """Each part starts with a notice, since going past the second one closes the first part."""
        file, self._index = self._file, index
        starts_part = index == 0 or file.earliest < index == file.blind_questions
        if index >= len(file) or (starts_part and not introduced):
            self._announce(index)
            self._stack.setCurrentWidget(self._interlude)
        else:
            self.form.show_question(file.question(index), file.score_of(index))
            self._stack.setCurrentWidget(self.form)
        done = len(file.scores)
        self.progress.setValue(done)
        self.place.setText(
            self.tr("{0} of {1} scores given").format(number(done), number(len(file)))
        )
        self.back.setEnabled(index > file.earliest)
        self.onward.setEnabled(index < len(file) and (not self._asking or index < file.next_open))
        self.setFocus()

    def _announce(self, index: int) -> None:
        if index >= len(self._file):
            title = self.tr("Finished. Thank you!")
            text = self.tr("Your scores are saved. Send this file back to the evaluator:\n\n{0}")
            text = text.format(self._file.path.absolute())
        elif index < self._file.blind_questions:
            title = self.tr("First, the translations alone")
            text = self.tr(
                "Read each text, and press the number of the description that fits it best. Some "
                "texts say the same in other words: judge each by itself.\n\nEvery score is saved "
                "at once. You can close this window at any time and go on later."
            )
        else:
            title = self.tr("With the source")
            text = self.tr("Compare each translation with its source, and press a number.")
            if index:
                closing = self.tr("Once you continue, your earlier scores cannot be changed.")
                text = f"{text} {closing}"
        self.title.setText(title)
        self.notice.setText(text)

    def _answer(self, score: int) -> None:
        if self._asking and score <= len(self._file.question(self._index).scale.points):
            self._file.answer(self._index, score)
            self._go(self._index + 1)

    def _back(self) -> None:
        if self.back.isEnabled():
            self._go(self._index - 1, introduced=True)

    def _onward(self) -> None:
        if self.onward.isEnabled():
            self._go(self._index + self._asking, introduced=not self._asking)
