"""One question to a rater: the text, perhaps its source, and the points of a scale."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from catdesk.study.judging.rating.rater_file import RatingQuestion
from catdesk.study.judging.rating.scales import MAX_POINTS
from catdesk.ui.judging.in_context import SentenceInContext
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox, vbox


class _ScalePoint(QWidget):
    """A score's button, with its definition beside it since a button cannot wrap text."""

    def __init__(self, score: int, choose: Callable[[], object]) -> None:
        super().__init__()
        self.button = button(str(score), choose)
        self.button.setCheckable(True)
        self.button.setFixedWidth(44)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.definition = plain_label()
        self.setLayout(hbox(self.button, (self.definition, 1), margin=0, spacing=12))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.button.click()


class QuestionForm(QWidget):
    """A text to rate, with the points of its scale."""

    def __init__(self, answer: Callable[[int], object]) -> None:
        super().__init__()
        self.source = SentenceInContext(self.tr("Source"))
        self.translation = SentenceInContext(self.tr("Translation"))
        self._source_title = plain_label(self.tr("Source"), quiet=True)
        self.question = heading("")
        self.points = [_ScalePoint(n, partial(answer, n)) for n in range(1, MAX_POINTS + 1)]
        title = plain_label(self.tr("Translation"), quiet=True)
        texts = (self._source_title, (self.source, 1), title, (self.translation, 1))
        self.setLayout(vbox(4, *texts, 10, self.question, *self.points, 10, margin=0))

    def show_question(self, question: RatingQuestion, score: int | None) -> None:
        scale, around = question.scale, question.neighbours
        self.source.show_sentence(around.source_before, question.source or "", around.source_after)
        for widget in (self._source_title, self.source):
            widget.setVisible(question.source is not None)
        self.translation.show_sentence(around.text_before, question.text, around.text_after)
        self.question.setText(": ".join(filter(None, (scale.name, scale.question))))
        for index, point in enumerate(self.points):
            definition = scale.points[index] if index < len(scale.points) else ""
            point.setVisible(bool(definition))
            point.definition.setText(definition)
            point.button.setAccessibleDescription(definition)
            point.button.setChecked(score == index + 1)
