"""What every report and export is computed from: a trial, a project or another tool's table."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import TypeVar

from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term
from catdesk.project.events import Event
from catdesk.project.phases import PhaseTime
from catdesk.stored import stored, stored_as
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

T = TypeVar("T")
K = TypeVar("K")

MAX_AMOUNT = 10**12
ENOUGH_TEXTS = 6
"""With fewer, the interval for new texts is seldom narrow enough to tell anything."""

# Values of lower layers, which only a study's files keep as JSON.
stored("phase document task started_ms duration_ms entries timing done_by deferred")(PhaseTime)
stored("source target kind note")(Term)
stored("source target")(LanguagePair)
stored_as(Text, lambda text: text.coded, Text)


class StudyKind(Enum):
    """The kind of file that a study was read from."""

    TRIAL = auto()
    PROJECT = auto()
    TABLE = auto()


class Role(StrEnum):
    """What a task is for. Only measured tasks enter the results."""

    MEASURED = "measured"
    WARM_UP = "warm-up"
    LEARNING = "learning period"


class TaskStatus(StrEnum):
    """How far a task has got."""

    NOT_STARTED = "not started"
    UNFINISHED = "unfinished"
    FINISHED = "finished"


class DeviationKind(StrEnum):
    """A way in which a task can depart from the design."""

    SLOW_SUGGESTIONS = "slow suggestions"
    LARGE_PASTE = "large paste"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Deviation:
    """One departure of a task from the design."""

    kind: DeviationKind
    detail: str
    """A sentence that holds none of the translator's text."""


@stored("slow_suggestion_ms large_paste_characters leave_out max_seconds_per_word")
@dataclass(frozen=True, slots=True)
class Rules:
    """What counts as a deviation, and what is left out. A trial freezes these with its design.

    Warm-up, learning-period and unfinished tasks are always left out.
    """

    slow_suggestion_ms: int = 300
    """A task deviates when over one suggestion in twenty took longer to appear."""
    large_paste_characters: int = 100
    """A task deviates when this much was pasted from outside catdesk; see `deviations_in`."""
    leave_out: frozenset[DeviationKind] = frozenset()
    """Tasks with one of these deviations are left out; others are only reported."""
    max_seconds_per_word: float | None = None
    """Slower segments are left out, and their words and time are taken off their task's."""

    def broken_by(self, deviations: Iterable[Deviation]) -> DeviationKind | None:
        """The first of a task's deviations that leaves it out."""
        return next((each.kind for each in deviations if each.kind in self.leave_out), None)


@dataclass(frozen=True, slots=True)
class StudyCondition:
    """A way of working, as the report describes it."""

    name: str
    aided: bool = True
    """Whether this is the machine chain; the first unaided condition is the default baseline."""
    settings: tuple[tuple[str, str], ...] = ()
    """(label, value) as people read them: ("Mode", "post-editing"). The report lists every
    label whose value differs between conditions."""
    brief: str = ""
    chain: bool = False
    """Whether a task's time has the other phases of the log form in it."""


@dataclass(frozen=True, slots=True)
class SourceText:
    """A text that was translated."""

    name: str
    """Unique in the study."""
    text_type: str = ""


@dataclass(frozen=True, slots=True)
class StudySegment:
    """One translator's work on one segment."""

    id: int
    """As in that translator's events, and unique among that translator's segments."""
    key: str
    """The same for everyone who met this segment, and unique among texts: "manual:12"."""
    words: float
    source: Text = field(default_factory=Text)
    machine: Text | None = None
    """The raw machine translation that was given to post-edit."""
    target: Text = field(default_factory=Text)
    confirmed: bool = True
    seconds: float | None = None
    """This and the next are for tables only; elsewhere they come from the log."""
    keystrokes: float | None = None
    position: float | None = None
    """In a table, in the translator's sequence; in a project, the row."""
    former_ids: tuple[int, ...] = ()
    """Segments that were split, merged or revised into this one, and whose time it inherits."""
    place: str = ""
    """In a table, as a message names it: "line 58"."""
    stated_characters: float | None = None
    """Of the source, if a table gives them."""

    @property
    def characters(self) -> float | None:
        return self.stated_characters if self.place else len(self.source.plain)


@dataclass(frozen=True, slots=True)
class Task:
    """One translator's work on one text under one condition."""

    id: int
    """As in that translator's events, and unique among that translator's tasks."""
    translator: str
    text: str
    """A SourceText's name; empty where a table names no texts."""
    condition: str
    position: int
    """In the translator's sequence, from 1."""
    segments: tuple[StudySegment, ...]
    role: Role = Role.MEASURED
    completion: TaskStatus = TaskStatus.FINISHED
    phases: tuple[PhaseTime, ...] = ()
    """Every phase time of the log form, the evaluator's share included, except the work in the
    editor itself, which comes from the log."""
    deviations: tuple[Deviation, ...] = ()
    """Beyond slow suggestions and large pastes, which come from the log."""

    @property
    def words(self) -> float:
        return sum(segment.words for segment in self.segments)


