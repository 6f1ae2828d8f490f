"""The editor's window. It only wires a session, the grid and the features together."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow

from catdesk.editing.model.status import ModelState
from catdesk.editing.session import Session
from catdesk.project.events import Kind
from catdesk.signals import Signal
from catdesk.ui.commands import Commands, Menu
from catdesk.ui.digit_keys import DigitKeys
from catdesk.ui.editor.saving import secure
from catdesk.ui.grid.legend import Legend
from catdesk.ui.grid.view import Grid
from catdesk.ui.panels import Panels
from catdesk.ui.stage import Stage
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.window_parts import Feature, WindowParts
from catdesk.ui.work import on_ui_thread

_FIRST_SIZE = QSize(1400, 860)
_ACTIVE_SEGMENT = "active_segment"
_FRAME = QSize(8, 36)


class EditorWindow(QMainWindow):
    """The window of a session. Closing it closes the session and its project."""

    def __init__(
        self,
        session: Session,
        features: Sequence[Feature],
        title: str | None = None,
        open_file: Callable[[Path], None] = lambda path: None,
    ) -> None:
        super().__init__()
        self._started = self._closed = False
        self._loaded = ""
        project = session.project
        self.setWindowTitle(title or f"{project.path.stem} · {project.languages} – catdesk")
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))
        commands = Commands(self)
        DigitKeys(self)
        grid, legend = Grid(session.editor, commands.claims), Legend()
        stage = Stage(grid, legend)
        self.setCentralWidget(stage)
        panels = Panels(self, commands.menus[Menu.VIEW])
        self.parts = parts = WindowParts(
            self, session, commands, panels, stage, grid, legend, open_file, Signal()
        )
        session.posted.connect(on_ui_thread(self, session.deliver))
        session.model_changed.connect(self._spare_the_collector)
        stage.covered.connect(commands.set_resting)
        stage.covered.connect(panels.set_resting)
        for feature in features:
            feature(parts)
        commands.set_resting(stage.page is not None)
        panels.restore_layout()
        if session.editor.active is None and stage.page is None and grid.listing:
            self._resume()
        (stage.page or grid).setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._started:
            self._started = True
            QTimer.singleShot(0, self, self._start)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self._closed:
            kind = Kind.FOCUS if self.isActiveWindow() else Kind.BLUR
            self.parts.session.project.log.record(kind)
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        session = self.parts.session
        if not secure(self, session.project):
            event.ignore()
            return
        self._closed = True
        self.parts.panels.save_layout()
        try:
            self.parts.closing.emit()
            session.close()
        finally:
            with reporting(self):
                session.project.close(save=session.project.writer.fault is None)
            gc.unfreeze()

    def _resume(self) -> None:
        """Where the translator left off, or else where work is needed."""
        editor, listing = self.parts.session.editor, self.parts.grid.listing
        last = editor.project.setting(_ACTIVE_SEGMENT, 0)
        known = listing.row_of(last) is not None
        editor.enter(last if known else (editor.next_unconfirmed() or listing[0]).id)
        editor.entered.connect(self._keep_place)

    def _keep_place(self) -> None:
        if segment := self.parts.session.editor.active:
            self.parts.session.project.set_setting(_ACTIVE_SEGMENT, segment.id)

    def _start(self) -> None:
        if not self._closed:
            self.parts.session.start()

    def _spare_the_collector(self) -> None:
        """A full collection over torch's and a large project's objects would stall a keystroke."""
        model = self.parts.session.model
        if model.state is ModelState.READY and model.revision != self._loaded:
            self._loaded = model.revision
            gc.freeze()
