"""The rater's window: one question at a time, answered by keyboard and saved at once."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.scales import MAX_POINTS, Method
from catdesk.ui.judging.question import QuestionForm
from catdesk.ui.judging.span_form import SpanForm
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.keyed_view import KeyedView
from catdesk.ui.widgets.labels import heading, key_hints, plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, vbox
from catdesk.ui.wording import number


class RaterWindow(KeyedView):
    """The window in which a rater gives scores."""

    def __init__(self, file: RaterFile) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("{0} – Rating translations").format(file.path.name))
        self.resize(900, 680)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._file = file
        self._index = file.next_open
        self.progress = QProgressBar(maximum=max(len(file), 1), textVisible=False)
        self.progress.setAccessibleName(self.tr("Scores given"))
        self.progress.setFixedHeight(6)
        self.place = plain_label(quiet=True, wrap=False)
        self.form = QuestionForm(self._answer)
        self.marking = SpanForm(lambda spans: file.mark(self._index, spans))
        self.title, self.notice = heading("", 1.6), plain_label()
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        between = vbox(None, self.title, self.notice, None, None, spacing=14)
        between.setContentsMargins(90, 0, 90, 0)
        self._interlude = boxed(between)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.form)
        self._stack.addWidget(self.marking)
        self._stack.addWidget(self._interlude)
        self.back = button(self.tr("Back"), self._back)
        self.onward = button(self.tr("Continue"), self._onward)
        self._hints = {method: key_hints(self._keys_of(method)) for method in Method}
        below = hbox(*((each, 100) for each in self._hints.values()), None, self.back, self.onward)
        layout = vbox(self.place, self.progress, (self._stack, 1), below, spacing=10)
        layout.setContentsMargins(24, 18, 24, 18)
        self.setLayout(layout)
        self.keys = {str(n): partial(self._answer, n) for n in range(1, MAX_POINTS + 1)}
        self.keys |= dict.fromkeys(("Left", "Backspace", "PgUp"), self._back)
        self.keys |= dict.fromkeys(("Right", "Return"), self._onward)
        for each in (self.back, self.onward):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._go(self._index)

    def _keys_of(self, method: Method) -> dict[str, str]:
        if method is Method.SCALES:
            return {"1–9": self.tr("score"), "←": self.tr("back"), "Enter": self.tr("continue")}
        own = {"0–100": self.tr("score")} if method is Method.ESA else {"↑ ↓": self.tr("omissions")}
        return {
            "← →": self.tr("word"),
            "Shift": self.tr("more words"),
            "M": self.tr("minor"),
            "Shift+M": self.tr("major"),
            "Del": self.tr("remove"),
            **own,
            "Enter": self.tr("continue"),
            "PgUp": self.tr("back"),
        }

    @property
    def _asking(self) -> bool:
        return self._stack.currentWidget() is not self._interlude

    @property
    def _marking(self) -> bool:
        return self._stack.currentWidget() is self.marking

    def _go(self, index: int, *, introduced: bool = False) -> None:
        """Each part starts with a notice, since going past the second one closes the first part."""
        file, self._index = self._file, index
        starts_part = index == 0 or file.earliest < index == file.blind_questions
        method = None
        self.setFocus()
        if index >= len(file) or (starts_part and not introduced):
            self._announce(index)
            self._stack.setCurrentWidget(self._interlude)
        elif (method := (question := file.question(index)).scale.method) is Method.SCALES:
            self.form.show_question(question, file.score_of(index))
            self._stack.setCurrentWidget(self.form)
        else:
            self._stack.setCurrentWidget(self.marking)
            spans = file.spans.get(question.position, [])
            self.marking.show_question(question, spans, file.score_of(index))
        for each, hints in self._hints.items():
            hints.setVisible(each is method)
        done = len(file.scores)
        self.progress.setValue(done)
        self.place.setText(
            self.tr("{0} of {1} scores given").format(number(done), number(len(file)))
        )
        self.back.setEnabled(index > file.earliest)
        free = self._marking or not self._asking or index < file.next_open
        self.onward.setEnabled(index < len(file) and free)

    def _announce(self, index: int) -> None:
        if index >= len(self._file):
            title = self.tr("Finished. Thank you!")
            text = self.tr("Your scores are saved. Send this file back to the evaluator:\n\n{0}")
            text = text.format(self._file.path.absolute())
        elif index < self._file.blind_questions:
            title = self.tr("First, the translations alone")
            text = self.tr(
                "Read each text, and press the number of the description that fits it best. Some "
                "texts say the same in other words: judge each by itself. The grey sentences are "
                "its neighbours, to help you understand it.\n\nEvery score is saved "
                "at once. You can close this window at any time and go on later."
            )
        else:
            title = self.tr("With the source") if index else self.tr("How to rate")
            methods = dict.fromkeys(s.method for s in self._file.scales if s.with_source)
            told = [self._instruction(method) for method in methods]
            told.append(
                self.tr("The sentences before and after are shown in grey. Do not rate those.")
            )
            if index:
                told.append(self.tr("Once you continue, your earlier scores cannot be changed."))
            text = "\n\n".join(told)
        self.title.setText(title)
        self.notice.setText(text)

    def _instruction(self, method: Method) -> str:
        if method is Method.SCALES:
            return self.tr("Compare each translation with its source, and press a number.")
        marking = self.tr(
            "Mark every error in the translation. Choose its words with the arrow keys and Shift, "
            "or with the mouse. Press Shift+M for a major error, which changes the meaning or is "
            "hard to understand, and M for a minor one, of style, grammar or choice of words."
        )
        if method is Method.ESA:
            rest = self.tr(
                "If something is left out, mark [MISSING]. Then type a score from 0 to 100 for the "
                "whole sentence, and press Enter."
            )
        else:
            rest = self.tr(
                "Then choose its category. If something is left out, press ↑ and mark it in the "
                "source. Mark five errors at most, the gravest; for a sentence too garbled for "
                "that, choose Non-translation. Press Enter when all are marked."
            )
        return f"{marking}\n\n{rest}"

    def _answer(self, score: int) -> None:
        if self._asking and score <= len(self._file.question(self._index).scale.points):
            self._file.answer(self._index, score)
            self._go(self._index + 1)

    def _back(self) -> None:
        if self.back.isEnabled():
            self._go(self._index - 1, introduced=True)

    def _onward(self) -> None:
        if self._marking:
            self._file.answer(self._index, self.marking.answer)
        if self.onward.isEnabled():
            self._go(self._index + self._asking, introduced=not self._asking)
