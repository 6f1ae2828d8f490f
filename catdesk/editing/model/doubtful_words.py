"""The doubtful words of the machine translation in the active segment, while it is post-edited."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rapidfuzz.distance import LCSseq

from catdesk.editing.model.status import ModelState
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Policy
from catdesk.errors import CatdeskError
from catdesk.predict.jobs import Job
from catdesk.project.history import was_confirmed
from catdesk.project.project import Project
from catdesk.project.provenance import Origin
from catdesk.project.segments import Change, Segment
from catdesk.signals import Signal
from catdesk.text.tagged import Text
from catdesk.text.words import word_spans

if TYPE_CHECKING:
    from catdesk.editing.session import Session
    from catdesk.predict.engine import Engine


@dataclass(frozen=True, slots=True)
class ScoredDraft:
    """The words of a raw machine translation."""

    words: tuple[str, ...] = ()
    doubtful: frozenset[int] = frozenset()

    def spans_in(self, target: Text) -> list[tuple[int, int]]:
        """Where the doubtful words that have not been edited stand now."""
        if not self.doubtful:
            return []
        plain = target.plain
        spans = word_spans(plain)
        kept = LCSseq.editops(self.words, [plain[start:end] for start, end in spans])
        return [
            target.span_of_plain(*spans[block.b + offset])
            for block in kept.as_matching_blocks()
            for offset in range(block.size)
            if block.a + offset in self.doubtful
        ]


class DoubtfulWords(SessionPart):
    """Has the model score the machine translation in the active segment."""

    def __init__(self, session: "Session") -> None:
        self.changed: Signal[()] = Signal()
        """`spans` may have changed."""
        self._session = session
        self._judged = ScoredDraft()
        self._work: Future[ScoredDraft] | None = None
        self._wanted: object = None
        session.editor.entered.connect(self.follow)
        session.model_changed.connect(self.follow)
        self.follow()

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Positions in the active target."""
        segment = self._session.editor.active
        return self._judged.spans_in(segment.target) if segment else []

    @property
    def busy(self) -> bool:
        return self._work is not None

    def follow(self) -> None:
        session, segment = self._session, self._session.editor.active
        wanted = None
        if session.editor.aids.mark_doubtful and session.model.state is ModelState.READY:
            marked = segment and segment.origin is Origin.MACHINE and not segment.confirmed
            wanted = (segment.id, session.model.revision) if segment and marked else None
        if wanted != self._wanted:
            self._forget()
            self._wanted = wanted
            if wanted and segment:
                job = partial(_judge, session.project, segment)
                self._work = work = session.predictor.submit(job)
                work.add_done_callback(session.relay(self._take))
        self.changed.emit()

    def follow_policy(self, before: Policy) -> None:
        self.follow()

    def _take(self, work: Future[ScoredDraft]) -> None:
        if work is self._work and not work.cancelled():
            self._work = None
            # The marks are a hint, and the window reports a lost model or file by itself.
            with suppress(CatdeskError):
                self._judged = work.result()
            self.changed.emit()

    def close(self) -> None:
        self._forget()

    def _forget(self) -> None:
        if self._work:
            self._work.cancel()
        self._judged, self._work, self._wanted = ScoredDraft(), None, None

    def follow_changes(self, changes: list[Change]) -> None:
        active = self._session.editor.active
        if mine := [change for change in changes if active and change.after.id == active.id]:
            if not mine[-1].after.edited:  # It may be another translation.
                self._forget()
            self.follow()


def _judge(project: Project, segment: Segment, engine: "Engine") -> Job[ScoredDraft]:
    from catdesk.predict.confidence.doubts import doubtful_spans

    with project.reading() as db:
        raw = "" if was_confirmed(db, segment) else segment.provenance.draft.plain
    if not raw:
        return ScoredDraft()
    doubtful = set((yield from doubtful_spans(engine, segment.source.spaced, raw)))
    spans = word_spans(raw)
    return ScoredDraft(
        tuple(raw[start:end] for start, end in spans),
        frozenset(index for index, span in enumerate(spans) if span in doubtful),
    )
