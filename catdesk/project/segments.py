"""Documents, their units and their segments, as the project holds them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from enum import StrEnum

from catdesk.formats.units import Status
from catdesk.text.segmentation import SegmentSpan, Span
from catdesk.text.tagged import Text
from catdesk.text.words import count_words


class Origin(StrEnum):
    """Where a target first came from. It stays when the translator then edits the target."""

    TYPED = "typed"
    MACHINE = "machine"
    MEMORY = "memory"
    REPETITION = "repetition"
    SOURCE = "source"
    IMPORTED = "imported"
    REVIEW = "review"


@dataclass(frozen=True, slots=True)
class Document:
    """A file that is being translated."""

    id: int
    name: str
    original: int
    """The revision of its source that is being translated."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A stored unit of a document (see formats.units.Unit)."""

    id: int
    document: int
    original: int
    address: str
    source: Text
    tag_names: str | None
    """JSON; read only for the segment on show."""
    file_target: Text
    file_status: Status
    context: str
    duration_ms: int | None


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, or another span of a paragraph, with its translation."""

    id: int
    paragraph: Paragraph
    start: int
    end: int
    source: Text
    words: int
    target: Text = field(default_factory=Text)
    status: Status = Status.UNTRANSLATED
    origin: Origin | None = None
    edited: bool = False
    """Whether the translator has changed the target since it came from its origin."""
    locked: bool = False
    translatable: bool = True
    """False for text that is to stay as it is in the source."""
    note: str = ""
    previous_source: Text | None = None
    """What the target was written for, when a revised source has changed the segment."""

    @staticmethod
    def cut(number: int, paragraph: Paragraph, span: Span) -> Segment:
        source = SegmentSpan.cut(paragraph.source, span).source
        return Segment(number, paragraph, *span, source, count_words(source.plain))

    @property
    def document(self) -> int:
        return self.paragraph.document

    @property
    def confirmed(self) -> bool:
        return self.status is Status.CONFIRMED

    @property
    def editable(self) -> bool:
        return self.translatable and not self.locked

    @property
    def piece(self) -> SegmentSpan:
        return SegmentSpan.cut(self.paragraph.source, (self.start, self.end))

    @property
    def file_target(self) -> Text:
        """The translation that a bilingual file came with, for a segment that is a whole unit."""
        whole, after = self.paragraph.file_target, len(self.paragraph.source) - self.end
        return whole and self.piece.from_paragraph(whole[self.start : len(whole) - after])

    @property
    def tag_names(self) -> dict[int, str]:
        """What each of the segment's tag numbers stands for."""
        names = json.loads(self.paragraph.tag_names or "{}")
        return {own: names.get(str(outer), "") for own, outer in self.piece.numbers.items()}


@dataclass(frozen=True, slots=True)
class Change:
    """A segment before and after it was changed."""

    before: Segment
    after: Segment
