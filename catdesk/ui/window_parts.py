"""What a feature is given to install itself with. Its panels get only what they need of it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from catdesk.editing.policy import Permission
from catdesk.editing.session import Session
from catdesk.project.project import Project
from catdesk.signals import Signal
from catdesk.ui.commands import Commands
from catdesk.ui.grid.legend import Legend
from catdesk.ui.grid.view import Grid
from catdesk.ui.panels import Panels
from catdesk.ui.stage import Stage

_SAY_MS = 8000


@dataclass(frozen=True)
class Tools:
    """What a feature is given that works on the start screen too."""

    window: QMainWindow
    commands: Commands
    project: Project | None
    open_file: Callable[[Path], None]


@dataclass(frozen=True)
class WindowParts:
    """The session and the shared widgets of an editor's window."""

    window: QMainWindow
    session: Session
    commands: Commands
    panels: Panels
    stage: Stage
    grid: Grid
    legend: Legend
    open_file: Callable[[Path], None]
    closing: Signal[()]
    """The window closes; the project is still open."""

    @property
    def tools(self) -> Tools:
        return Tools(self.window, self.commands, self.session.project, self.open_file)

    def allows(self, permission: Permission) -> bool:
        return self.session.policy.allows(permission)

    def say(self, text: str) -> None:
        """In the status line, for a few seconds."""
        self.window.statusBar().showMessage(text, _SAY_MS)


Feature = Callable[[WindowParts], None]
