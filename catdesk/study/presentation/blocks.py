"""What a report is made of. Every string is plain text, which the renderers escape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Markup(StrEnum):
    """How a span stands out. Each colour also has a mark of its own, for print in grey."""

    STRONG = "strong"
    CODE = "code"
    MODIFIED = "modified"
    DELETED = "deleted"
    DISPLACED = "displaced"
    INSERTED = "inserted"


@dataclass(frozen=True, slots=True)
class Span:
    """Words that stand out within a paragraph."""

    text: str
    ink: Markup


Prose = str | tuple[str | Span, ...]


class Tone(StrEnum):
    """How prominent a paragraph is."""

    PLAIN = "plain"
    LEAD = "lead"
    """An answer, set large."""
    NOTE = "note"
    """Small print."""
    CAUTION = "caution"


@dataclass(frozen=True, slots=True)
class TextBlock:
    """A paragraph."""

    text: Prose
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Heading:
    """A title within a section."""

    text: str


@dataclass(frozen=True, slots=True)
class Bullets:
    """A bulleted list."""

    items: Sequence[Prose]


@dataclass(frozen=True, slots=True)
class TableBlock:
    """A table whose cells are already put into words."""

    header: Sequence[str]
    rows: Sequence[Sequence[Prose]]
    caption: str = ""
    text_columns: int = 1
    """This many columns at the left hold words; the others hold figures and align right."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A figure with its caption."""

    figure: Figure
    """Drawn inside `charts.chart`."""
    caption: str
    """Also what a screen reader says."""


@dataclass(frozen=True, slots=True)
class KeyFigure:
    """One number, set large."""

    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class KeyFigures:
    """A row of numbers, set large."""

    figures: Sequence[KeyFigure]


Block = TextBlock | Heading | Bullets | TableBlock | Chart | KeyFigures


@dataclass(frozen=True, slots=True)
class Section:
    """A titled part of a document."""

    title: str
    blocks: Sequence[Block]
    page_of_its_own: bool = False
    """Whether, in print, what follows starts a new page."""


@dataclass(frozen=True, slots=True)
class Printout:
    """A document to be shown, or saved as a web page or PDF."""

    title: str
    subtitle: str
    sections: Sequence[Section]
    """The first is the answer, and comes before the list of contents."""
    page_for_each_section: bool = False


def footnote(text: Prose) -> TextBlock:
    return TextBlock(text, Tone.NOTE)


def caution(text: Prose) -> TextBlock:
    return TextBlock(text, Tone.CAUTION)
