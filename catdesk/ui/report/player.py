"""Plays the frames of one segment: its target as it grew, with the suggestions on show."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton, QSlider, QTextBrowser, QVBoxLayout, QWidget

from catdesk.project.events import Kind
from catdesk.study.data import StudySegment
from catdesk.study.replay import Frame
from catdesk.text.tagged import Text
from catdesk.ui.grid.ghost import level_ink
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.widgets.markup import as_html

_SPEEDS = (0.5, 1, 2, 4, 8)
_SHORTENED_MS = 1500


class Player(QWidget):
    """The replay of a segment, with its controls."""

    def __init__(self) -> None:
        super().__init__()
        self._frames: Sequence[Frame] = ()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.source, self.target = QTextBrowser(), QTextBrowser()
        self.happening = plain_label(wrap=False)
        self.time = plain_label(quiet=True, wrap=False)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), self.tr("Step"))
        self.slider.valueChanged.connect(self._show)
        self.play = QPushButton(self.tr("&Play"), default=True)
        self.play.clicked.connect(self._switch)
        self.speed = Choice({speed: f"{speed:g}×" for speed in _SPEEDS}, self.tr("Speed"))
        self.speed.set_value(1)
        self.shorten = check_box(self.tr("&Shorten pauses"), True)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for name, field in ((self.tr("Source"), self.source), (self.tr("Target"), self.target)):
            font = field.font()
            font.setPointSizeF(font.pointSizeF() * 1.25)
            field.setFont(font)
            field.setAccessibleName(name)
            field.document().setDocumentMargin(10)
            column.addWidget(plain_label(name, quiet=True))
            column.addWidget(field, 1)
        column.addLayout(hbox((self.happening, 1), self.time))
        column.addLayout(hbox((self.slider, 1), self.play, self.speed, self.shorten))

    def load(self, segment: StudySegment, frames: Sequence[Frame] | None) -> None:
        """`frames` is None while they are being read."""
        self.pause()
        self._frames = frames or ()
        self.source.setHtml(as_html(segment.source))
        self.slider.setValue(0)
        self.slider.setMaximum(max(len(self._frames) - 1, 0))
        for control in (self.slider, self.play):
            control.setEnabled(bool(frames))
        self._show()
        if not frames:
            self.target.setHtml("" if frames is None else as_html(segment.target))
            none = self.tr("No keystrokes were logged in this segment.")
            self.happening.setText(self.tr("Reading the log…") if frames is None else none)
            self.time.clear()

    def pause(self) -> None:
        self._timer.stop()
        self.play.setText(self.tr("&Play"))

    def _switch(self) -> None:
        if self._timer.isActive():
            self.pause()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self.play.setText(self.tr("&Pause"))
        self._wait_for_next()

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        self._wait_for_next()

    def _wait_for_next(self) -> None:
        step = self.slider.value()
        if step == self.slider.maximum():
            self.pause()
            return
        gap = self._frames[step + 1].ms - self._frames[step].ms
        gap = min(gap, _SHORTENED_MS) if self.shorten.isChecked() else gap
        self._timer.start(round(gap / self.speed.value))

    def _show(self) -> None:
        if self._frames:
            frame = self._frames[self.slider.value()]
            self.target.setHtml(_frame_html(frame))
            self.happening.setText(self._describe(frame))
            times = (frame.ms / 1000, self._frames[-1].ms / 1000)
            self.time.setText(self.tr("{0:.1f} of {1:.1f} s").format(*times))

    def _describe(self, frame: Frame) -> str:
        return {
            Kind.ENTER: self.tr("Entered the segment"),
            Kind.EDIT: self.tr("Edit: {0}").format(frame.cause),
            Kind.CURSOR: self.tr("Moved the cursor"),
            Kind.SUGGEST: self.tr("Suggestion shown"),
            Kind.CONFIRM: self.tr("Confirmed"),
            Kind.LEAVE: self.tr("Left the segment"),
        }.get(frame.kind, self.tr("Suggestion dismissed"))


def _frame_html(frame: Frame) -> str:
    start, end = sorted((frame.cursor, frame.anchor))
    caret = f'<span style="color: {ink(Ink.ACCENT).name()}">|</span>'
    offer = "".join(
        f'<i style="color: {level_ink(level).name()}">{as_html(Text(word), Ink.SUGGESTED)}</i>'
        for word, level in frame.offer
    )
    selected = as_html(frame.target[start:end], Ink.MARKED)
    return as_html(frame.target[:start]) + selected + caret + offer + as_html(frame.target[end:])
