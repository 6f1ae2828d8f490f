"""Timing the pre-editing that is done in the editor of an ordinary project."""

from catdesk.editing.typing.editor import Editor
from catdesk.project.phases import Phase, record_phase
from catdesk.project.segments import Change, Segment
from catdesk.study.measures.timeline import LONG_GAP_MS


class PreEditingTimer:
    """Times a visit as pre-editing if it splits, merges or excludes its unchanged segment."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._visited: Segment | None = None
        self._since_ms = 0
        editor.entered.connect(self._follow_entry)
        editor.project.changed.connect(self._follow_changes)
        self._follow_entry()

    def _follow_entry(self) -> None:
        left, active = self._visited, self._editor.active
        regrouped = left and active and left.paragraph.id == active.paragraph.id
        if left and regrouped and not self._editor.project.has_segment(left.id):
            self._record(left)
        self._visited, self._since_ms = active, self._editor.now_ms()

    def _follow_changes(self, changes: list[Change]) -> None:
        for change in changes:
            if self._visited and change.after.id == self._visited.id:
                if change.after.translatable != change.before.translatable:
                    self._record(change.after)
                elif change.after.target != change.before.target:
                    self._visited = None

    def _record(self, segment: Segment) -> None:
        now = self._editor.now_ms()
        if now - self._since_ms <= LONG_GAP_MS:
            record_phase(self._editor.project, Phase.PRE_EDITING, segment.document, self._since_ms)
        self._since_ms = now
