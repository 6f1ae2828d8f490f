"""Work on other threads, with its results brought back to the interface thread."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QProgressBar, QProgressDialog, QWidget
from shiboken6 import isValid

from catdesk.errors import Cancelled
from catdesk.progress import Progress, Runner
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import named
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import tr

Result = TypeVar("Result")

_DIALOG_AFTER_SECONDS = 0.2
_BAR_STEPS = 1000


class _Relay(QObject):
    """The queue of calls to the interface thread. It outlives every window: a signal of an object
    that is being deleted cannot safely be emitted from another thread."""

    called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], object]) -> None:
        call()


_relay = cache(_Relay)


def on_ui_thread(owner: QObject, function: Callable[..., object]) -> Callable[..., None]:
    """A stand-in that any thread may call. Calls arrive in order, for as long as `owner` lives."""
    relay = _relay()

    def call(*arguments: Any) -> None:
        with suppress(RuntimeError):  # the application has ended
            relay.called.emit(lambda: isValid(owner) and function(*arguments))

    return call


class BackgroundTask(Generic[Result]):
    """A run of `work(progress)` on a thread of its own."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.outcome: Future[Result] = Future()
        self._reached = (0, 0)
        self._cancelled = False
        threading.Thread(target=self._run, args=[work], name="task", daemon=True).start()

    def cancel(self) -> None:
        """The work stops, with Cancelled, when it next reports progress."""
        self._cancelled = True

    def show_on(self, bar: QProgressBar) -> None:
        """Keep a bar in step until the work ends."""
        timer = QTimer(bar, interval=80)

        def refresh() -> None:
            done, total = self._reached
            bar.setMaximum(_BAR_STEPS if total else 0)
            bar.setValue(done * _BAR_STEPS // total if total else 0)
            if self.outcome.done():
                timer.deleteLater()

        timer.timeout.connect(refresh)
        timer.start()
        refresh()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self.outcome.set_result(work(self._progress))
        except Exception as error:  # Whoever takes the outcome gets it.
            self.outcome.set_exception(error)

    def _progress(self, done: int, total: int) -> None:
        self._reached = (done, total)
        if self._cancelled:
            raise Cancelled


class _ProgressDialog(Dialog):
    """A progress bar with Cancel."""

    def __init__(self, parent: QWidget | None, title: str, task: BackgroundTask[Any]) -> None:
        super().__init__(parent, "catdesk", size=(400, 0))
        self._task = task
        bar = named(QProgressBar(textVisible=False), title)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.buttons()[0].setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lay_out(plain_label(title), bar)
        task.show_on(bar)
        task.outcome.add_done_callback(on_ui_thread(self, lambda _outcome: self.accept()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A second Enter, meant for the dialog before, must not cancel the work."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def reject(self) -> None:
        """The dialog stays until the work has really stopped."""
        self._task.cancel()
        self.buttons.setEnabled(False)


def run_with_progress(
    parent: QWidget | None, title: str, work: Callable[[Progress], Result]
) -> Result | None:
    """Wait for work on another thread. None if it was cancelled; its errors are raised here."""
    task = BackgroundTask(work)
    if not wait([task.outcome], _DIALOG_AFTER_SECONDS).done:
        answered(_ProgressDialog(parent, title, task))
    try:
        return task.outcome.result()
    except Cancelled:
        return None


def waiting(parent: QWidget, title: str) -> Runner:
    """Runs a lower layer's slow step on another thread, and waits for it."""
    return lambda step: run_with_progress(parent, title, lambda _: step())


def with_progress(parent: QWidget, title: str, items: Sequence[Result]) -> Iterator[Result]:
    """For a long loop that must stay on the interface thread. Raises Cancelled on Cancel."""
    dialog = QProgressDialog(title, tr("Cancel"), 0, len(items), parent)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumDuration(round(_DIALOG_AFTER_SECONDS * 1000))
    try:
        for done, item in enumerate(items):
            if done % 100 == 0:
                dialog.setValue(done)
            if dialog.wasCanceled():
                raise Cancelled
            yield item
    finally:
        dialog.reset()
        dialog.deleteLater()


class LatestLookup(QObject):
    """Look-ups on one background thread, of which only the newest is answered."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._thread = ThreadPoolExecutor(1, "look-up")
        self._newest: Future[Any] | None = None
        self._finished = on_ui_thread(self, self._answer)

    def run(self, look_up: Callable[[], Result], answer: Callable[[Result], object]) -> None:
        """`answer` gets the result on the interface thread; an error is raised there instead."""
        self.cancel()
        self._newest = self._thread.submit(look_up)
        self._newest.add_done_callback(lambda outcome: self._finished(outcome, answer))

    def cancel(self) -> None:
        if self._newest is not None:
            self._newest.cancel()
        self._newest = None

    def close(self) -> None:
        """Wait for a running look-up, before closing what it reads."""
        self.cancel()
        self._thread.shutdown()

    def _answer(self, outcome: Future[Result], answer: Callable[[Result], object]) -> None:
        if outcome is self._newest:
            self._newest = None
            answer(outcome.result())
