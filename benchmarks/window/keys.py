"""From a key at the X server to its painted character, and from an answer to its paint.

xdotool types each reference in full, 10 keys a second, so the model is nearly always at work.
"""

import subprocess
import time
import unicodedata
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, QObject

from benchmarks.window.editor import (
    application,
    large_project,
    news,
    open_editor,
    print_times,
    project_of,
    wait_until,
)
from catdesk.ui.window_parts import WindowParts

LINES = 5


def now_ms() -> float:
    """The X server stamps events with this clock, in whole milliseconds."""
    return time.monotonic() * 1000 % 2**32


class Stopwatch(QObject):
    def __init__(self, parts: WindowParts) -> None:
        super().__init__()
        self.keys: list[float] = []
        self.answers: list[float] = []
        self._parts = parts
        self._waiting: list[tuple[float, list[float]]] = []
        self._given: dict[int, tuple[float, object]] = {}
        parts.grid.target.installEventFilter(self)
        parts.window.installEventFilter(self)
        parts.session.answered.connect(self._note_given)
        completion = parts.session.editor.completion
        self._offer, completion.offer = completion.offer, self._note_taken

    def eventFilter(self, watched, event):  # noqa: N802
        if event.type() == QEvent.Type.KeyPress and event.text().isprintable() and event.text():
            self._waiting.append((event.timestamp(), self.keys))
        elif event.type() == QEvent.Type.UpdateRequest and watched is self._parts.window:
            watched.event(event)  # paints, and sends the picture to the server
            for started, times in self._waiting:
                times.append(now_ms() - started)
            self._waiting.clear()
            return True
        return False

    def _note_given(self, suggestion) -> None:
        self._given[id(suggestion)] = now_ms(), suggestion  # Kept, so that its id is not reused.

    def _note_taken(self, suggestion):
        completion = self._parts.session.editor.completion
        before = completion.shown
        edit = self._offer(suggestion)
        if completion.shown != before:
            self._waiting.append((self._given.get(id(suggestion), [now_ms()])[0], self.answers))
        return edit


def main(folder: Path, *, large: bool = False) -> None:
    _application = application()
    pairs = news(40)[:LINES]
    sources = [source for source, _ in pairs]
    parts = open_editor((large_project if large else project_of)(folder, sources), aided=True)
    if large:
        parts.panels.reveal("preview")
    watch = Stopwatch(parts)
    for _, reference in pairs:
        # xdotool would change the keyboard's map for each letter that it lacks.
        typed = unicodedata.normalize("NFD", reference).encode("ascii", "ignore").decode()
        for command in (["type", "--delay", "200", "--", typed], ["key", "Return"]):
            typist = subprocess.Popen(["xdotool", *command])
            wait_until(lambda typist=typist: typist.poll() is not None)
    print_times("Key to painted character", watch.keys, "95th percentile under 10 ms")
    print_times("Answer to painted suggestion", watch.answers, "95th percentile under 10 ms")
    print(
        f"Memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB",
        "" if large else "(target: under 900 MB)",
    )
    parts.window.close()
