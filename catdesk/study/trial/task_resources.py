"""Giving the editor the aids of one condition, with nothing left over from another."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from catdesk.editing.model.status import ModelState
from catdesk.editing.session import Session
from catdesk.files import write_file
from catdesk.memory import schema
from catdesk.memory.glossary.terms import Term
from catdesk.project.glossary import glossary_of
from catdesk.study.trial.conditions import BETWEEN_TASKS, Condition
from catdesk.study.trial.materials import MEMORY, read_glossary, read_material
from catdesk.study.trial.pinning import pinned_model

OwnTerms = tuple[tuple[str, Term], ...]


class TaskResources:
    """The memory, glossary and model that the current condition gives the editor."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._folder = TemporaryDirectory(prefix="catdesk-", ignore_cleanup_errors=True)
        self._memories: list[Path] = []
        with session.project.reading() as db:
            self._terms = read_glossary(db)
            if memory := read_material(db, MEMORY):
                self._memories.append(Path(self._folder.name, "trial" + schema.SUFFIX))
                write_file(self._memories[0], memory)

    def put_away(self) -> None:
        self._session.set_policy(BETWEEN_TASKS)

    def set_up(self, condition: Condition) -> bool:
        """The model then starts to load. False if it is not on this computer."""
        session = self._session
        model = pinned_model(condition) if condition.runs_model else None
        if condition.runs_model and model is None:
            return False
        policy = condition.policy(model.name if model else None, tuple(self._memories))
        session.set_policy(replace(policy, documents=session.policy.documents))
        if not self.is_ready(condition) and session.model.state is not ModelState.LOADING:
            session.load_model(policy.aids.model)
        return True

    def is_ready(self, condition: Condition) -> bool:
        status = self._session.model
        pinned = (status.state, status.revision) == (ModelState.READY, condition.revision)
        return pinned or not condition.runs_model

    def reset_glossary(self, condition: Condition, own: OwnTerms) -> None:
        """To the trial's terms and those that the translator added under this condition."""
        added = (term for name, term in own if name == condition.name)
        wanted = {term.pair: term for term in (*self._terms, *added) if condition.glossary}
        glossary = glossary_of(self._session.project)
        glossary.remove([t for t in glossary.current.terms if wanted.get(t.pair) != t])
        glossary.add(wanted.values())

    def own_terms(self, condition: Condition, before: OwnTerms) -> OwnTerms:
        """`before`, brought up to date at the end of a task under this condition."""
        given = set(self._terms)
        now = glossary_of(self._session.project).current.terms
        others = (each for each in before if each[0] != condition.name)
        return (*others, *((condition.name, term) for term in now if term not in given))

    def close(self) -> None:
        self._folder.cleanup()
