"""One translation whose errors a rater marks, by ESA or MQM."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QMenu, QSlider, QSpinBox

from catdesk.errors import CatdeskError
from catdesk.study.judging.rating.rater_file import RatingQuestion
from catdesk.study.judging.rating.scales import ESA_ANCHORS, Method
from catdesk.study.judging.rating.spans import (
    MQM_CATEGORIES,
    OMISSION,
    ErrorSpan,
    SpanSeverity,
    with_span,
)
from catdesk.ui.judging.in_context import WordChooser
from catdesk.ui.widgets.buttons import Run, button
from catdesk.ui.widgets.keyed_view import KeyedView
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.widgets.messages import guarded

_NO_SCORE = -1


class SpanForm(KeyedView):
    """A source and its translation, with the errors marked so far and ESA's score."""

    def __init__(self, keep: Callable[[Sequence[ErrorSpan]], object]) -> None:
        """`keep` gets the marks at every change, and may refuse them."""
        super().__init__()
        self._keep = keep
        self._question: RatingQuestion | None = None
        self._spans: Sequence[ErrorSpan] = ()
        self._typed = ""
        self.source = WordChooser(self.tr("Source"))
        self.translation = self._pane = WordChooser(self.tr("Translation"))
        self.marks = named(QListWidget(), self.tr("Errors marked"))
        self.marks.setFixedHeight(5 * (self.fontMetrics().height() + 3))
        self.marks.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.menu = self._category_menu()
        self._severity = SpanSeverity.MINOR
        self.score = named(QSpinBox(minimum=_NO_SCORE, maximum=100), self.tr("Score"))
        self.score.setSpecialValueText("–")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), self.tr("Score"))
        self.slider.setRange(_NO_SCORE, 100)
        self.slider.valueChanged.connect(self.score.setValue)
        self.score.valueChanged.connect(self.slider.setValue)
        actions: dict[str, tuple[str, Run]] = {
            "M": (self.tr("Minor error"), partial(self._mark, SpanSeverity.MINOR)),
            "Shift+M": (self.tr("Major error"), partial(self._mark, SpanSeverity.MAJOR)),
            "Del": (self.tr("Remove the mark"), self._unmark),
        }
        buttons = [button(text, run) for text, run in actions.values()]
        for each in (*buttons, self.slider):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.keys = {key: run for key, (_, run) in actions.items()}
        self.keys |= {str(digit): partial(self._type, str(digit)) for digit in range(10)}
        self.keys["Backspace"] = partial(self._type, "")
        self.keys["Up"] = partial(self._turn_to, self.source)
        self.keys["Down"] = partial(self._turn_to, self.translation)
        QApplication.instance().focusChanged.connect(self._follow_focus)  # type: ignore[union-attr]
        anchors = [
            plain_label(f"{at}: {self.tr(text)}", quiet=True) for at, text in ESA_ANCHORS.items()
        ]
        centre = Qt.AlignmentFlag.AlignHCenter
        sides = (Qt.AlignmentFlag.AlignLeft, centre, centre, Qt.AlignmentFlag.AlignRight)
        for anchor, side in zip(anchors, sides, strict=True):
            anchor.setAlignment(side | Qt.AlignmentFlag.AlignTop)
        scale = vbox(self.slider, hbox(*zip(anchors, (1, 2, 2, 1), strict=True)))
        field = vbox(hbox(plain_label(self.tr("Score"), wrap=False), self.score), None)
        self._scoring = boxed(hbox(field, (scale, 1), margin=0, spacing=12))
        self.setLayout(
            vbox(
                *(plain_label(self.tr("Source"), quiet=True), (self.source, 1)),
                *(plain_label(self.tr("Translation"), quiet=True), (self.translation, 1)),
                *(4, hbox(vbox(*buttons, None), (self.marks, 1)), self._scoring),
                margin=0,
            )
        )

    def show_question(
        self, question: RatingQuestion, spans: Sequence[ErrorSpan], score: int | None
    ) -> None:
        self._question, self._typed = question, ""
        around, esa = question.neighbours, question.scale.method is Method.ESA
        self.source.offer(around.source_before, question.source or "", around.source_after)
        self.source.setFocusPolicy(Qt.FocusPolicy.NoFocus if esa else Qt.FocusPolicy.StrongFocus)
        self.source.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, esa)
        self.translation.offer(around.text_before, question.text, around.text_after, missing=esa)
        self._scoring.setVisible(esa)
        self.score.setValue(_NO_SCORE if score is None else score)
        self._show_spans(spans)
        self._turn_to(self.translation)

    @property
    def answer(self) -> int:
        if self._mqm:
            return 0
        self.score.interpretText()
        if self.score.value() == _NO_SCORE:
            raise CatdeskError(self.tr("Type a score from 0 to 100 first."))
        return self.score.value()

    @property
    def _mqm(self) -> bool:
        return self._question is not None and self._question.scale.method is Method.MQM

    def _category_menu(self) -> QMenu:
        """Each entry has a letter or digit of its own, so that two keys give any category."""
        menu, groups = QMenu(self), dict[str, QMenu]()
        for category in (each for each in MQM_CATEGORIES if each != OMISSION):
            group, _, name = category.rpartition("/")
            if group and group not in groups:
                groups[group] = menu.addMenu(f"&{self.tr(group)}")
            within = groups.get(group, menu)
            key = f"&{len(within.actions()) + 1}  " if group else "&"
            action = within.addAction(key + self.tr(name.rstrip("!")))
            action.triggered.connect(guarded(self, partial(self._add, category)))
        return menu

    def _follow_focus(self, _old: object, new: object) -> None:
        if isinstance(new, WordChooser) and new in (self.source, self.translation):
            self._show_choice(new)

    def _turn_to(self, pane: WordChooser) -> None:
        if pane is self.translation or self._mqm:
            pane.setFocus()
            self._show_choice(pane)

    def _show_choice(self, pane: WordChooser) -> None:
        self._pane.drop_choice()
        self._pane = pane
        pane.choose()

    def _type(self, digit: str) -> None:
        """A digit that would pass 100 starts a new number; none takes the last one back."""
        typed = self._typed + digit if digit else self._typed[:-1]
        self._typed = digit if int(typed or 0) > 100 else typed
        self.score.setValue(int(self._typed or _NO_SCORE))

    def _mark(self, severity: SpanSeverity) -> None:
        self._severity = severity
        if self._pane is self.source:
            self._add(OMISSION)
        elif self._mqm:
            below = self._pane.cursorRect().bottomLeft()
            self.menu.popup(self._pane.viewport().mapToGlobal(below))
        else:
            self._add("")

    def _add(self, category: str) -> None:
        assert self._question
        span = ErrorSpan(*self._pane.chosen, self._severity, category)
        span = replace(span, in_source=self._pane is self.source)
        self._change(with_span(self._spans, span, self._question.text))

    def _unmark(self) -> None:
        """The mark that is picked in the list, or else those on the chosen words."""
        start, stop = self._pane.chosen
        picked = [self._spans[self.marks.row(item)] for item in self.marks.selectedItems()]
        touched = [
            span
            for span in self._spans
            if span.in_source == (self._pane is self.source)
            and (max(span.start, start) < min(span.stop, stop) or span.start == start)
        ]
        self._change([span for span in self._spans if span not in (picked or touched)])

    def _change(self, spans: Sequence[ErrorSpan]) -> None:
        self._keep(spans)
        self._show_spans(spans)

    def _show_spans(self, spans: Sequence[ErrorSpan]) -> None:
        assert self._question
        self._spans, texts = spans, (self._question.source or "", self._question.text)
        self.source.show_spans([span for span in spans if span.in_source])
        self.translation.show_spans([span for span in spans if not span.in_source])
        names = {SpanSeverity.MINOR: self.tr("minor"), SpanSeverity.MAJOR: self.tr("major")}
        self.marks.clear()
        for span in spans:
            about = ", ".join(filter(None, (names[span.severity], span.category.rstrip("!"))))
            self.marks.addItem(f"{span.words(*texts)}  ({about})")
