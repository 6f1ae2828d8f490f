"""What the evaluator decides before a trial starts."""

import secrets
import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from catdesk.errors import CatdeskError
from catdesk.folders import resource
from catdesk.project.phases import PhaseTime
from catdesk.stored import from_plain, stored
from catdesk.study.data import Question, Role, Rules
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.text.languages import LanguagePair, base_language

MAX_CONDITIONS = 8
MAX_TEXTS = 200
MAX_SEGMENTS = 20_000
MAX_TRANSLATORS = 200
MAX_SEED = 999_999


@stored("id name words segments text_type role")
@dataclass(frozen=True, slots=True)
class TrialText:
    """A text of a trial, by its size, type and role."""

    id: int
    name: str
    words: int
    segments: int
    text_type: str = ""
    role: Role = Role.MEASURED


@stored("name entries", spent="spell")
@dataclass(frozen=True, slots=True)
class ReferenceMaterial:
    """The trial's memory or glossary."""

    name: str
    entries: int
    spent: PhaseTime | None = None
    """Importing a glossary is a dictionary update."""


@stored(
    "title languages seed conditions information questions passage texts "
    "translators rules memory glossary contact saving_that_matters replaced pilot_of"
)
@dataclass(frozen=True, slots=True)
class Design:
    """A trial's conditions, texts, translators, questions and rules."""

    title: str
    languages: LanguagePair
    seed: int
    conditions: tuple[Condition, ...]
    information: str
    questions: tuple[Question, ...]
    passage: str
    """To be copied in the typing test; empty for no test."""
    texts: tuple[TrialText, ...] = ()
    translators: tuple[str, ...] = ()
    """Their codes."""
    rules: Rules = field(default_factory=Rules)
    memory: ReferenceMaterial | None = None
    glossary: ReferenceMaterial | None = None
    contact: str = ""
    """Who answers for the trial, and how translators reach them."""
    saving_that_matters: float = 0.25
    """A share of time; by default about what post-editing saved in Toral et al. (2018)."""
    replaced: tuple[tuple[str, str], ...] = ()
    """The code of each dropout, with that of the translator who took over their schedule."""
    pilot_of: str = ""
    """In a pilot, the UUID of the trial that it tries out."""

    def __post_init__(self) -> None:
        for count, limit, things in (
            (len(self.conditions), MAX_CONDITIONS, "conditions"),
            (len(self.texts), MAX_TEXTS, "texts"),
            (sum(text.segments for text in self.texts), MAX_SEGMENTS, "segments"),
            (len(self.translators), MAX_TRANSLATORS, "translators"),
        ):
            if count > limit:
                raise CatdeskError(f"A trial can have at most {limit:,} {things}.")
        require_distinct((condition.name for condition in self.conditions), "condition")
        require_distinct((text.name for text in self.texts), "text")

    @property
    def active(self) -> tuple[str, ...]:
        """The translators who hold a slot in the schedule."""
        return tuple(code for code in self.translators if code not in dict(self.replaced))

    def condition(self, name: str) -> Condition:
        names = [condition.name for condition in self.conditions]
        return self.conditions[_index(name, names, "condition")]

    def text(self, name: str) -> TrialText:
        return self.texts[_index(name, [text.name for text in self.texts], "text")]

    def with_condition(self, old: Condition | None, new: Condition | None) -> "Design":
        """Add, change or remove a condition. A standard brief follows a change of mode."""
        if old and new and new.brief == standard_brief(old.mode):
            new = replace(new, brief=standard_brief(new.mode))
        kept = [new if each == old else each for each in self.conditions]
        return replace(self, conditions=tuple(filter(None, kept if old else [*kept, new])))

    def with_text(self, text: TrialText) -> "Design":
        return replace(self, texts=tuple(text if t.id == text.id else t for t in self.texts))


def standard_design(title: str, languages: LanguagePair) -> Design:
    """Three conditions that differ in their mode alone."""
    questions = [{"key": f"q{n}", **each} for n, each in enumerate(_defaults()["questions"], 1)]
    return Design(
        title,
        languages,
        seed=secrets.randbelow(MAX_SEED + 1),
        conditions=tuple(Condition(mode.value, mode, standard_brief(mode)) for mode in Mode),
        information=_defaults()["information"],
        questions=from_plain(questions, tuple[Question, ...]),
        passage=_defaults()["passages"].get(base_language(languages.target), ""),
    )


def standard_brief(mode: Mode) -> str:
    return str(_defaults()["briefs"][mode])


def require_distinct(names: Iterable[str], thing: str) -> None:
    for name, count in Counter(name.strip().casefold() for name in names).items():
        if not name:
            raise CatdeskError(f"Every {thing} needs a name.")
        if count > 1:
            raise CatdeskError(f"The trial already has a {thing} named “{name}”. Use another name.")


def _index(typed_name: str, names: list[str], thing: str) -> int:
    for index, name in enumerate(names):
        if name.casefold() == typed_name.strip().casefold():
            return index
    raise CatdeskError(
        f"The trial has no {thing} “{typed_name}”. It has: {', '.join(names) or 'none yet'}."
    )


@cache
def _defaults() -> dict[str, Any]:
    return tomllib.loads(resource("trial", "defaults.toml").read_text("utf-8"))
