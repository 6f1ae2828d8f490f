"""Where a phrase occurs in entries."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from catdesk.memory.entry import Entry, EntryStore
from catdesk.memory.phrase import Phrase
from catdesk.text.tagged import Text

Spans = tuple[tuple[int, int], ...]


class Side(StrEnum):
    """Where a concordance search looks."""

    SOURCE = "source"
    TARGET = "target"
    BOTH = "both"


@dataclass(frozen=True, slots=True)
class Hit:
    """An entry that has a searched phrase, and where."""

    entry: Entry
    source_spans: Spans
    """Positions in the entry's source, where a tag counts as one character."""
    target_spans: Spans


def hits(memory: EntryStore, phrase: Phrase, side: Side) -> Iterator[Hit]:
    for entry in memory.containing(phrase):
        in_source = _spans(phrase, entry.unit.source) if side is not Side.TARGET else ()
        in_target = _spans(phrase, entry.unit.target) if side is not Side.SOURCE else ()
        if in_source or in_target:
            yield Hit(entry, in_source, in_target)


def _spans(phrase: Phrase, text: Text) -> Spans:
    return tuple(text.span_of_plain(*span) for span in phrase.spans(text.plain))
