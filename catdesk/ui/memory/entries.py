"""Saying where an entry came from, and correcting or deleting it."""

from functools import partial

from PySide6.QtCore import QDateTime, Qt
from PySide6.QtWidgets import QMenu, QWidget

from catdesk.editing.aids.entries import segment_of
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.search.filtering import row_number
from catdesk.editing.typing.editor import Editor
from catdesk.memory.entry import Entry
from catdesk.memory.store import Memory
from catdesk.ui.widgets.messages import answered, ask, reporting
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress

_QUOTED_CHARACTERS = 300


class EntryActions:
    """What panels say of a memory's entry, and offer to do with it."""

    def __init__(
        self, window: QWidget, editor: Editor, memories: ProjectMemories, *, may_change: bool
    ) -> None:
        self._window, self._editor, self._memories = window, editor, memories
        self._may_change = may_change

    def origin(self, entry: Entry) -> str:
        if isinstance(entry.memory, Memory):
            return entry.memory.name
        segment = segment_of(self._editor.project, entry)
        if segment is None:
            return tr("This project")
        return tr("Segment {}").format(row_number(self._editor, segment))

    def byline(self, entry: Entry) -> str:
        """Who wrote it, and on which day."""
        changed = QDateTime.fromString(entry.unit.changed, Qt.DateFormat.ISODate).toLocalTime()
        return " · ".join(filter(None, (entry.unit.author, changed.toString("yyyy-MM-dd"))))

    def details(self, entry: Entry) -> str:
        line = " · ".join(filter(None, (self.origin(entry), entry.unit.origin, self.byline(entry))))
        return "\n".join(filter(None, (line, entry.unit.note)))

    def add_to(self, menu: QMenu, entry: Entry) -> None:
        """A project's own entry is corrected where it stands."""
        if not isinstance(entry.memory, Memory):
            menu.addAction(tr("&Go to the segment"), partial(self._go_to, entry))
        elif self._may_change:
            menu.addAction(tr("&Correct the entry…"), partial(self._correct, entry.memory, entry))
            menu.addAction(tr("&Delete the entry…"), partial(self._delete, entry.memory, entry))

    def _go_to(self, entry: Entry) -> None:
        if (segment := segment_of(self._editor.project, entry)) is not None:
            self._editor.enter(segment)

    def _correct(self, memory: Memory, entry: Entry) -> None:
        from catdesk.ui.memory.correcting import CorrectionDialog

        if answered(CorrectionDialog(self._window, memory, entry, self.details(entry))):
            self._memories.refresh()

    def _delete(self, memory: Memory, entry: Entry) -> None:
        texts = (text.plain[:_QUOTED_CHARACTERS] for text in (entry.unit.source, entry.unit.target))
        question = tr("Delete this entry from {}? This cannot be undone.").format(memory.name)
        if ask(self._window, "\n\n".join((question, *texts)), tr("Delete"), final=True):
            with reporting(self._window):
                run_with_progress(self._window, tr("Deleting…"), lambda _: memory.delete(entry))
            self._memories.refresh()
