"""Segments with the same source, called twins: filling them on confirm, and correcting them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from catdesk.editing.part import SessionPart
from catdesk.editing.typing.editor import Editor
from catdesk.memory.adjusting import adjusted
from catdesk.memory.similarity import exact_form
from catdesk.project.events import Cause
from catdesk.project.provenance import Origin
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal
from catdesk.text.tagged import Text

# A draft that came with the file, or from a reviewer, is somebody's work too.
_FILLED_IN = (Origin.MACHINE, Origin.MEMORY, Origin.REPETITION, Origin.SOURCE)


@dataclass(frozen=True, slots=True)
class RepetitionOffer:
    """Twins that still have the translation that `segment` had before it was corrected."""

    segment: Segment
    twins: tuple[Segment, ...]


def twins_of(segment: Segment, segments: Sequence[Segment]) -> list[Segment]:
    """The other segments with the same source, whatever their tags stand for."""
    form = exact_form(segment.source)
    # Comparing the word counts first saves nearly all of the time.
    alike = (other for other in segments if other.words == segment.words)
    return [other for other in alike if other.id != segment.id and exact_form(other.source) == form]


class Repetitions(SessionPart):
    """Fills the twins of a segment that is confirmed, and offers to correct the others."""

    def __init__(self, editor: Editor) -> None:
        self.filled: Signal[int] = Signal()
        """Confirming has filled this many twins."""
        self.offered: Signal[RepetitionOffer] = Signal()
        self._editor = editor
        self._once_confirmed: dict[int, Text] = {}

    def stands(self, offer: RepetitionOffer) -> bool:
        return self._editor.aids.repetitions and self._is_unchanged(offer.segment)

    def correct(self, offer: RepetitionOffer) -> int:
        """Take an offer, in one undoable step. Segments that have changed since are left alone."""
        project = self._editor.project
        if not self.stands(offer):
            return 0
        twins = [twin for twin in offer.twins if self._is_unchanged(twin)]
        with project.together():
            for twin in twins:
                target = self._fitted(offer.segment, offer.segment.target, twin)
                after = twin.with_target(target)
                project.change(replace(after, status=twin.status), Cause.REPETITION)
        return len(twins)

    def follow_confirming(
        self, segment: Segment, as_entered: Segment, among: Sequence[Segment] = ()
    ) -> None:
        """`among` narrows the search for twins, for whoever has already sorted the segments."""
        earlier = (as_entered.target, self._once_confirmed.pop(segment.id, as_entered.target))
        if not self._editor.aids.repetitions:
            return
        filled, outdated = 0, []
        for twin in twins_of(segment, among or self._editor.segments):
            target = self._fitted(segment, segment.target, twin)
            if not twin.editable or twin.target == target:
                continue
            if _may_be_filled(twin):
                self._editor.project.set_target(twin.id, target, Cause.REPETITION)
                filled += 1
            elif any(twin.target == self._fitted(segment, old, twin) for old in earlier):
                outdated.append(twin)
        if filled:
            self.filled.emit(filled)
        if outdated:
            self.offered.emit(RepetitionOffer(segment, tuple(outdated)))

    def follow_changes(self, changes: list[Change]) -> None:
        for change in changes:
            if change.before.confirmed and not change.after.confirmed:
                self._once_confirmed[change.before.id] = change.before.target

    def _fitted(self, segment: Segment, target: Text, twin: Segment) -> Text:
        return adjusted(segment.source, target, twin.source, self._editor.project.languages)

    def _is_unchanged(self, segment: Segment) -> bool:
        project = self._editor.project
        return project.has_segment(segment.id) and project.segment(segment.id) == segment


def _may_be_filled(twin: Segment) -> bool:
    return not twin.confirmed and (
        not twin.target or (twin.origin in _FILLED_IN and not twin.edited)
    )
