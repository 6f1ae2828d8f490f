"""The predictor: one thread that owns the model and does all of its work in short slices.

Keystrokes come first, then preparing for the next ones, then jobs such as machine translation.
torch is imported on that thread, when a model is first loaded.
"""

import atexit
import logging
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from catdesk.editing.model.status import ModelState, ModelStatus
from catdesk.errors import Cancelled, CatdeskError
from catdesk.predict.jobs import FutureJob, Job, Result
from catdesk.predict.models.store import ModelAbsentError, ModelError, best_installed, find_model
from catdesk.predict.networks.heap import Heap
from catdesk.predict.suggestion import Ending, Request, Suggestion
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import LanguagePair

if TYPE_CHECKING:
    from catdesk.predict.completion.completer import Completer
    from catdesk.predict.engine import Engine
    from catdesk.predict.steering import Steering

_PROGRESS_SECONDS = 0.1
_SWITCH_SECONDS = 0.001
"""The longest that this thread keeps the interpreter from the interface's."""


class Predictor:
    """The thread that owns a model, and its queue of work.

    Any thread may call it. The callbacks run on its own, and must not wait for it.
    """

    def __init__(
        self,
        on_suggestion: Callable[[Suggestion], object] = lambda _: None,
        on_status: Callable[[ModelStatus], object] = lambda _: None,
    ) -> None:
        self.status = ModelStatus()
        self._on_suggestion, self._on_status = on_suggestion, on_status
        self._completer: Completer | None = None
        self._make_steering: Callable[[Engine], Steering] | None = None
        self._steered: object = None
        self._changed = threading.Condition()
        self._loading: Iterator[None] | None = None
        self._answering: Iterator[None] | None = None
        self._anticipating: Iterator[None] | None = None
        self._prefetching: Iterator[None] | None = None
        self._tasks: deque[FutureJob[Any]] = deque()
        self._running: Iterator[None] | None = None
        self._closed = False
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread = threading.Thread(target=self._work, name="predictor", daemon=True)
        self._thread.start()
        atexit.register(self._shut_down)

    def load(self, name: str | None, languages: LanguagePair) -> None:
        """Load an installed model or a folder; None is the best installed one for the pair."""
        with self._changed:
            self.status = ModelStatus(ModelState.LOADING, name or "")
            self._loading = self._load(name, languages)
            self._changed.notify_all()

    def request(self, request: Request | None) -> None:
        """Drop the answer under way for this one, which waits for a model if there is none."""
        with self._changed:
            self._answering = self._anticipating = None
            if request:
                self._answering = self._answer(request)
                self._anticipating = self._prepare(request.source, request.prefix)
            self._changed.notify_all()

    def anticipate(self, source: str, prefix: str) -> None:
        """The text has moved along the suggestion: prepare for a key that departs from it."""
        with self._changed:
            self._anticipating = self._prepare(source, prefix)
            self._changed.notify_all()

    def prefetch(self, source: str) -> None:
        """Prepare the segment that is likely to be entered next."""
        with self._changed:
            self._prefetching = self._prepare(source, "")
            self._changed.notify_all()

    def forget(self) -> None:
        """Finish what is under way, and drop all that has been computed for any segment."""
        self.wait_idle()
        if self._completer:
            self._completer.forget()

    def steer_with(self, make: Callable[["Engine"], "Steering"] | None) -> None:
        """Give this model and every later one a steering, before its next request or job."""
        self._make_steering = make

    def submit(self, job: Callable[["Engine"], Job[Result]]) -> Future[Result]:
        """Run a job once the model has loaded. Jobs take turns; cancelling the future stops one."""
        task = FutureJob(lambda: job(self._ready().engine))
        with self._changed:
            if self._closed:
                task.future.cancel()
            else:
                self._tasks.append(task)
                self._changed.notify_all()
        return task.future

    def run(
        self, job: Callable[["Engine", Progress], Job[Result]], progress: Progress = unwatched
    ) -> Result:
        """Submit a job and wait for it. `progress` is called on this thread, and may cancel."""
        latest = deque([(0, 0)], maxlen=1)
        future = self.submit(lambda engine: job(engine, lambda *state: latest.append(state)))
        try:
            while True:
                progress(*latest[0])
                with suppress(TimeoutError):
                    future.exception(_PROGRESS_SECONDS)
                if future.done():
                    return future.result()
        except CancelledError as error:
            raise Cancelled from error
        finally:
            future.cancel()

    def wait_idle(self, timeout: float | None = None) -> bool:
        """Wait until there is nothing left to do; false if `timeout` seconds pass first."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._running or self._next()), timeout)

    def close(self) -> None:
        """Cancel everything. Loading cannot be interrupted, so only the exit waits for that."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self.status.state is not ModelState.LOADING:
            self._thread.join()

    def _shut_down(self) -> None:
        # A daemon thread that is inside torch when the interpreter ends aborts the process.
        self.close()
        self._thread.join()

    def _next(self) -> Iterator[None] | None:
        if self._closed:
            return None
        typing = self._completer and (self._answering or self._anticipating or self._prefetching)
        return self._loading or typing or next(iter(self._tasks), None)

    def _work(self) -> None:
        heap = Heap()
        while work := self._awaited():
            try:
                going = next(work, False) is None
            except Cancelled:
                going = False
            except Exception as error:  # From a callback, or from work that nobody waits for.
                going = False
                _explained(error)
            with self._changed:
                if self._tasks and work is self._tasks[0]:
                    self._tasks.rotate(-1)
                if not going:
                    self._drop(work)
            if not going and not self._answering:
                heap.trim()
        for task in self._tasks:
            task.future.cancel()
        self._completer = None
        atexit.unregister(self._shut_down)

    def _awaited(self) -> Iterator[None] | None:
        with self._changed:
            if not self._next():
                self._running = None
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._closed or self._next())
            self._running = self._next()
            return self._running

    def _cancel_if_replaced(self, _done: int, _total: int) -> None:
        if self._running not in (self._answering, self._anticipating, self._prefetching):
            raise Cancelled

    def _drop(self, work: Iterator[None]) -> None:
        if work is self._loading:
            self._loading = None
        elif work is self._answering:
            self._answering = None
        elif work is self._anticipating:
            self._anticipating = None
        elif work is self._prefetching:
            self._prefetching = None
        elif isinstance(work, FutureJob):
            self._tasks.remove(work)

    def _load(self, name: str | None, languages: LanguagePair) -> Iterator[None]:
        self._completer = self._steered = None
        for task in list(self._tasks):
            task.interrupt(ModelError("The model was changed. Start again."))
        status = ModelStatus(ModelState.LOADING, name or "")
        try:
            model = find_model(name) if name else best_installed(languages)
            if model is None:
                raise ModelAbsentError(f"No model for {languages} is installed.")
            status = replace(status, name=model.name)
            self._report(status)
            from catdesk.predict.completion.completer import Completer
            from catdesk.predict.models.selfcheck import checked_engine

            yield
            engine = checked_engine(model, languages)
            yield  # Another model may have been asked for meanwhile.
            self._completer = Completer(engine, self._cancel_if_replaced)
            status = ModelStatus(ModelState.READY, model.name, engine.revision, label=model.label)
        except ModelAbsentError as error:
            status = replace(status, state=ModelState.ABSENT, message=str(error))
        except Exception as error:
            status = replace(status, state=ModelState.FAILED, message=_explained(error))
        self._report(status)

    def _answer(self, request: Request) -> Iterator[None]:
        words, notice = request.kept, ""
        try:
            for suggestion in self._ready().answer(request):
                if suggestion and not self._closed:
                    words = suggestion.words
                    self._on_suggestion(suggestion)
                yield
        except Cancelled:
            return
        except Exception as error:
            notice = _explained(error)
            if self._completer:
                self._completer.forget()
            self._on_suggestion(Suggestion(request, words, Ending.FINISHED))
        if self.status.state is ModelState.READY and notice != self.status.message:
            self._report(replace(self.status, message=notice))

    def _prepare(self, source: str, prefix: str) -> Iterator[None]:
        yield from self._ready().anticipate(source, prefix)

    def _ready(self) -> "Completer":
        if self._completer is None:
            raise ModelError(self.status.message or "No model is loaded. Choose one first.")
        engine, make = self._completer.engine, self._make_steering
        if make != self._steered:
            engine.steering, self._steered = make(engine) if make else None, make
        return self._completer

    def _report(self, status: ModelStatus) -> None:
        self.status = status
        if not self._closed:
            self._on_status(status)


def _explained(error: Exception) -> str:
    """What to tell the user. A fault is logged without its message, which may quote the text."""
    if isinstance(error, CatdeskError):
        return str(error)
    kind, trace = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s on the predictor thread\n%s", kind, trace)
    return f"The model ran into an unexpected error ({kind}). Your text is safe."
