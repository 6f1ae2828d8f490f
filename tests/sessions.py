"""Real sessions for tests."""

from contextlib import closing, contextmanager
from dataclasses import replace

from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session


@contextmanager
def session_of(project, **aids):
    """It closes the project too. No model is loaded until the session is started."""
    with project, closing(Session(project, Policy(Aids(**aids)))) as session:
        yield session


def set_scope(session, documents):
    wanted = None if documents is None else frozenset(documents)
    session.set_policy(replace(session.policy, documents=wanted))
