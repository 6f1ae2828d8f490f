"""Counting words by how well the memories match them, for a quote."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from catdesk.memory.matches import Match, Query
from catdesk.memory.memories import Memories
from catdesk.memory.similarity import exact_form
from catdesk.progress import Progress, unwatched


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


_FUZZY = ((95, Band.FROM_95), (85, Band.FROM_85), (75, Band.FROM_75), (50, Band.FROM_50))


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
    seen: set[str] = set()
    for done, query in enumerate(queries):
        progress(done, len(queries))
        form = exact_form(query.source)
        repeated = form in seen
        seen.add(form)
        matches = memories.matches(query, limit=1, minimum=100 if repeated else _FUZZY[-1][0])
        memories.require_no_faults()
        unmatched = Band.REPETITION if repeated else Band.NO_MATCH
        found.append(_band(matches[0]) if matches else unmatched)
    return found


def band_of(percent: int) -> Band:
    if percent >= 100:
        return Band.EXACT
    return next((band for least, band in _FUZZY if percent >= least), Band.NO_MATCH)


def _band(match: Match) -> Band:
    return Band.CONTEXT if match.percent == 100 and match.in_context else band_of(match.percent)
