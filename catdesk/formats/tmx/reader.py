"""Reading one language pair out of a TMX file, a unit at a time."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.files import MEGABYTE
from catdesk.formats.tmx.inline import read_segments
from catdesk.formats.tmx.languages import closest_variants, standard_tag
from catdesk.formats.tmx.parsing import TmxParser
from catdesk.formats.tmx.unit import PROPERTIES, Context, DamagedUnit, TranslationUnit
from catdesk.formats.units import FormatError
from catdesk.formats.xml import XML_LANG, Element, local
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

MAX_MEMORY_BYTES = 4000 * MEGABYTE
UNITS_PER_REPORT = 500
_LANGUAGES_NAMED = 20
_OMEGAT = {"prev": "x-context-pre", "next": "x-context-post"}
# memoQ keeps a unit's context in the source's <tuv>, as an escaped <seg>.
_MARKUP = re.compile(r"<[^<>]*>")


class UnitReader(ABC):
    """Iterates over the units of another tool's memory, in file order. Progress is in bytes.

    A file that has units, but none in these languages, is refused. So is one with a damaged unit,
    unless the caller will `salvage` the rest and tell the user of what is in `damaged`.
    """

    def __init__(
        self,
        path: Path,
        languages: LanguagePair,
        progress: Progress = unwatched,
        *,
        salvage: bool = False,
    ) -> None:
        self.skipped = 0
        """How many units lack a side."""
        self.damaged: list[DamagedUnit] = []
        self._path = path
        self._origin = Text.of(path.name).coded  # a name need not be valid Unicode
        self._languages = languages
        self._progress = progress
        self._salvage = salvage

    def __iter__(self) -> Iterator[TranslationUnit]:
        sound = False
        try:
            with about(self._path.name):
                size = self._path.stat().st_size
                if size > MAX_MEMORY_BYTES:
                    raise FormatError(
                        f"It is larger than {MAX_MEMORY_BYTES // MEGABYTE:,} MB, the most that "
                        "catdesk imports at once. Split it into smaller files."
                    )
                for unit in self._read(size):
                    sound = True
                    yield unit
                if self.damaged and not (sound and self._salvage):
                    raise FormatError(
                        f"It is damaged at {self.damaged[0]}. "
                        "Export the memory again from the tool that made it."
                    )
        except OSError as error:
            raise CatdeskError(f"{self._path} cannot be read: {error.strerror}.") from error
        self._progress(size, size)

    @abstractmethod
    def _read(self, size: int) -> Iterator[TranslationUnit]: ...

    def _other_languages(self, codes: Iterable[str]) -> FormatError:
        found = ", ".join(list(codes)[:_LANGUAGES_NAMED]) or "not given"
        return FormatError(
            f"It has no units for {self._languages}. Its languages are: {found}. "
            "Choose two of those, or another file."
        )


class TmxReader(UnitReader):
    """The units of a TMX file. One with two translations into the same language gives both."""

    def _read(self, size: int) -> Iterator[TranslationUnit]:
        self._codes_seen: dict[str, None] = {}
        self._has_languages = False
        with self._path.open("rb") as file:
            parser = TmxParser(file)
            self._from_omegat = parser.tool.startswith("OmegaT")
            for found in parser:
                if parser.number % UNITS_PER_REPORT == 1:
                    self._progress(file.tell(), size)
                if isinstance(found, DamagedUnit):
                    self.damaged.append(found)
                    continue
                try:
                    units = list(self._units(found))
                except CatdeskError as error:
                    self.damaged.append(DamagedUnit(parser.number, parser.line, str(error)))
                else:
                    self.skipped += not units
                    yield from units
        if self.skipped and not self._has_languages:
            raise self._other_languages(self._codes_seen)

    def _units(self, tu: Element) -> Iterator[TranslationUnit]:
        codes: list[str] = []
        variants: list[tuple[Element, Element]] = []
        properties: dict[str, str] = {}
        notes: list[str] = []
        for child in tu:
            name = local(child.tag)
            if name == "tuv":
                for seg in child.iterchildren("{*}seg"):
                    # TMX 1.1 and 1.2 have lang for xml:lang.
                    codes.append(child.get(XML_LANG) or child.get("lang") or "")
                    variants.append((child, seg))
            elif name == "prop":
                properties[_OMEGAT.get(kind := child.get("type", ""), kind)] = child.text or ""
            elif name == "note" and child.text:
                notes.append(child.text)
        sources, targets = closest_variants(tuple(codes), self._languages)
        if not (sources and targets):
            self._codes_seen.update(dict.fromkeys(filter(None, codes)))
            return
        self._has_languages = True
        source_tuv, source_seg = variants[sources[0]]
        for prop in source_tuv.iterchildren("{*}prop"):
            properties[prop.get("type", "")] = _MARKUP.sub("", prop.text or "")
        origin, before, after = map(properties.get, PROPERTIES)
        for index in targets:
            tuv, seg = variants[index]
            source, target = read_segments(source_seg, seg, self._from_omegat)
            if source.text.plain.strip() and target.text.plain.strip():
                yield TranslationUnit(
                    source.text,
                    target.text,
                    Context(before, after),
                    origin or self._origin,
                    _latest(tuv, tu, "id"),
                    utc_stamp(_latest(tuv, tu, "date")),
                    "\n".join(notes),
                    source.codes,
                    target.codes,
                    standard_tag(codes[index]),
                )


def _latest(tuv: Element, tu: Element, suffix: str) -> str:
    change, creation = f"change{suffix}", f"creation{suffix}"
    return tuv.get(change) or tu.get(change) or tuv.get(creation) or tu.get(creation) or ""


def utc_stamp(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp.strip())
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return ""
    return f"{moment.isoformat(timespec='seconds')}Z"
