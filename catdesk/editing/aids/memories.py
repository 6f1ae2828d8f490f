"""What a project knows: its confirmed segments and its memories, kept in step with the editor."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from catdesk.editing.aids.entries import confirmed_units, is_entry, segment_key, unit_for
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Permission, Policy
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.memory.confirmed import ConfirmedSegments
from catdesk.memory.entry import Confirmations
from catdesk.memory.memories import Memories
from catdesk.memory.recorder import Recorder
from catdesk.memory.store import Memory, now
from catdesk.project.attachments import MEMORIES, PENALTIES, Attachment
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal

_UNWRITTEN = "memory_unwritten"


class ProjectMemories(SessionPart):
    """The memories of a session. `known` and `for_learning` may be used from any thread."""

    known: Memories
    """What the translator may look up: nothing while the memory aid is off."""
    for_learning: Memories
    """The confirmed segments in scope, and the memory files unless the memory aid is off."""

    def __init__(self, editor: Editor) -> None:
        self.changed: Signal[()] = Signal()
        """Look-ups may now give other answers."""
        self.troubled: Signal[()] = Signal()
        """`faults` may have changed; on any thread."""
        self.attachments: list[Attachment[Memory]] = []
        self._editor = editor
        self._project = project = editor.project
        self._recorder = Recorder(self.troubled.emit)
        self._start_scope()
        self._use(self._offered())
        if project.writable:
            unwritten = filter(project.has_segment, project.setting(_UNWRITTEN, []))
            self._write(self._confirmations(map(project.segment, unwritten)))
            self._recorder.retry()
        project.saved_as.connect(self._follow_identity)
        # The memory is written after the project, so that a crash cannot leave it ahead.
        project.writer.tried.connect(self._recorder.retry)

    @property
    def writable(self) -> Attachment[Memory] | None:
        return next((each for each in self.attachments if each.writable), None)

    @property
    def faults(self) -> list[str]:
        """Why memories cannot be read or written."""
        return [self._recorder.fault] if self._recorder.fault else self.known.faults

    def attach(self, path: Path, *, writable: bool = False) -> None:
        """Attach a memory, or change how it is attached. No other stays writable beside it."""
        self._choose(MEMORIES.joined(self._project, self.attachments, path, writable=writable))

    def detach(self, path: Path) -> None:
        self._choose([each for each in self.attachments if each.path != path])

    def complete(self) -> Memories:
        """What may be looked up, for work whose result would be wrong without every memory."""
        self.known.require_no_faults()
        return self.known

    def refresh(self) -> None:
        """Call after changing a memory's entries. Also tries the missing memories again."""
        if any(each.fault for each in self.attachments):
            self._use(self._offered())
        else:
            self._recorder.retry()
            self.changed.emit()

    def write_confirmed(self) -> int:
        """Write every confirmed segment to the writable memory, and return their number."""
        if self.writable is None:
            raise CatdeskError("No memory is attached for writing. Attach one first.")
        confirmations = self._confirmations(filter(is_entry, self._editor.segments))
        self._write(confirmations)
        self._recorder.retry()
        return len(confirmations)

    def flush(self) -> None:
        """Wait until the writable memory is up to date, or has failed."""
        self._recorder.flush()

    def close(self) -> None:
        """The project keeps what could not be written."""
        self._project.writer.tried.disconnect(self._recorder.retry)
        self._recorder.close()
        if self._project.writable:
            self._keep_unwritten()

    def follow_policy(self, before: Policy) -> None:
        policy = self._editor.policy
        if policy.documents != before.documents:
            self._start_scope()
        same = (policy.memories, policy.permissions) == (before.memories, before.permissions)
        self._use(self.attachments if same else self._offered())

    def follow_rearrangement(self, changes: list[Change]) -> None:
        self._read_segments()
        self.follow_changes(changes)
        self.changed.emit()

    def follow_changes(self, changes: list[Change]) -> None:
        def entered(segment: Segment) -> object:
            return (segment.source, segment.target) if is_entry(segment) else None

        numbers = [each.after.id for each in changes if entered(each.before) != entered(each.after)]
        if numbers:
            segments = map(self._project.segment, filter(self._project.has_segment, numbers))
            confirmations = self._confirmations(filter(self._editor.in_scope, segments))
            self._confirmed.record(confirmations)
            self._write(confirmations)
            self.changed.emit()

    def _follow_identity(self) -> None:
        """A project saved under another name is another project, with entries of its own."""
        self._start_scope()
        self._publish()

    def _offered(self) -> list[Attachment[Memory]]:
        if self._editor.policy.allows(Permission.MEMORIES):
            return MEMORIES.read(self._project)
        attachments: list[Attachment[Memory]] = []
        for path in self._editor.policy.memories:
            attachments = MEMORIES.joined(self._project, attachments, path, writable=False)
        return attachments

    def _choose(self, attachments: list[Attachment[Memory]]) -> None:
        if not self._editor.policy.allows(Permission.MEMORIES):
            raise CatdeskError("The memories are set for this work, and cannot be changed.")
        MEMORIES.store(self._project, attachments)
        self._use(attachments)

    def _use(self, attachments: list[Attachment[Memory]]) -> None:
        self._recorder.flush()
        before = self.writable
        self.attachments = attachments
        after = self.writable
        if before and (after is None or after.uuid != before.uuid):
            self._recorder.forget()
        self._recorder.memory = after.file if after else None
        self._recorder.retry()
        self._publish()

    def _publish(self) -> None:
        allowed = self._editor.aids.memory
        attachments = self.attachments if allowed else []
        files = (each.file for each in attachments if each.file)
        missing = (each.fault for each in attachments if each.fault)
        less = self._project.setting(PENALTIES)
        self.for_learning = Memories(self._project.languages, files, self._confirmed, missing, less)
        self.for_learning.troubled.connect(self.troubled.emit)
        self.known = self.for_learning if allowed else Memories(self._project.languages)
        self.changed.emit()

    def _start_scope(self) -> None:
        self._confirmed = ConfirmedSegments()
        self._read_segments()

    def _read_segments(self) -> None:
        segments = list(self._editor.segments)
        self._confirmed.record_all(partial(confirmed_units, self._project, segments))

    def _confirmations(self, segments: Iterable[Segment]) -> Confirmations:
        project, time = self._project, now()
        return {
            segment_key(project, each.id): unit_for(project, each, time) if is_entry(each) else None
            for each in segments
        }

    def _write(self, confirmations: Confirmations) -> None:
        if self.writable and confirmations:
            self._recorder.record(confirmations)
            self._keep_unwritten()

    def _keep_unwritten(self) -> None:
        """Saved with the change itself, so that the next session finishes what a crash cut off."""
        numbers = [int(key.rpartition(":")[2]) for key in self._recorder.waiting]
        if numbers != self._project.setting(_UNWRITTEN, []):
            self._project.set_setting(_UNWRITTEN, numbers)
