"""Checking the whole project in short slices, so that a list, filter or export finds it done."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.model.status import ModelState
from catdesk.editing.session import Session

_SLICE_MS = 4
# The predictor's thread needs the interpreter too, so this starts only once all is quiet.
_QUIET_MS = 1500
_BETWEEN_SLICES_MS = 4


class BackgroundCheck(QObject):
    """A timer that checks the project's segments while nothing else goes on."""

    advanced = Signal()
    completed = Signal()

    def __init__(self, owner: QObject, session: Session, live_checks: LiveChecks) -> None:
        super().__init__(owner)
        self._session, self._live_checks = session, live_checks
        self._awaited = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._check_some)
        for signal in (session.editor.changed, session.model_changed, live_checks.outdated):
            signal.connect(self._wait_for_quiet)
        self._wait_for_quiet()

    def hurry(self) -> None:
        """Someone waits for the result."""
        self._awaited = True
        self._live_checks.catch_up()
        self._timer.start(0)

    def stop(self) -> None:
        self._timer.timeout.disconnect()

    def _wait_for_quiet(self) -> None:
        self._awaited = self._awaited and not self._live_checks.writing
        self._timer.start(0 if self._awaited else _QUIET_MS)

    def _check_some(self) -> None:
        if self._session.model.state is ModelState.LOADING and not self._awaited:
            return
        clock = QElapsedTimer()
        clock.start()
        while self._live_checks.checking.check_another():
            if clock.hasExpired(_SLICE_MS):
                self._timer.start(0 if self._awaited else _BETWEEN_SLICES_MS)
                self.advanced.emit()
                return
        self._awaited = False
        self.completed.emit()
