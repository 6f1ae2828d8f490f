"""An aligned pair, and what may be wrong with it."""

from dataclasses import dataclass
from enum import StrEnum

from catdesk.memory.alignment.sentences import Sentence, joined, with_shared_tags
from catdesk.text.tagged import Text


class Doubt(StrEnum):
    """Why a pair stays out of the memory."""

    PLACE = "place"
    """Its sentences may as well belong to their neighbours."""
    LENGTH = "length"
    NUMBERS = "numbers"
    UNTRANSLATED = "untranslated"
    UNPAIRED = "unpaired"
    CHANGED = "changed"
    """The user has regrouped it, and has not accepted the result yet."""
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class AlignedPair:
    """Sentences that are taken to translate each other. One side may be empty."""

    source: tuple[Sentence, ...]
    target: tuple[Sentence, ...]
    doubt: Doubt | None = None

    @property
    def texts(self) -> tuple[Text, Text]:
        return with_shared_tags(joined(self.source), joined(self.target))

    @property
    def doubtful(self) -> bool:
        return self.doubt not in (None, Doubt.UNPAIRED, Doubt.DROPPED)
