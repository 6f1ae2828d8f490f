"""What the window's benchmarks share."""

import statistics
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.formats.lines import read_lines
from catdesk.formats.units import Unit
from catdesk.project.documents import Incoming, create_project
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from catdesk.ui.application import prepare
from catdesk.ui.features import FEATURES
from catdesk.ui.window import EditorWindow
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import show_window
from tests.models import EN_DE, small_model
from tests.shared import DATA

SEGMENTS = 50_000


def news(step: int = 1) -> list[tuple[str, str]]:
    sides = (read_lines(DATA / f"wmt/newstest2017.en-de.{side}") for side in ("en", "de"))
    return list(zip(*sides, strict=True))[::step]


def project_of(folder: Path, sources: Sequence[str]) -> Path:
    """One segment for each source, in paragraphs of three."""
    path, units = folder / "benchmark.catdesk", []
    for number, source in enumerate(sources):
        unit = Unit(f"{number // 3}/{number % 3}", Text.of(source))
        units.append((unit, [(0, len(unit.source))]))
    create_project(path, [Incoming("news.txt", b"", None, units, 0)], EN_DE)
    return path


def large_project(folder: Path, first: Sequence[str] = ()) -> Path:
    """50,000 segments, of which the first half is confirmed. `first` are the next ones."""
    pairs, half = list(islice(cycle(news()), SEGMENTS)), SEGMENTS // 2
    sources = [f"{row}. {source}" for row, (source, _) in enumerate(pairs)]
    sources[half : half + len(first)] = first
    path = project_of(folder, sources)
    with Project(path) as project, project.together():
        for segment, (_, target) in zip(project.segments[:half], pairs, strict=False):
            project.set_target(segment.id, Text.of(target), Cause.TYPED)
            project.set_confirmed(segment.id, True)
    return path


def application() -> QApplication:
    made = QApplication(["catdesk"])
    prepare(made)
    return made


def open_editor(path: Path, *, aided: bool) -> WindowParts:
    """With every feature and default; when aided, once t5-small is ready."""
    aids = Aids(model=small_model()) if aided else Aids(suggestions=False)
    window = EditorWindow(Session(Project(path), Policy(aids)), FEATURES)
    show_window(window)
    if aided:
        wait_until(lambda: window.parts.session.model.state is ModelState.READY)
    return window.parts


def wait(milliseconds: int) -> None:
    """In Qt's own loop. QTest.qWait would keep the interpreter from the predictor."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(done: Callable[[], object]) -> None:
    while not done():
        wait(20)


def print_times(name: str, milliseconds: Sequence[float], target: str) -> None:
    p95 = statistics.quantiles(milliseconds, n=20)[-1]
    print(
        f"{name}: median {statistics.median(milliseconds):.1f} ms, 95th percentile {p95:.1f} ms, "
        f"longest {max(milliseconds):.1f} ms, of {len(milliseconds)} (target: {target})"
    )
