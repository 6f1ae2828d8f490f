"""A translation unit, as TMX files and memories hold it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from catdesk.text.tagged import Tag, Text

PROPERTIES = ("x-origin", "x-context-pre", "x-context-post")
"""The types of <prop> that hold a unit's origin, and the sources before and after it."""


@dataclass(frozen=True, slots=True)
class NativeCode:
    """What a tag stood for in the tool that made the unit. It is kept only to be exported."""

    content: str = ""
    type: str = ""
    position: str = ""
    """Either "begin" or "end", for half a pair whose other half is in another segment."""


@dataclass(frozen=True, slots=True)
class Context:
    """The sources on either side, without tags: empty at a document's edge, None if unknown."""

    previous: str | None = None
    next: str | None = None


@dataclass(frozen=True, slots=True)
class TranslationUnit:
    """A source and its translation, with where and when it was made."""

    source: Text
    target: Text
    """A tag has the same number here as in the source."""
    context: Context = Context()
    origin: str = ""
    """The file or project that it came from."""
    author: str = ""
    changed: str = ""
    """UTC, as 2025-01-31T12:00:00Z; empty if unknown."""
    note: str = ""
    source_codes: Mapping[Tag, NativeCode] = field(default_factory=dict)
    target_codes: Mapping[Tag, NativeCode] = field(default_factory=dict)
    target_language: str = field(default="", compare=False)
    """The tag that the target came with; empty if unknown."""


@dataclass(frozen=True, slots=True)
class DamagedUnit:
    """A unit of a file that could not be read as it stands."""

    number: int
    line: int | None
    cause: str

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        return f"unit {self.number}{line} ({self.cause})"
