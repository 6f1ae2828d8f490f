"""The time of work done outside catdesk: from a stopwatch, or typed in."""

from PySide6.QtCore import QDateTime, QSignalBlocker, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDateTimeEdit,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QWidget,
)

from catdesk.project.clock import Clock
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.study.forms.form import DEFERRABLE, DICTIONARY_UPDATES, PHASE_NAMES
from catdesk.study.forms.logbook import MAX_SPELL_MINUTES
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import answered, ask
from catdesk.ui.wording import tr


class PhaseTimeDialog(QDialog):
    """The stopwatch fills in the time; once that is changed by hand, it counts as typed in."""

    def __init__(self, parent: QWidget, clock: Clock, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Time outside work"))
        self._clock = clock
        self._started_ms: int | None = None
        """When the stopwatch that now runs, or whose time stands unchanged, was started."""
        self._stopped_ms = 0
        self._ticks = QTimer(self, interval=250)
        self._ticks.timeout.connect(self._show_stopwatch)

        self.phase = QComboBox()
        self.phase.addItems([f"{n}. {tr(PHASE_NAMES[p])}" for n, p in enumerate(Phase, 1)])
        self.phase.currentIndexChanged.connect(self._check)
        self.stopwatch = QPushButton(autoDefault=False)
        self.stopwatch.clicked.connect(self._switch)
        self.minutes = QSpinBox(maximum=MAX_SPELL_MINUTES, suffix=self.tr(" min"))
        self.seconds = QSpinBox(maximum=59, suffix=self.tr(" s"))
        length = QHBoxLayout()
        for box, name in ((self.minutes, self.tr("Minutes")), (self.seconds, self.tr("Seconds"))):
            box.setAccessibleName(name)
            box.valueChanged.connect(self._typed)
            length.addWidget(box, 1)
        length.addWidget(self.stopwatch)
        self.finished_at = QDateTimeEdit(QDateTime.fromMSecsSinceEpoch(clock.now_ms()))
        self.finished_at.setCalendarPopup(True)
        self.finished_at.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.finished_at.dateTimeChanged.connect(self._typed)
        self.entries = QSpinBox(maximum=10**6)
        self.deferred = QCheckBox(self.tr("&Deferred: it ran while other work went on"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton(self.tr("&Add"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        form = QFormLayout(self)
        about = self.tr("For the log form of {0}. Use the stopwatch, or type in the time.")
        form.addRow(plain_label(about.format(text)))
        form.addRow(self.tr("&Phase:"), self.phase)
        form.addRow(self.tr("Time:"), length)
        form.addRow(self.tr("&Finished:"), self.finished_at)
        form.addRow(self.tr("&Entries:"), self.entries)
        form.addRow("", self.deferred)
        form.addRow(buttons)
        self._check()

    @property
    def spell(self) -> PhaseTime:
        """Not yet charged to a document or a task."""
        if self._started_ms is None:
            timing, duration = Timing.TYPED_IN, self._shown_ms
            started = self.finished_at.dateTime().toMSecsSinceEpoch() - duration
        else:
            timing, started = Timing.STOPWATCH, self._started_ms
            duration = self._stopped_ms - started
        entries = self.entries.value() if self.entries.isEnabled() else None
        deferred = self.deferred.isEnabled() and self.deferred.isChecked()
        return PhaseTime(self._phase, None, None, started, duration, entries, timing, "", deferred)

    def accept(self) -> None:
        if self._ticks.isActive():
            self._switch()
        super().accept()

    def reject(self) -> None:
        question = self.tr("Throw away the stopwatch's time?")
        if self._started_ms is None or ask(self, question, self.tr("Throw away"), final=True):
            self._ticks.stop()
            super().reject()

    @property
    def _phase(self) -> Phase:
        return list(Phase)[self.phase.currentIndex()]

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
        self.entries.setEnabled(self._phase in DICTIONARY_UPDATES)
        self.deferred.setEnabled(self._phase in DEFERRABLE)
        self.add.setEnabled(running or self._shown_ms > 0)


def ask_phase_time(parent: QWidget, clock: Clock, text: str) -> PhaseTime | None:
    dialog = PhaseTimeDialog(parent, clock, text)
    return dialog.spell if answered(dialog) else None
