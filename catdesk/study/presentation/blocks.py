"""What a report is made of. Every string is plain text, which the renderers escape."""

from __future__ import annotations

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
    text: str
    ink: Markup


Prose = str | tuple[str | Span, ...]


class Tone(StrEnum):
    PLAIN = "plain"
    LEAD = "lead"
    """An answer, set large."""
    NOTE = "note"
    """Small print."""
    CAUTION = "caution"


@dataclass(frozen=True, slots=True)
class TextBlock:
    text: Prose
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Prose, ...]


@dataclass(frozen=True, slots=True)
class TableBlock:
    header: tuple[str, ...]
    rows: tuple[tuple[Prose, ...], ...]
    caption: str = ""
    text_columns: int = 1
    """This many columns at the left hold words; the others hold figures and align right."""


@dataclass(frozen=True, slots=True)
class Chart:
    figure: Figure
    """Drawn inside `charts.chart`."""
    caption: str
    """Also what a screen reader says."""


@dataclass(frozen=True, slots=True)
class KeyFigure:
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class KeyFigures:
    figures: tuple[KeyFigure, ...]


Block = TextBlock | Heading | Bullets | TableBlock | Chart | KeyFigures


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Printout:
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    """The first is the answer, and comes before the list of contents."""
    page_for_each_section: bool = False
