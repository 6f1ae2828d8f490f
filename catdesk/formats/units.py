"""What every format reads from a document, and is given to write back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Protocol

from catdesk.errors import CatdeskError
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


class FormatError(CatdeskError):
    """A document that cannot be read or written. The caller puts its name before the message."""


class NoTextError(FormatError):
    """A sound document with nothing to translate."""


class Status(StrEnum):
    """How far a translation has got."""

    UNTRANSLATED = "untranslated"
    DRAFT = "draft"
    CONFIRMED = "confirmed"


class UnitKind(StrEnum):
    """The part that a unit plays in its document."""

    TEXT = "text"
    HEADING = "heading"
    CELL = "cell"
    LIST_ITEM = "list item"
    FOOTNOTE = "footnote"
    CODE = "code"
    STRING = "string"
    """A message of a program."""

    @property
    def verbatim(self) -> bool:
        """Whether a straight quotation mark or a plain space may be syntax."""
        return self in (UnitKind.CODE, UnitKind.STRING)


def paragraph_address(address: str) -> str:
    """The units of one paragraph of a bilingual file differ only in a final /number."""
    return re.sub(r"/\d+$", "", address)


@dataclass(frozen=True, slots=True)
class ToolState:
    """What the tool that wrote a bilingual file says of a segment, in that tool's own terms."""

    tool: str
    """Trados, memoQ, Phrase, Wordfast or OmegaT; XLIFF for the standard's terms."""
    status: str = ""
    origin: str = ""

    @property
    def machine(self) -> bool:
        marks = ("mt", "nmt", "adaptive-mt", "mt-suggestion")
        return self.origin.partition(" / ")[0].lower() in marks or "Machine" in self.status

    @property
    def rejected(self) -> bool:
        return self.status.startswith("Rejected")


@dataclass(frozen=True, slots=True)
class Unit:
    """A paragraph, cell, cue or bilingual segment.

    Its tags are well nested, and each number is used for one pair or one single tag. Line breaks
    and tabs are the characters \\n and \\t.
    """

    address: str
    """Unique in the document, and the same whenever the same bytes are read."""
    source: Text
    tag_names: Mapping[int, str] = field(default_factory=dict)
    """What each tag stands for, for the translator: "bold", "footnote", the code itself."""
    draft: str = field(default="", kw_only=True)
    """A translation of this very source that the file offers, without tags."""
    whole: bool = False
    """One segment as it stands, not to be split into sentences."""
    target: Text = field(default_factory=Text)
    """The file's own translation; only in whole units."""
    status: Status = Status.UNTRANSLATED
    locked: bool = False
    note: str = ""
    context: str = ""
    """Where the unit stands, for the translator: "Footnote", "Slide 3", a PO context."""
    kind: UnitKind = UnitKind.TEXT
    duration_ms: int | None = None
    """How long a subtitle is on screen."""
    percent: int | None = None
    """The match that the file's own translation came from."""
    tool: ToolState | None = None
    literal: "Unit | None" = None
    """The unit as the file has it, where the markup in its strings has been made tags."""


@dataclass(frozen=True, slots=True)
class Contents:
    """What a reader found in a document."""

    units: list[Unit]
    source_language: str | None = None
    """Given only by bilingual files."""
    target_language: str | None = None


class Filling(StrEnum):
    """What made a target that the translator has not edited."""

    MACHINE = "machine"
    MEMORY = "memory"
    REPETITION = "repetition"


@dataclass(frozen=True, slots=True)
class Translation:
    """A unit's target.

    Its tags are well nested and are exactly the source's, in any order, perhaps around nothing.
    A pair that spans several sentences may occur more than once. The status is the lowest of
    the unit's segments; UNTRANSLATED, with an empty target, takes away a file's own translation.
    """

    source: Text
    target: Text
    status: Status
    filling: Filling | None = None
    percent: int | None = None
    """Of the match that filled it."""


class Reading(IntEnum):
    """An edition of the rules by which readers find units and tags.

    A project keeps the units that it was given, so a writer must be able to find them again by
    the rules of any release. A reader's change to units, addresses or tags is made conditional on
    the edition that brought it.
    """

    FIRST = 1
    LATEST = 2


class Translations:
    """The targets to write. A unit without one stays as it is in the original."""

    def __init__(
        self,
        by_address: Mapping[str, Translation],
        reading: Reading = Reading.LATEST,
        anchors: frozenset[str] = frozenset(),
    ) -> None:
        self.anchors = anchors
        """Places that links in the project's other documents lead to."""
        self.reading = reading
        """The rules by which the writer must find the units."""
        self._by_address = by_address
        self._unplaced = set(by_address)

    def under(self, reading: Reading) -> "Translations":
        return Translations(self._by_address, reading, self.anchors)

    def of(self, address: str, source: Text) -> Translation | None:
        """The translation of the unit that a writer has just read again."""
        translation = self._by_address.get(address)
        if translation is None or translation.source != source:
            return None
        self._unplaced.discard(address)
        return translation

    def require_all_placed(self) -> None:
        if self._unplaced:
            raise FormatError(
                f"{len(self._unplaced)} translated paragraphs no longer match the original. "
                "Update the project with the same document, then export again."
            )


class Format(Protocol):
    """The two functions of a format's module."""

    def read(self, data: bytes, languages: LanguagePair) -> Contents:
        """By the latest rules. A language that is not known yet is empty."""

    def write(self, data: bytes, translations: Translations, languages: LanguagePair) -> bytes: ...
