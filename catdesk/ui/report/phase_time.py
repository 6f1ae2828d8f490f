"""The time of work done outside catdesk: from a stopwatch, or typed in."""

from PySide6.QtCore import QDateTime, QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QDateTimeEdit, QSpinBox, QWidget

from catdesk.project.clock import Clock
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.study.forms.form import DEFERRABLE, DICTIONARY_UPDATES, PHASE_NAMES
from catdesk.study.forms.logbook import MAX_PHASE_MINUTES
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import form_of, hbox
from catdesk.ui.widgets.messages import answered, ask
from catdesk.ui.wording import tr


class PhaseTimeDialog(Dialog):
    """The dialog with a stopwatch. A time that is changed by hand counts as typed in."""

    def __init__(self, parent: QWidget, clock: Clock, text: str) -> None:
        super().__init__(parent, tr("Time outside work"), tr("&Add"))
        self._clock = clock
        self._started_ms: int | None = None
        """When the stopwatch that now runs, or whose time stands unchanged, was started."""
        self._stopped_ms = 0
        self._ticks = QTimer(self, interval=250)
        self._ticks.timeout.connect(self._show_stopwatch)

        self.phase = Choice({p: f"{n}. {tr(PHASE_NAMES[p])}" for n, p in enumerate(Phase, 1)})
        self.phase.currentIndexChanged.connect(self._check)
        self.stopwatch = button("", self._switch)
        self.minutes = QSpinBox(maximum=MAX_PHASE_MINUTES, suffix=self.tr(" min"))
        self.seconds = QSpinBox(maximum=59, suffix=self.tr(" s"))
        for box, name in ((self.minutes, self.tr("Minutes")), (self.seconds, self.tr("Seconds"))):
            box.setAccessibleName(name)
            box.valueChanged.connect(self._typed)
        self.finished_at = QDateTimeEdit(QDateTime.fromMSecsSinceEpoch(clock.now_ms()))
        self.finished_at.setCalendarPopup(True)
        self.finished_at.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.finished_at.dateTimeChanged.connect(self._typed)
        self.entries = QSpinBox(maximum=10**6)
        self.deferred = QCheckBox(self.tr("&Deferred: it ran while other work went on"))
        about = self.tr("For the log form of {0}. Use the stopwatch, or type in the time.")
        form = form_of(
            (self.tr("&Phase:"), self.phase),
            (self.tr("Time:"), hbox((self.minutes, 1), (self.seconds, 1), self.stopwatch)),
            (self.tr("&Finished:"), self.finished_at),
            (self.tr("&Entries:"), self.entries),
            ("", self.deferred),
        )
        self.lay_out(plain_label(about.format(text)), form)
        self._check()

    @property
    def spent(self) -> PhaseTime:
        """Not yet charged to a document or a task."""
        if self._started_ms is None:
            timing, duration = Timing.TYPED_IN, self._shown_ms
            started = self.finished_at.dateTime().toMSecsSinceEpoch() - duration
        else:
            timing, started = Timing.STOPWATCH, self._started_ms
            duration = self._stopped_ms - started
        entries = self.entries.value() if self.entries.isEnabled() else None
        deferred = self.deferred.isEnabled() and self.deferred.isChecked()
        return PhaseTime(
            self.phase.value, None, None, started, duration, entries, timing, "", deferred
        )

    def apply(self) -> None:
        if self._ticks.isActive():
            self._switch()

    def reject(self) -> None:
        question = self.tr("Throw away the stopwatch's time?")
        if self._started_ms is None or ask(self, question, self.tr("Throw away"), final=True):
            self._ticks.stop()
            super().reject()

    @property
    def _shown_ms(self) -> int:
        return 1000 * (60 * self.minutes.value() + self.seconds.value())

    def _switch(self) -> None:
        if self._ticks.isActive():
            self._ticks.stop()
        elif self._started_ms is None or ask(
            self, self.tr("Start again from zero?"), self.tr("Start"), final=True
        ):
            self._started_ms = self._clock.now_ms()
            self._ticks.start()
        else:
            return
        self._show_stopwatch()

    def _show_stopwatch(self) -> None:
        self._stopped_ms = self._clock.now_ms()
        minutes, seconds = divmod((self._stopped_ms - (self._started_ms or 0)) // 1000, 60)
        with (
            QSignalBlocker(self.minutes),
            QSignalBlocker(self.seconds),
            QSignalBlocker(self.finished_at),
        ):
            self.minutes.setValue(minutes)
            self.seconds.setValue(seconds)
            self.finished_at.setDateTime(QDateTime.fromMSecsSinceEpoch(self._stopped_ms))
        self._check()

    def _typed(self) -> None:
        self._started_ms = None
        self._check()

    def _check(self) -> None:
        running = self._ticks.isActive()
        self.stopwatch.setText(self.tr("&Stop") if running else self.tr("&Start stopwatch"))
        for field in (self.minutes, self.seconds, self.finished_at):
            field.setReadOnly(running)
        self.entries.setEnabled(self.phase.value in DICTIONARY_UPDATES)
        self.deferred.setEnabled(self.phase.value in DEFERRABLE)
        self.ok.setEnabled(running or self._shown_ms > 0)


def ask_phase_time(parent: QWidget, clock: Clock, text: str) -> PhaseTime | None:
    dialog = PhaseTimeDialog(parent, clock, text)
    return dialog.spent if answered(dialog) else None
