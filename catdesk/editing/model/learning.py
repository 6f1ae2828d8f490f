"""Learning as you go: gives the predictor the confirmed segments, memories, terms and drafts."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from catdesk.editing.aids.entries import is_entry
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.model.predictor import Predictor
from catdesk.editing.part import SessionPart
from catdesk.editing.policy import Policy
from catdesk.editing.typing.editor import Editor
from catdesk.predict.adaptation.knowledge import Knowledge, closest
from catdesk.predict.jobs import Job
from catdesk.project.glossary import glossary_of
from catdesk.project.segments import Change, Segment

if TYPE_CHECKING:
    from catdesk.predict.engine import Engine
    from catdesk.predict.steering import Steering


class Adaptation:
    """Has a predictor learn from one `Knowledge`, under this model and any later one."""

    def __init__(self, predictor: Predictor, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._predictor = predictor
        self._studying: Future[None] | None = None
        predictor.steer_with(self._adapter)

    def catch_up(self) -> Future[None]:
        """Study in idle time whatever has not been. A suggestion waits only for the latest."""
        if self._studying:
            self._studying.cancel()
        self._studying = self._predictor.submit(learn_all)
        return self._studying

    def close(self) -> None:
        self._predictor.steer_with(None)
        self.catch_up()  # The predictor lets go of the entries when it starts its next job.

    def _adapter(self, engine: "Engine") -> "Steering":
        """On the predictor's thread, once for each model."""
        from catdesk.predict.adaptation.adapter import Adapter

        self._predictor.submit(learn_all)
        return Adapter(engine, self.knowledge)


def learn_all(engine: "Engine") -> Job[None]:
    """Add to the datastore every confirmed segment that it lacks."""
    from catdesk.predict.adaptation.adapter import Adapter

    if isinstance(adapter := engine.steering, Adapter):
        for _ in adapter.catch_up():
            yield
            if engine.steering is not adapter:
                return


class Learning(SessionPart):
    """Keeps what the predictor learns from equal to what the session knows."""

    def __init__(self, editor: Editor, predictor: Predictor, memories: ProjectMemories) -> None:
        self._editor, self._predictor, self._memories = editor, predictor, memories
        self._glossary = glossary_of(editor.project)
        self._adaptation: Adaptation | None = None
        memories.changed.connect(self._consult)
        self._glossary.changed.connect(self._follow_glossary)
        self._start_afresh()

    @property
    def knowledge(self) -> Knowledge | None:
        """None while learning is off."""
        return self._adaptation.knowledge if self._adaptation else None

    def _start_afresh(self) -> None:
        """With a new `Knowledge`, so that nothing of another scope can be left in it."""
        if self._adaptation:
            self._adaptation.close()
        self._adaptation = None
        if self._editor.aids.learning:
            self._adaptation = Adaptation(self._predictor, Knowledge())
            self._consult()
            self.follow_rearrangement([])

    def follow_policy(self, before: Policy) -> None:
        policy = self._editor.policy
        if (policy.aids.learning, policy.documents) != (before.aids.learning, before.documents):
            self._start_afresh()
        self._consult()

    def _consult(self) -> None:
        if self._adaptation:
            glossary = self._glossary.current if self._editor.aids.glossary else None
            self._adaptation.knowledge.consult(
                partial(closest, self._memories.for_learning), glossary
            )

    def _follow_glossary(self) -> None:
        self._consult()
        if self._editor.completion.shown:
            self._editor.suggest_afresh()

    def follow_rearrangement(self, changes: list[Change]) -> None:
        if self._adaptation:
            segments, knowledge = self._editor.segments, self._adaptation.knowledge
            for number in knowledge.taught() - {segment.id for segment in segments}:
                knowledge.withdraw(number)
            knowledge.follow(
                (each.source.spaced, draft) for each in segments if (draft := each.offered_draft)
            )
            self._teach(segments)

    def follow_changes(self, changes: list[Change]) -> None:
        touched = [each.after for each in changes if is_entry(each.before) or is_entry(each.after)]
        if touched:
            self._teach(filter(self._editor.in_scope, touched))

    def _teach(self, segments: Iterable[Segment]) -> None:
        if self._adaptation:
            for segment in segments:
                if is_entry(segment):
                    texts = segment.source.spaced, segment.target.spaced
                    self._adaptation.knowledge.teach(segment.id, *texts)
                else:
                    self._adaptation.knowledge.withdraw(segment.id)
            self._adaptation.catch_up()
