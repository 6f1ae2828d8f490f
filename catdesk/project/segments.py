"""Documents, their units and their segments, as the project holds them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace

from catdesk.formats.units import Status, UnitKind, paragraph_address
from catdesk.project.provenance import NO_PROVENANCE, Origin, Provenance
from catdesk.text.segmentation import SegmentSpan, Span
from catdesk.text.tagged import Text
from catdesk.text.words import count_words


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
    """JSON; read only for the segments on show."""
    file_target: Text
    file_status: Status
    context: str
    kind: UnitKind
    duration_ms: int | None
    draft: str = ""
    file_note: str = ""

    def continues(self, earlier: Paragraph) -> bool:
        """Whether both are one paragraph in the document, as a bilingual file's units may be."""
        return self.original == earlier.original and (
            paragraph_address(self.address) == paragraph_address(earlier.address)
        )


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
    provenance: Provenance = NO_PROVENANCE
    """Set by `Project.change`, which goes by a change's cause."""
    locked: bool = False
    translatable: bool = True
    """False for text that is to stay as it is in the source."""
    note: str = ""
    previous_source: Text | None = None
    """What the target was written for, when a revised source has changed the segment."""
    question: bool = False
    """Whether the note is a question for the client."""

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
    def origin(self) -> Origin | None:
        return self.provenance.origin

    @property
    def edited(self) -> bool:
        """Whether the target differs from the draft that it started as."""
        return self.origin is not Origin.TYPED and self.target != self.provenance.draft

    @property
    def worked_on(self) -> bool:
        """Whether any of the target is the translator's own work."""
        return self.provenance.own or self.edited

    def with_target(self, target: Text) -> Segment:
        return replace(self, target=target, status=Status.DRAFT if target else Status.UNTRANSLATED)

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
    def offered_draft(self) -> str:
        """The file's translation of this very source; none once the segment has been split."""
        whole = self.paragraph
        is_whole = whole.draft and whole.source.plain.strip() == self.source.plain.strip()
        return whole.draft if is_whole else ""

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
