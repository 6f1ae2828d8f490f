"""What a check is given, and what it reports."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from catdesk.checks.quantities import Quantity, quantities
from catdesk.checks.spelling.speller import Speller
from catdesk.formats.embedded.codes import embedded_codes
from catdesk.memory.glossary.lookup import Glossary, TermMatch
from catdesk.stored import stored
from catdesk.text.icu import IcuError
from catdesk.text.languages import LanguagePair
from catdesk.text.placeholders import masked
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Text
from catdesk.text.words import without_hints


class Severity(StrEnum):
    """How serious a finding is."""

    ERROR = "error"
    """The translation, or the file made from it, is very likely wrong."""
    WARNING = "warning"


@stored("line_characters lines characters_per_second")
@dataclass(frozen=True, slots=True)
class SubtitleLimits:
    """How much text a subtitle may hold."""

    line_characters: int = 42
    lines: int = 2
    characters_per_second: float = 20


@dataclass(frozen=True, slots=True)
class CheckSettings:
    """What a project's segments are held to."""

    languages: LanguagePair
    glossary: Glossary | None = None
    speller: Speller | None = None
    subtitles: SubtitleLimits = SubtitleLimits()


@dataclass(frozen=True, slots=True)
class MarkStyle:
    """One way to write apostrophes, quotes or spaces."""

    aspect: str
    mark: str


@dataclass(frozen=True, slots=True)
class Departure:
    """A style that is not the project's usual one: the usual mark, and how many segments differ."""

    usual: str
    segments: int


@dataclass(frozen=True)
class CheckedSegment:
    """A segment under check."""

    source: Text
    target: Text
    settings: CheckSettings
    duration_ms: int | None = None
    """Given for subtitles only."""
    translations: Mapping[str, int] = field(default_factory=dict)
    """How often the segments with this source, this one included, have each `wording`."""
    departures: Mapping[MarkStyle, Departure] = field(default_factory=dict)
    """Where the target differs from the rest of the project; see `typography.HouseStyle`."""
    note: str = ""
    tag_names: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def source_prose(self) -> str:
        return _prose(self.source.plain)

    @cached_property
    def target_prose(self) -> str:
        """The plain target with placeholders, addresses, code and markup blanked out, in place."""
        return _prose(self.target.plain)

    @cached_property
    def source_quantities(self) -> list[Quantity]:
        return quantities(self.source_prose, self.settings.languages.source)

    @cached_property
    def target_quantities(self) -> list[Quantity]:
        return quantities(self.target_prose, self.settings.languages.target)

    @cached_property
    def terms(self) -> list[TermMatch]:
        glossary = self.settings.glossary
        return glossary.find(self.source.plain) if glossary else []


@dataclass(frozen=True, slots=True)
class Fault:
    """What one check finds wrong with a segment."""

    message: str
    subject: str = ""
    """What it is about. An ignored finding stays ignored while its subject is the same."""
    span: Span | None = None
    """In the plain target."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault as it is reported, with the name and severity of its check."""

    check: str
    severity: Severity
    message: str
    subject: str
    span: Span | None
    """In the target, where a tag counts as one character."""


def wording(text: Text) -> str:
    """What makes two sources, or two targets, the same: tags and spacing do not count."""
    # Tags and unusual spaces are not printable. A large project has all its sources asked at once.
    if text.coded.isprintable() and "  " not in text.coded:
        return text.coded.strip()
    return " ".join(without_hints(text.plain).split())


def _prose(plain: str) -> str:
    if "<" in plain or "{" in plain:
        with suppress(IcuError):
            letters = list(plain)
            for code in embedded_codes(plain):
                letters[code.start : code.end] = "\ufffc" * len(code.raw)
            plain = "".join(letters)
    return masked(plain)
