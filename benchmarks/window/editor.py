"""What the window's benchmarks share."""

import statistics
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.formats.lines import read_lines
from catdesk.project.documents import Incoming, create_project
from catdesk.project.project import Project
from catdesk.ui.application import prepare
from catdesk.ui.features import FEATURES
from catdesk.ui.window import EditorWindow
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import show_window
from tests.models import EN_DE, small_model
from tests.shared import DATA


def news(step: int = 1) -> list[tuple[str, str]]:
    sides = (read_lines(DATA / f"wmt/newstest2017.en-de.{side}") for side in ("en", "de"))
    return list(zip(*sides, strict=True))[::step]


def project_of(folder: Path, sources: Sequence[str]) -> Path:
    """One segment for each source, which a PO file gives."""
    entries = (
        f'msgctxt "{number}"\nmsgid "{quoted}"\nmsgstr ""\n'
        for number, source in enumerate(sources)
        for quoted in [source.replace("\\", "\\\\").replace('"', '\\"')]
    )
    path = folder / "benchmark.catdesk"
    data = "\n".join(entries).encode("utf-8-sig")
    create_project(path, [Incoming.from_bytes("news.po", data, EN_DE)], EN_DE)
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
