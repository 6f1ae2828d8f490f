"""What a project knows: its confirmed segments and its memories, kept in step with the editor."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from catdesk.editing.aids.attachments import (
    Attachment,
    read_attachments,
    store_attachments,
    with_memory,
)
from catdesk.editing.aids.entries import confirmed_units, is_entry, segment_key, unit_for
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.memory.confirmed import ConfirmedSegments
from catdesk.memory.entry import Confirmations
from catdesk.memory.memories import Memories
from catdesk.memory.recorder import Recorder
from catdesk.memory.store import now
from catdesk.project.project import Project
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal

_UNWRITTEN = "memory_unwritten"


def open_memories(project: Project) -> Memories:
    """The confirmed segments and attached memories as they are now, for work without an editor."""
    memories = _together(project, read_attachments(project), ConfirmedSegments())
    memories.require_no_faults()
    memories.confirmed.record_all(partial(confirmed_units, project, list(project.segments)))
    return memories


def _together(
    project: Project, attachments: Sequence[Attachment], confirmed: ConfirmedSegments
) -> Memories:
    files = (each.memory for each in attachments if each.memory)
    missing = (each.fault for each in attachments if each.fault)
    return Memories(project.languages, files, confirmed, missing)


class ProjectMemories:
    """Belongs to the project's thread. `known` and `for_learning` may be used from any."""

    known: Memories
    """What the translator may look up: nothing while the memory aid is off."""
    for_learning: Memories
    """The confirmed segments in scope, and the memory files unless the memory aid is off."""

    def __init__(self, editor: Editor) -> None:
        self.changed: Signal[()] = Signal()
        """Look-ups may now give other answers."""
        self.troubled: Signal[()] = Signal()
        """`faults` may have changed; on any thread."""
        self.attachments: list[Attachment] = []
        self.fixed = False
        """Whether a trial has set the memories."""
        self._editor = editor
        self._project = project = editor.project
        self._recorder = Recorder(self.troubled.emit)
        self._start_scope()
        self._use(read_attachments(project))
        unwritten = filter(project.has_segment, project.setting(_UNWRITTEN, []))
        self._write(self._confirmations(map(project.segment, unwritten)))
        project.changed.connect(self._follow_changes)
        project.rearranged.connect(self._follow_rearrangement)
        editor.scope_changed.connect(self._follow_scope)
        editor.aids_changed.connect(self._publish)

    @property
    def writable(self) -> Attachment | None:
        return next((each for each in self.attachments if each.writable), None)

    @property
    def faults(self) -> list[str]:
        """Why memories cannot be read or written."""
        return [self._recorder.fault] if self._recorder.fault else self.known.faults

    def attach(self, path: Path, *, writable: bool = False) -> None:
        """Attach a memory, or change how it is attached. No other stays writable beside it."""
        self._choose(with_memory(self._project, self.attachments, path, writable=writable))

    def detach(self, path: Path) -> None:
        self._choose([each for each in self.attachments if each.path != path])

    def fix(self, paths: Sequence[Path]) -> None:
        """For the rest of the session, use only these memories, and write to none."""
        attachments: list[Attachment] = []
        for path in paths:
            attachments = with_memory(self._project, attachments, path, writable=False)
        self.fixed = True
        self._use(attachments)

    def refresh(self) -> None:
        """Call after changing a memory's entries. Also tries the missing memories again."""
        if not self.fixed and any(each.fault for each in self.attachments):
            self._use(read_attachments(self._project))
        else:
            self._recorder.retry()
            self.changed.emit()

    def write_confirmed(self) -> int:
        """Write every confirmed segment to the writable memory, and return their number."""
        if self.writable is None:
            raise CatdeskError("No memory is attached for writing. Attach one first.")
        confirmations = self._confirmations(filter(is_entry, self._editor.segments))
        self._write(confirmations)
        return len(confirmations)

    def flush(self) -> None:
        """Wait until the writable memory is up to date, or has failed."""
        self._recorder.flush()

    def close(self) -> None:
        """Call before closing the project, which keeps what could not be written."""
        self._project.changed.disconnect(self._follow_changes)
        self._project.rearranged.disconnect(self._follow_rearrangement)
        self._editor.scope_changed.disconnect(self._follow_scope)
        self._editor.aids_changed.disconnect(self._publish)
        self._recorder.close()
        self._keep_unwritten()

    def _choose(self, attachments: list[Attachment]) -> None:
        if self.fixed:
            raise CatdeskError("The trial sets the memories, so they cannot be changed.")
        store_attachments(self._project, attachments)
        self._use(attachments)

    def _use(self, attachments: list[Attachment]) -> None:
        self._recorder.flush()
        before = self.writable
        self.attachments = attachments
        after = self.writable
        if before and (after is None or after.uuid != before.uuid):
            self._recorder.forget()
        self._recorder.memory = after.memory if after else None
        self._recorder.retry()
        self._publish()

    def _publish(self) -> None:
        allowed = self._editor.aids.memory
        attachments = self.attachments if allowed else []
        self.for_learning = _together(self._project, attachments, self._confirmed)
        self.for_learning.troubled.connect(self.troubled.emit)
        self.known = self.for_learning if allowed else Memories(self._project.languages)
        self.changed.emit()

    def _start_scope(self) -> None:
        self._confirmed = ConfirmedSegments()
        self._read_segments()

    def _read_segments(self) -> None:
        segments = list(self._editor.segments)
        self._confirmed.record_all(partial(confirmed_units, self._project, segments))

    def _follow_scope(self) -> None:
        self._start_scope()
        self._publish()

    def _follow_rearrangement(self) -> None:
        self._read_segments()
        self.changed.emit()

    def _follow_changes(self, changes: list[Change]) -> None:
        def entered(segment: Segment) -> object:
            return segment.target if is_entry(segment) else None

        numbers = [each.after.id for each in changes if entered(each.before) != entered(each.after)]
        if numbers:
            segments = map(self._project.segment, filter(self._project.has_segment, numbers))
            confirmations = self._confirmations(filter(self._editor.in_scope, segments))
            self._confirmed.record(confirmations)
            self._write(confirmations)
            self.changed.emit()

    def _confirmations(self, segments: Iterable[Segment]) -> Confirmations:
        project, time = self._project, now()
        return {
            segment_key(project, each.id): unit_for(project, each, time) if is_entry(each) else None
            for each in segments
        }

    def _write(self, confirmations: Confirmations) -> None:
        if self.writable and confirmations:
            self._recorder.record(confirmations)
            if self.writable.fault or self._recorder.fault:
                self._keep_unwritten()

    def _keep_unwritten(self) -> None:
        numbers = [int(key.rpartition(":")[2]) for key in self._recorder.waiting]
        if numbers != self._project.setting(_UNWRITTEN, []):
            self._project.set_setting(_UNWRITTEN, numbers)
