"""Filling the targets from memory and by machine, for post-editing."""

from contextlib import suppress

from PySide6.QtWidgets import QSpinBox, QWidget

from catdesk.editing.aids.pretranslate import (
    DEFAULT_THRESHOLD,
    Batch,
    fill,
    fillable,
    from_machine,
    from_memory,
)
from catdesk.editing.model.status import ModelState
from catdesk.errors import Cancelled
from catdesk.progress import Progress
from catdesk.project.segments import Segment
from catdesk.ui.commands import Menu
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import answered, inform
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def install(parts: WindowParts) -> None:
    text = tr("P&retranslate…")
    parts.commands.add("pretranslate", Menu.SEGMENT, text, lambda: _ask(parts), "Ctrl+Shift+P")


class PretranslateDialog(Dialog):
    """The dialog that asks what to fill empty targets from."""

    def __init__(self, parent: QWidget, empty: int, no_model: str) -> None:
        """`no_model` says why machine translation cannot be had, if it cannot."""
        super().__init__(parent, tr("Pretranslate"), tr("Fill"))
        self.memory = check_box(self.tr("First, &memory matches of at least"), True)
        self.threshold = QSpinBox(minimum=50, maximum=100, suffix="%", value=DEFAULT_THRESHOLD)
        self.threshold.setAccessibleName(self.tr("Lowest match"))
        self.memory.toggled.connect(self.threshold.setEnabled)
        self.machine = check_box(self.tr("Then machine &translation"), not no_model)
        self.machine.setEnabled(not no_model)
        promise = self.tr("What you have written stays as it is, and nothing is confirmed.")
        self.lay_out(
            heading(self.tr("Empty targets to fill: {}").format(number(empty))),
            hbox(self.memory, self.threshold, None),
            self.machine,
            plain_label(f"{no_model} {promise}".strip(), quiet=True),
        )


def _ask(parts: WindowParts) -> None:
    session = parts.session
    if not (empty := fillable(parts.grid.selection.segments or session.editor.segments)):
        selected = tr("No selected target is empty.")
        inform(parts.window, selected if parts.grid.selection else tr("No target is empty."))
        return
    session.need_model()
    usable = session.model.state in (ModelState.LOADING, ModelState.READY)
    dialog = PretranslateDialog(parts.window, len(empty), "" if usable else session.model.message)
    if answered(dialog):
        threshold = dialog.threshold.value() if dialog.memory.isChecked() else None
        _fill(parts, empty, threshold, machine=dialog.machine.isChecked())


def _fill(
    parts: WindowParts, empty: list[Segment], threshold: int | None, *, machine: bool
) -> None:
    session, project = parts.session, parts.session.project
    memories, aids = session.memories.known, session.policy.aids
    batches: list[Batch] = []

    def work(progress: Progress) -> None:
        with suppress(Cancelled):
            if threshold is not None:
                batches.append(from_memory(project, memories, empty, threshold, progress))
            if machine:
                left = [s for s in empty if not any(s.id in batch.targets for batch in batches)]
                for batch in from_machine(project, session.predictor, left, progress, aids):
                    batches.append(batch)

    try:
        run_with_progress(parts.window, tr("Pretranslating…"), work)
    finally:  # What was finished before a fault or Cancel is kept.
        fill(project, batches)
    filled = sum(len(batch.targets) for batch in batches)
    parts.say(tr("Filled {} of {} empty targets.").format(number(filled), number(len(empty))))
