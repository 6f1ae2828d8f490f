"""What the editor asks of a predictor, and what it gets back. This module needs no torch."""

from dataclasses import dataclass
from enum import Enum, auto

from catdesk.text.tagged import Text


class Extent(Enum):
    """How much of the sentence to decode."""

    WORD = auto()
    LIKELY = auto()
    """Until the suggestion is unlikely to be followed further."""
    ALL = auto()


class Ending(Enum):
    """Whether a suggestion has more to come."""

    STREAMING = auto()
    """More words of the same answer are on their way."""
    PAUSED = auto()
    """Decoding stopped at the extent asked for; a new request takes it further."""
    FINISHED = auto()


@dataclass(frozen=True, slots=True)
class CueContext:
    """The rest of a sentence that runs over several subtitle cues."""

    before: str
    translated: str
    """The translation of `before`; empty if there is none yet."""
    after: str


@dataclass(frozen=True, slots=True)
class Request:
    """A question for the predictor. Its texts have no tags."""

    source: str
    prefix: str
    """The target before the cursor, exactly as typed."""
    extent: Extent = Extent.LIKELY
    kept: tuple["Word", ...] = ()
    """Words after the prefix that the answer starts with, unchanged: those already on show
    when decoding is resumed, or a chosen alternative."""
    alternatives: bool = False
    """Whether to work out the alternatives to the first word."""
    tagged: Text | None = None
    """The source with its tags, if they are to be placed."""
    context: CueContext | None = None
    typeset: bool = False
    """Whether marks are the language's own where no other habit has been learned."""


@dataclass(frozen=True, slots=True)
class Word:
    """What Tab takes: any spaces, then a word or one other character; mid-word, the rest."""

    text: str
    score: float
    """The model's probability of the word's tokens."""
    confidence: float
    """The chance that it is accepted, given that the words before it are."""


class Spacing(Enum):
    """Where a tag stands in the gap between two words."""

    BEFORE_SPACE = auto()
    AFTER_SPACE = auto()
    FOR_SPACE = auto()
    """In its place, as a line break does."""
    APART = auto()
    """Like a word, with a space of its own."""


@dataclass(frozen=True, slots=True)
class PlacedTag:
    """A tag of the source, or a pair around nothing, and its place in the target."""

    tags: Text
    after: int
    """How many characters of the target come before it, not counting spaces and tags."""
    spacing: Spacing


def letters_in(plain: str) -> int:
    """The measure of a tag's place, which other tags and spaces do not change."""
    return len("".join(plain.split()))


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Everything known so far that continues the request's prefix; each word is complete."""

    request: Request
    words: tuple[Word, ...]
    ending: Ending
    alternatives: tuple[Word, ...] = ()
    """Other first words, best first, when they were asked for."""
    steps: int = 0
    """The tokens decoded for it: the steps of a decoder without drafts or memory."""
    tags: tuple[PlacedTag, ...] = ()
    """Those of the whole sentence. They come with the last answer of a stream."""

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)
