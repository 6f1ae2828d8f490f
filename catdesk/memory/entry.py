"""An entry of a memory, and what every collection of entries can do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.phrase import Phrase
from catdesk.memory.similarity import Wording
from catdesk.text.languages import region_of

MAX_CHARACTERS = 30_000
"""In an entry's source or target. Longer texts are not stored or looked up."""

Confirmations = Mapping[str, TranslationUnit | None]
"""By segment, its confirmed translation; None withdraws the one it had."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A translation unit in a memory."""

    memory: "EntryStore"
    id: int
    """Unique in its memory, and never reused."""
    unit: TranslationUnit
    segment: str = ""
    """Names the project and segment whose confirmation made it; empty if it was imported."""

    @property
    def target_language(self) -> str:
        """The unit's own if that names a region, and else its memory's."""
        own = self.unit.target_language
        return own if region_of(own) else self.memory.target_language


class EntryStore(Protocol):
    """A memory file, or a project's confirmed segments. Any thread may call these."""

    @property
    def name(self) -> str: ...

    @property
    def target_language(self) -> str: ...

    def exact(self, wording: Wording) -> list[Entry]:
        """The entries with this very source."""

    def alike(self, wording: Wording, minimum: int, effort: int) -> Iterator[tuple[int, Entry]]:
        """Entries by falling likeness of their sketches, which no match's percentage exceeds."""

    def containing(self, phrase: Phrase) -> Iterator[Entry]:
        """Newest first, every entry that has the phrase on either side, and perhaps others."""


def fits(unit: TranslationUnit) -> bool:
    """Whether the unit can be an entry: text on both sides, and neither too long."""
    return all(
        len(text) <= MAX_CHARACTERS and text.plain.strip() for text in (unit.source, unit.target)
    )
