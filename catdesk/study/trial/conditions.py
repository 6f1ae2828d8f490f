"""A condition: one way of working, and the aids that go with it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from catdesk.editing.policy import Aids, Display, Permission, Policy
from catdesk.project.phases import Phase
from catdesk.stored import stored

_NO_AIDS = Aids(
    suggestions=False,
    machine_translation=False,
    learning=False,
    refitting=False,
    memory=False,
    repetitions=False,
    glossary=False,
    typography=False,
)
BETWEEN_TASKS = Policy(_NO_AIDS, Permission(0), documents=frozenset())
"""Nothing to see and nothing to choose: all work alike, and none sees their own figures."""


class Mode(StrEnum):
    """How a condition uses machine translation."""

    UNAIDED = "unaided"
    POST_EDITING = "post-editing"
    INTERACTIVE = "interactive"


@stored(
    "name mode brief model revision system display mark_doubtful learning "
    "refitting memory repetitions glossary chain typography"
)
@dataclass(frozen=True, slots=True)
class Condition:
    """One way of working in a trial, with its aids."""

    name: str
    mode: Mode
    brief: str = ""
    model: str = ""
    """Empty for the best installed one. Freezing fills it in, without any folder's path."""
    revision: str = ""
    """The SHA-256 of the model's weights, from freezing on."""
    system: str = ""
    """The other system whose output is post-edited; empty for catdesk's model."""
    display: Display = Display.COLOURS
    mark_doubtful: bool = False
    learning: bool = False
    refitting: bool = False
    memory: bool = True
    repetitions: bool = True
    glossary: bool = True
    chain: bool = False
    """Whether the translator is stepped through every phase of the log form."""
    typography: bool = False

    @property
    def aided(self) -> bool:
        return self.mode is not Mode.UNAIDED

    @property
    def post_edits(self) -> bool:
        return self.mode is Mode.POST_EDITING

    @property
    def post_edits_model(self) -> bool:
        return self.post_edits and not self.system

    @property
    def translates_in_chain(self) -> bool:
        """Whether the translator runs the model, after updating the dictionary."""
        return self.post_edits_model and self.chain

    @property
    def frozen_system(self) -> str | None:
        """The name under which the trial keeps this condition's machine translation."""
        if not self.post_edits or self.translates_in_chain:
            return None
        return self.system or f"{self.model}@{self.revision}"

    @property
    def runs_model(self) -> bool:
        """Whether the model is needed on the translator's computer."""
        marks = self.post_edits and self.mark_doubtful
        return self.mode is Mode.INTERACTIVE or marks or self.translates_in_chain

    @property
    def uses_model(self) -> bool:
        return self.runs_model or self.post_edits_model

    @property
    def steps(self) -> tuple[Phase, ...]:
        """The phases that the translator goes through, in order."""
        if not self.chain:
            return (Phase.POST_EDITING,)
        skipped = {
            Phase.PRE_EDITING: not self.aided,
            Phase.VOCABULARY_SEARCH: not self.glossary,
            Phase.FIRST_DICTIONARY_UPDATE: not self.glossary,
            Phase.MACHINE_TRANSLATION: not self.translates_in_chain,
            Phase.SECOND_DICTIONARY_UPDATE: not self.glossary,
        }
        return tuple(phase for phase in Phase if not skipped.get(phase))

    def policy(self, model: str | None, memories: tuple[Path, ...]) -> Policy:
        """With no text in sight yet. `model` is the pinned model's name on this computer."""
        aids = Aids(
            suggestions=self.mode is Mode.INTERACTIVE,
            display=self.display,
            mark_doubtful=self.post_edits and self.mark_doubtful,
            machine_translation=False,
            learning=self.runs_model and self.learning,
            refitting=self.runs_model and self.refitting,
            memory=self.memory,
            repetitions=self.repetitions,
            glossary=self.glossary,
            typography=self.typography,
            model=model,
        )
        return replace(BETWEEN_TASKS, aids=aids, memories=memories if self.memory else ())