@dataclass(frozen=True, slots=True)
class Translator:
    """A participant, known by a code."""

    code: str
    facts: tuple[tuple[str, str], ...] = ()
    """(label, value) for the method section: version, CPU, typing speed. Never a name."""
    absence: str = ""
    """Why there is no work from them: "withdrew", "declined", "file not returned"."""
    missed: tuple[tuple[str, str], ...] = ()
    """The (text, condition) of each measured task that their absence leaves undone."""


class Occasion(StrEnum):
    """When a question is asked."""

    BACKGROUND = "background"
    AFTER_TASK = "after a task"
    CLOSING = "closing"


@stored("key wording occasion choices scale")
@dataclass(frozen=True, slots=True)
class Question:
    """A question of the questionnaire."""

    key: str
    wording: str
    occasion: Occasion
    choices: tuple[str, ...] = ()
    """The answers on offer, in order; without any the answer is free text."""
    scale: bool = False
    """Whether the choices are the points 1, 2, ... of a scale, so that a mean makes sense."""


@stored("translator question value task condition")
@dataclass(frozen=True, slots=True)
class Response:
    """One translator's answer to one question."""

    translator: str
    question: str
    """A Question's key."""
    value: str
    """One of the question's choices, or free text."""
    task: int | None = None
    condition: str = ""
    """The condition that the answer is about, if it is about one."""


class PriceUnit(StrEnum):
    """What a price is paid for. Words and characters are the source's, with its spaces."""

    WORD = "word"
    CHARACTER = "character"
    HOUR = "hour"


@stored("amount unit condition")
@dataclass(frozen=True, slots=True)
class Price:
    """What translators are paid under a condition."""

    amount: float
    unit: PriceUnit
    condition: str = ""
    """Empty for every condition without a price of its own."""

    def __post_init__(self) -> None:
        if not 0 < self.amount <= MAX_AMOUNT:
            raise CatdeskError(f"A price cannot be {self.amount:g}. Give a number above 0.")


@stored(
    "hourly_rate currency purchase hardware training upkeep_per_year years words_per_year prices"
)
@dataclass(frozen=True, slots=True)
class Costs:
    """The evaluator's prices and the system's costs, in one currency."""

    hourly_rate: float | None = None
    """Paid under every condition without a price."""
    currency: str = ""
    purchase: float = 0
    hardware: float = 0
    training: float = 0
    upkeep_per_year: float = 0
    years: float = 3
    """The system's life, over which the one-off costs are spread."""
    words_per_year: float | None = None
    prices: tuple[Price, ...] = ()

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least = 0.01 if name in ("hourly_rate", "years", "words_per_year") else 0
            if isinstance(value, int | float) and not least <= value <= MAX_AMOUNT:
                raise CatdeskError(
                    f"The costs' {name.replace('_', ' ')} cannot be {value:g}. "
                    f"Give a number from {least} to {MAX_AMOUNT:,}."
                )

    def price(self, condition: str) -> Price | None:
        """Its own, or else the one for every condition. Of two, the later counts."""
        prices = {each.condition.casefold(): each for each in self.prices}
        hourly = Price(self.hourly_rate, PriceUnit.HOUR) if self.hourly_rate else None
        return prices.get(condition.casefold()) or prices.get("") or hourly


@dataclass(frozen=True, slots=True)
class Study:
    """Who translated what under which condition, with their logs and answers."""

    title: str
    origin: StudyKind
    path: Path
    """The file that it was read from. It is never shown or exported."""
    conditions: tuple[StudyCondition, ...]
    translators: tuple[Translator, ...]
    tasks: tuple[Task, ...]
    texts: tuple[SourceText, ...] = ()
    languages: LanguagePair | None = None
    events: Callable[[str], Iterable[Event]] = lambda _code: ()
    """Streams the events of the translator with this code, oldest first. It may be called many
    times and on any thread, so it opens its own connection and keeps nothing."""
    rules: Rules = Rules()
    questions: tuple[Question, ...] = ()
    answers: tuple[Response, ...] = ()
    costs: Costs | None = None
    method: tuple[str, ...] = ()
    """Sentences for the method section: counterbalancing and its seed, the design's warnings."""
    unread: tuple[str, ...] = ()
    """Sentences on what the loader could not use, and why: rows of a table without a time."""
    frozen: datetime | None = None
    """When a trial's design and rules were frozen."""
    terms: tuple[Term, ...] = ()
    """The glossary, against which errors of terminology are found."""

    def condition_named(self, typed: str) -> str:
        names = [condition.name for condition in self.conditions]
        for name in sorted(names, key=lambda name: name != typed):
            if name.casefold() == typed.strip().casefold():
                return name
        raise CatdeskError(
            f"{self.path.name} has no condition “{typed}”. Choose one of: {', '.join(names)}."
        )


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """The items by their key, in the order of first appearance."""
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
