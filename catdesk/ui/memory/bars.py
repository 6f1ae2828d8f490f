"""The strips that offer to correct repetitions, and that report a memory's fault."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.aids.repetitions import RepetitionOffer, Repetitions
from catdesk.editing.search.filtering import row_number
from catdesk.editing.typing.editor import Editor
from catdesk.project.segments import Change
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.wording import number
from catdesk.ui.work import on_ui_thread


class RepetitionsBar(Bar):
    """The offer to correct repetitions, until it is answered or its segment changes."""

    offering = Signal(bool)
    answered = Signal()
    said = Signal(str)

    def __init__(self, editor: Editor, repetitions: Repetitions) -> None:
        super().__init__()
        self._editor, self._repetitions = editor, repetitions
        self._offer: RepetitionOffer | None = None
        self._correct = self.add_button("", self.take)
        self.add_button(self.tr("Leave as is"), self._decline)
        self.hide()
        repetitions.offered.connect(self._set_offer)
        editor.project.changed.connect(self._follow_changes)
        for signal in (editor.scope_changed, editor.aids_changed, editor.project.rearranged):
            signal.connect(lambda: self._set_offer(None))

    def show_key(self, key: str) -> None:
        self._correct.setText(self.tr("Correct too") + (f" ({key})" if key else ""))

    def take(self) -> None:
        offer = self._offer
        self._decline()
        if offer:
            corrected = self._repetitions.correct(offer)
            self.said.emit(self.tr("Repetitions corrected: {}.").format(number(corrected)))

    def _decline(self) -> None:
        self._set_offer(None)
        self.answered.emit()

    def _set_offer(self, offer: RepetitionOffer | None) -> None:
        self._offer = offer
        if offer:
            one = self.tr("A repetition of segment {0} still has its old translation.")
            many = self.tr("{1} repetitions of segment {0} still have its old translation.")
            text = one if len(offer.twins) == 1 else many
            row = row_number(self._editor, offer.segment.id)
            self.label.setText(text.format(row, number(len(offer.twins))))
        self.setVisible(offer is not None)
        self.offering.emit(offer is not None)

    def _follow_changes(self, _changes: list[Change]) -> None:
        if self._offer and not self._repetitions.stands(self._offer):
            self._set_offer(None)


class FaultBar(Bar):
    """The bar that says why a memory cannot be read or written."""

    def __init__(self, memories: ProjectMemories, show_memories: Callable[[], None]) -> None:
        super().__init__(background=Ink.MARKED)
        self._memories = memories
        self.add_button(self.tr("Try again"), memories.refresh)
        self.add_button(self.tr("Memories…"), show_memories)
        self.hide()
        refresh = on_ui_thread(self, self._refresh)
        memories.changed.connect(refresh)
        memories.troubled.connect(refresh)
        refresh()

    def _refresh(self) -> None:
        faults = self._memories.faults
        self.label.setText("\n".join(faults))
        self.setVisible(bool(faults))
