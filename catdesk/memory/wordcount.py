"""Counting words by how well the memories match them, for a quote."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from catdesk.memory.matches import Query, context_key
from catdesk.memory.memories import Memories
from catdesk.memory.similarity import exact_form
from catdesk.progress import Progress, reported, unwatched


class Band(StrEnum):
    """A row of the word count: how well a segment is matched."""

    LOCKED = "locked"
    CONFIRMED = "confirmed"
    CONTEXT = "context"
    EXACT = "100"
    REPETITION = "repetition"
    FROM_95 = "95-99"
    FROM_85 = "85-94"
    FROM_75 = "75-84"
    FROM_50 = "50-74"
    NO_MATCH = "new"


_LEAST = (
    (100, Band.EXACT),
    (95, Band.FROM_95),
    (85, Band.FROM_85),
    (75, Band.FROM_75),
    (50, Band.FROM_50),
)


@dataclass(frozen=True, slots=True)
class Count:
    """The amount of text in some segments."""

    segments: int = 0
    words: int = 0
    characters: int = 0
    """With spaces, without tags."""

    def __add__(self, other: "Count") -> "Count":
        return Count(
            self.segments + other.segments,
            self.words + other.words,
            self.characters + other.characters,
        )


def bands(
    queries: Sequence[Query], memories: Memories, progress: Progress = unwatched
) -> list[Band]:
    """Each segment's band. A source seen before is a repetition, unless it matches exactly."""
    found: list[Band] = []
    # Each source is looked up once, however often it comes.
    contexts: dict[str, set[tuple[str | None, ...]] | None] = {}
    for query in reported(queries, progress):
        form, band = exact_form(query.source), Band.REPETITION
        if form not in contexts:
            match = memories.rough_match(query.source, [least for least, _ in _LEAST])
            percent = match.percent if match else 0
            contexts[form] = memories.contexts(query.source) if percent == 100 else None
            memories.require_no_faults()
            band = band_of(percent)
        if (known := contexts[form]) is not None:
            key = context_key(query.context)
            band = Band.CONTEXT if key in known and None not in key else Band.EXACT
        found.append(band)
    return found


def band_of(percent: int) -> Band:
    return next((band for least, band in _LEAST if percent >= least), Band.NO_MATCH)
