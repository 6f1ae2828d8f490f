"""One suggestion, for a session in which nobody types."""

from dataclasses import replace

from catdesk.editing.model.status import ModelState
from catdesk.editing.session import Session
from catdesk.predict.models.store import ModelError
from catdesk.predict.suggestion import Extent, Suggestion
from catdesk.project.segments import Segment


def whole_suggestion(session: Session, model: str, segment: Segment, typed: str) -> Suggestion:
    """What the editor would offer after `typed`, once it has learned all that the project knows."""
    policy = session.policy
    session.set_policy(replace(policy, aids=replace(policy.aids, model=model, suggestions=True)))
    session.start_learning()
    session.start()
    session.settle()
    answers: list[Suggestion] = []
    session.answered.connect(answers.append)
    request = session.editor.request_for(segment)
    session.predictor.request(replace(request, prefix=typed, extent=Extent.ALL, tagged=None))
    session.settle()
    if session.model.state is not ModelState.READY or session.model.message:
        raise ModelError(session.model.message)
    return answers[-1]
