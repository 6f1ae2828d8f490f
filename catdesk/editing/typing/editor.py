"""The editor's state, with no widget in it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

from catdesk.editing.model.cues import cue_context
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.typing.completion import Completion
from catdesk.editing.typing.typography import Typesetter, is_prose
from catdesk.editing.typing.undo import Undo
from catdesk.predict.suggestion import Request, Suggestion
from catdesk.project.events import Cause, Kind
from catdesk.project.project import Project
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text

MAX_TARGET_LENGTH = 100_000
_EARLY_MS = 1000
"""A Tab that comes up to this long before its word takes it; an older one has been given up."""


class Editor:
    """The active segment of a session, with its cursor, suggestion and undo."""

    def __init__(self, project: Project, policy: Policy, attended: bool) -> None:
        self.project = project
        self.policy = policy
        self.undo_steps = Undo(project)
        self.requested: Signal[Request | None] = Signal()
        self.anticipated: Signal[str, str] = Signal()
        """This and `requested` carry what the typing model wants of the predictor."""
        self.completion = Completion(self.requested.emit, self, anticipate=self.anticipated.emit)
        self.entered: Signal[()] = Signal()
        """Another segment is active, or none."""
        self.changed: Signal[()] = Signal()
        """The active segment, its cursor or its suggestion has changed."""
        self.confirming: Signal[Segment, Segment] = Signal()
        """A segment has just been confirmed; with it, its state when entered or
        last confirmed. What listeners change is part of the same undo step."""
        self.accepting: Signal[()] = Signal()
        """Words are about to be taken, and a view must have put them on screen first."""
        self.aids_changed: Signal[()] = Signal()
        self.scope_changed: Signal[()] = Signal()
        self.rearranged: Signal[()] = Signal()
        """Segments have come or gone; the active one may be among them."""
        self.cursor = self.anchor = 0
        self.listed: frozenset[int] | None = None
        """While rows are filtered, the segments that confirming may go on to."""
        self._attended = attended
        self._typesetter = Typesetter()
        self._active: int | None = None
        self._as_entered: Segment | None = None
        self._editing = False
        self._attentive = True
        self._early_tabs: list[int] = []
        self._take_up_aids()
        if attended:
            project.log.record(Kind.OPEN)

    @property
    def aids(self) -> Aids:
        return self.policy.aids

    @property
    def segments(self) -> list[Segment]:
        """What the translator may see. Nothing else may be searched or learned from."""
        if self.policy.documents is None:
            return self.project.segments
        return list(filter(self.in_scope, self.project.segments))

    @property
    def active(self) -> Segment | None:
        if self._active is None or not self.project.has_segment(self._active):
            return None
        return self.project.segment(self._active)

    def in_scope(self, segment: Segment) -> bool:
        return self.policy.documents is None or segment.document in self.policy.documents

    def adopt(self, policy: Policy) -> None:
        """The first half of `Session.set_policy`; `follow_policy` is the second."""
        if policy.documents != self.policy.documents:
            self.enter(None)
            self.undo_steps.clear()
        self.completion.leave()
        self.policy = policy
        self._take_up_aids()

    def follow_policy(self, before: Policy) -> None:
        if self.policy.documents != before.documents:
            self.scope_changed.emit()
        self.aids_changed.emit()
        self.suggest_afresh()

    def note_circumstances(self, **values: Any) -> None:
        if self._attended:
            self.project.log.set_circumstances(**values)

    def enter(self, number: int | None, cursor: int | None = None) -> None:
        if number == self._active:
            return
        self.completion.leave()
        self.undo_steps.end_word()
        if self._active is not None and self._attended:
            self.project.log.record(Kind.LEAVE, self._active)
        self._active = number
        self._as_entered = segment = self.active
        if segment is not None:
            self.cursor = self.anchor = len(segment.target) if cursor is None else cursor
        if segment is not None and self._attended:
            self.project.log.record(Kind.ENTER, number, position=self.cursor, text=segment.target)
        self.entered.emit()
        self.suggest_afresh()

    def move_cursor(self, cursor: int, anchor: int | None = None) -> None:
        anchor = cursor if anchor is None else anchor
        if self._active is None or (cursor, anchor) == (self.cursor, self.anchor):
            return
        self.cursor, self.anchor = cursor, anchor
        self.undo_steps.end_word()
        selection: dict[str, Any] = {"anchor": anchor} if anchor != cursor else {}
        self.project.log.record(Kind.CURSOR, self._active, position=cursor, **selection)
        self._early_tabs.clear()
        self.completion.moved(cursor, selecting=anchor != cursor)
        self.changed.emit()

    def edit(self, edit: Edit, cause: Cause, **data: Any) -> bool:
        """Change the active target. False if it is locked, or would grow past the limit."""
        segment = self.active
        if segment is None or not segment.editable:
            return False
        target = edit.applied(segment.target)
        if len(target) > max(MAX_TARGET_LENGTH, 2 * len(segment.source), len(segment.target)):
            return False
        self.cursor = self.anchor = edit.end
        if cause is not Cause.ACCEPTED:
            self._early_tabs.clear()
        if cause is Cause.TYPED:
            with self.undo_steps.keystroke(starts_word=edit.inserted.coded[:1].isspace()):
                self._change(edit, cause, **data)
        else:
            self._change(edit, cause, **data)
        self.completion.edited(edit, cause)
        self.cursor = self.anchor = self.completion.cursor if cause is Cause.ACCEPTED else edit.end
        self.changed.emit()
        return True

    def type(self, edit: Edit) -> bool:
        """An edit by a key, with the target language's typography if that is on."""
        if (segment := self.active) and self.aids.typography:
            edit = self._typesetter.adapted(edit, segment, self.project.languages.target)
        return self.edit(edit, Cause.TYPED)

    def insert(self, text: Text, cause: Cause, **data: Any) -> bool:
        """Put text in place of the selection, or at the cursor."""
        start, end = sorted((self.cursor, self.anchor))
        segment = self.active
        return segment is not None and self.edit(
            Edit(start, segment.target[start:end], text), cause, **data
        )

    def replace_target(self, text: Text, cause: Cause, **data: Any) -> bool:
        segment = self.active
        return segment is not None and self.edit(Edit(0, segment.target, text), cause, **data)

    def accept_word(self) -> None:
        """Take the next word. If that is still on its way, take it once it is on show."""
        if self.completion.awaited:
            self._early_tabs.append(self.now_ms())
        self._accept(1)

    def accept_likely(self) -> None:
        self._accept(self.completion.likely_run)

    def accept_all(self) -> None:
        """Take what is on show, and show the rest of the sentence."""
        shown = len(self.completion.shown)
        self.completion.show_all()
        self._accept(shown)

    def steer(self, action: Callable[[Completion], None]) -> None:
        """Do something to the suggestion that leaves the text alone, such as Completion.redraft."""
        self._early_tabs.clear()
        action(self.completion)
        self.changed.emit()

    def offer(self, suggestion: Suggestion) -> None:
        self.completion.offer(suggestion)
        self.changed.emit()
        self._early_tabs = [ms for ms in self._early_tabs if self.now_ms() - ms <= _EARLY_MS]
        while self._early_tabs and not self.completion.awaited:
            self._early_tabs.pop()
            self._accept(1)

    def attend(self, attentive: bool) -> None:
        """Suggestions rest while the field has no focus, or an input method is composing."""
        if attentive != self._attentive:
            self._attentive = attentive
            self.suggest_afresh()

    def request_for(self, segment: Segment) -> Request:
        """All that the predictor is told of a segment, before anything is typed."""
        return Request(
            segment.source.spaced,
            "",
            tagged=segment.source,
            context=cue_context(self.project.segments, self.project.row_of(segment.id)),
            typeset=self.aids.typography and is_prose(segment),
        )

    def suggest_afresh(self) -> None:
        segment = self.active
        self._early_tabs.clear()
        self.completion.leave()
        if segment and segment.editable and self.aids.suggestions and self._attentive:
            self.completion.enter(self.request_for(segment), segment.target, self.cursor)
            if self.cursor != self.anchor or segment.confirmed:
                self.completion.dismiss()
        self.changed.emit()

    def confirm(self) -> bool:
        """Confirm, and go to the next unconfirmed segment. False if the target is empty."""
        segment = self.active
        if segment is None or (segment.editable and not segment.target.coded.strip()):
            return False
        if segment.editable and not segment.confirmed:
            self.completion.dismiss()
            with self.project.together():
                self.project.set_confirmed(segment.id, True)
                self.confirming.emit(self.project.segment(segment.id), self._as_entered or segment)
            self._as_entered = self.active
        following = self.next_unconfirmed()
        self.enter(following.id if following else segment.id)
        return True

    def next_unconfirmed(self) -> Segment | None:
        """The next other segment that needs work, going round to the start."""
        segments = self.project.segments
        row = -1 if self._active is None else self.project.row_of(self._active)
        for index in chain(range(row + 1, len(segments)), range(max(row, 0))):
            segment = segments[index]
            listed = self.listed is None or segment.id in self.listed
            if self.in_scope(segment) and listed and segment.editable and not segment.confirmed:
                return segment
        return None

    def mark(self, **marks: Any) -> None:
        """Set the active segment's `locked`, `translatable` or `note`."""
        if segment := self.active:
            self.project.change(replace(segment, **marks), Cause.TYPED)

    def undo(self) -> None:
        self._go_to(self.undo_steps.undo())

    def redo(self) -> None:
        self._go_to(self.undo_steps.redo())

    def close(self) -> None:
        self.enter(None)
        if self._attended:
            self.project.log.record(Kind.CLOSE)

    def now_ms(self) -> int:
        return self.project.clock.now_ms()

    def record(self, kind: Kind, position: int, text: Text, data: dict[str, Any]) -> None:
        if self._attended:
            self.project.log.record(kind, self._active, position=position, text=text, **data)

    def _take_up_aids(self) -> None:
        self.completion.display = self.aids.display
        if self._attended:
            from importlib.metadata import version

            settings = asdict(self.aids)
            del settings["model"]  # It may be a folder's path; the loaded model's name is logged.
            self.note_circumstances(version=version("catdesk"), **settings)

    def _change(self, edit: Edit, cause: Cause, **data: Any) -> None:
        segment = self.active
        assert segment is not None
        target = edit.applied(segment.target)
        after = segment if target == segment.target else segment.with_target(target)
        self._editing = True
        try:
            self.project.change(after, cause, edit, **data)
        finally:
            self._editing = False

    def _accept(self, words: int) -> None:
        if edit := self.completion.accepting(words):
            self.accepting.emit()
        if edit and self.edit(edit, Cause.ACCEPTED):
            self._tag(self.completion.space_first(edit))
            self._tag(self.completion.tags_for(0))
        self.changed.emit()

    def _tag(self, edits: list[Edit]) -> None:
        for edit in edits:
            self.completion.tagged(edit)
            self.cursor = self.anchor = self.completion.cursor
            with self.undo_steps.joined():
                self._change(edit, Cause.TAG, suggested=True)

    def _go_to(self, changes: list[Change]) -> None:
        if changes and all(change.after.id != self._active for change in changes):
            self.enter(changes[0].after.id)

    def follow_changes(self, changes: list[Change]) -> None:
        """Keep the cursor and suggestion in step when something else changes the active segment."""
        mine = [change for change in changes if change.after.id == self._active]
        if mine and not self._editing:
            before, after = mine[0].before.target, mine[-1].after.target
            if before != after:
                self.cursor = self.anchor = Edit.between(before, after).end
            self.suggest_afresh()

    def follow_rearrangement(self) -> None:
        self.rearranged.emit()
        was = self._as_entered
        if was is not None and not self.project.has_segment(was.id):
            self.completion.leave()
            near = [s for s in self.segments if s.paragraph.id == was.paragraph.id]
            heirs = [s for s in near if s.end > was.start] or self.segments
            self.project.log.record(Kind.LEAVE, was.id)
            self._active = self._as_entered = None
            if heirs:
                self.enter(heirs[0].id)
            else:
                self.entered.emit()
