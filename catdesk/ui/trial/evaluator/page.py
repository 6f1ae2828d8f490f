"""What the evaluator's pages share. Nothing has to be saved: every change goes to the file."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from catdesk.study.trial.design import Design
from catdesk.study.trial.file import Trial
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import Part, vbox
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.widgets.tree import ItemList

_SAVE_AFTER_MS = 800


class TrialPage(QWidget):
    """A page of the evaluator's window."""

    changed = Signal()

    def __init__(self, trial: Trial, title: str, about: str) -> None:
        super().__init__()
        self.trial = trial
        self.title = title
        self._buttons: list[tuple[QPushButton, ItemList | None, bool]] = []
        self.column = vbox(heading(title, 1.4), plain_label(about, quiet=True), spacing=9)
        self.column.setContentsMargins(22, 16, 22, 14)
        self.setLayout(self.column)

    def lay_out(self, *parts: Part) -> None:
        """Below the title."""
        self.column.addLayout(vbox(*parts, spacing=9), 1)

    def refresh(self) -> None:
        """Show the trial as it is."""
        self._enable_buttons()

    def action(
        self,
        text: str,
        run: Callable[[], object],
        on: ItemList | None = None,
        *,
        design: bool = True,
    ) -> QPushButton:
        """With `on` it needs a selected row; with `design`, a design that is not frozen."""

        def act() -> None:
            try:
                run()
            finally:
                self.changed.emit()

        made = button(text, act)
        self._buttons.append((made, on, design))
        if on is not None:
            on.itemSelectionChanged.connect(self._enable_buttons)
        return made

    def redesign(self, change: Callable[[Design], Design]) -> None:
        with self.trial.designing():
            self.trial.design = change(self.trial.design)

    def save(self, **fields: Any) -> None:
        """For a field's signal: errors are shown, and the field is put back."""
        if replace(self.trial.design, **fields) != self.trial.design:
            with reporting(self):
                self.redesign(lambda design: replace(design, **fields))
            self.changed.emit()

    def _enable_buttons(self) -> None:
        for made, listing, design in self._buttons:
            chosen = listing is None or bool(listing.chosen)
            made.setEnabled(chosen and not (design and self.trial.frozen))


class SavedText(QPlainTextEdit):
    """A text field that saves itself soon after the last key, and when it is left."""

    def __init__(self, name: str, save: Callable[[str], object]) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self._save = save
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._timer.timeout.connect(self.flush)
        self.textChanged.connect(self._timer.start)

    def show_text(self, text: str, *, frozen: bool) -> None:
        """What is being typed stays."""
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)
        self.setReadOnly(frozen)

    def flush(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self._save(self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
