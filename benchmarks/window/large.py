"""Opening a project of 50,000 segments, half of them confirmed, and moving about in it."""

import random
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks.window.editor import (
    application,
    large_project,
    open_editor,
    print_times,
    project_of,
    wait,
)
from catdesk.project.events import Cause
from catdesk.text.tagged import Text


def timed(action: Callable[[], object]) -> float:
    """Milliseconds until what the action changed is painted."""
    started = time.perf_counter()
    action()
    QApplication.processEvents()
    return (time.perf_counter() - started) * 1000


def main(folder: Path) -> None:
    _application = application()
    (folder / "first").mkdir()
    open_editor(
        project_of(folder / "first", ["Loads the window's code."]), aided=False
    ).window.close()
    path = large_project(folder)
    started = time.perf_counter()
    parts = open_editor(path, aided=False)
    while not parts.window.windowHandle().isExposed():
        QApplication.processEvents()
    parts.window.repaint()
    print(f"Open: {time.perf_counter() - started:.2f} s (target: under 1 s)")
    bar, chance, editor = parts.grid.verticalScrollBar(), random.Random(1), parts.session.editor

    def confirm() -> None:
        editor.insert(Text("Ja"), Cause.TYPED)
        editor.confirm()

    def drag() -> None:
        bar.setSliderPosition(chance.randrange(bar.maximum()))

    def settle() -> None:
        timed(drag)
        while parts.grid.pacing.behind:
            wait(1)

    for name, action in {
        "Scroll a page": lambda: bar.triggerAction(bar.SliderAction.SliderPageStepAdd),
        "Drag the scroll bar": drag,
        "Drag, until every row has its findings": settle,
        "Next segment": lambda: parts.grid.step(1),
        "Confirm and go on": confirm,
        "Any segment": lambda: editor.enter(chance.choice(editor.project.segments).id),
    }.items():
        times = []
        for _ in range(60):
            wait(50)
            times.append(timed(action))
        print_times(name, times, "none" if action is settle else "under 50 ms")
    parts.window.close()
