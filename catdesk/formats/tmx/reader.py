"""Reading one language pair out of a TMX file, a unit at a time."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from catdesk.errors import CatdeskError, about
from catdesk.files import MEGABYTE
from catdesk.formats.tmx.controls import ControlFilter
from catdesk.formats.tmx.inline import read_segments
from catdesk.formats.tmx.languages import closest_variants
from catdesk.formats.tmx.unit import (
    NEXT_PROPERTY,
    ORIGIN_PROPERTY,
    PREVIOUS_PROPERTY,
    Context,
    TranslationUnit,
)
from catdesk.formats.units import FormatError
from catdesk.formats.xml import XML_LANG, Element, local
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

MAX_TMX_BYTES = 4000 * MEGABYTE
_UNITS_PER_REPORT = 500
_LANGUAGES_NAMED = 20
# memoQ keeps a unit's context in the source's <tuv>, as an escaped <seg>.
_MARKUP = re.compile(r"<[^<>]*>")


class TmxReader:
    """Iterates over the units in file order, and counts in `skipped` those that lack a side.

    A unit with two translations into the same language gives both. Progress is in bytes.
    A file that has units, but none in these languages, is refused.
    """

    def __init__(self, path: Path, languages: LanguagePair, progress: Progress = unwatched) -> None:
        self.skipped = 0
        self._path = path
        self._origin = Text.of(path.name).coded  # a name need not be valid Unicode
        self._languages = languages
        self._progress = progress
        self._codes_seen: dict[str, None] = {}
        self._has_languages = False
        self._from_omegat = False

    def __iter__(self) -> Iterator[TranslationUnit]:
        name = self._path.name
        try:
            with self._path.open("rb") as file, about(name):
                yield from self._read(file, self._path.stat().st_size)
        except OSError as error:
            raise CatdeskError(f"{self._path} cannot be read: {error.strerror}.") from error
        except (etree.XMLSyntaxError, UnicodeDecodeError) as error:
            cause = error.reason if isinstance(error, UnicodeDecodeError) else error.msg
            raise CatdeskError(
                f"{name} is not a TMX file, or it is damaged ({cause}). "
                "Export the memory again as TMX from the tool that made it."
            ) from error

    def _read(self, file: BinaryIO, size: int) -> Iterator[TranslationUnit]:
        if size > MAX_TMX_BYTES:
            raise FormatError(
                f"It is larger than {MAX_TMX_BYTES // MEGABYTE:,} MB, the most that catdesk "
                "imports at once. Split it into smaller files."
            )
        _, root = next(_events(file, "start", None))
        if local(root.tag) != "tmx":
            raise FormatError("It is not a TMX file. Export the memory as TMX, and choose that.")
        for count, (_, element) in enumerate(_events(file, "end", ("{*}header", "{*}tu"))):
            if local(element.tag) == "header":
                self._from_omegat = element.get("creationtool", "").startswith("OmegaT")
                continue
            units = list(self._units(element))
            self.skipped += not units
            yield from units
            _release(element)
            if count % _UNITS_PER_REPORT == 1:
                self._progress(file.tell(), size)
        if self.skipped and not self._has_languages:
            found = ", ".join(list(self._codes_seen)[:_LANGUAGES_NAMED]) or "not given"
            raise FormatError(
                f"It has no units for {self._languages}. Its languages are: {found}. "
                "Choose two of those, or another file."
            )
        self._progress(size, size)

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
                properties[child.get("type", "")] = child.text or ""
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
        for index in targets:
            tuv, seg = variants[index]
            source, target = read_segments(source_seg, seg, self._from_omegat)
            if source.text.plain.strip() and target.text.plain.strip():
                yield TranslationUnit(
                    source.text,
                    target.text,
                    _context(properties),
                    properties.get(ORIGIN_PROPERTY) or self._origin,
                    _latest(tuv, tu, "id"),
                    _utc(_latest(tuv, tu, "date")),
                    "\n".join(notes),
                    source.codes,
                    target.codes,
                )


def _events(
    file: BinaryIO, event: str, tags: tuple[str, ...] | None
) -> Iterator[tuple[str, Element]]:
    source = ControlFilter(file)
    yield from etree.iterparse(
        source,
        encoding=source.encoding,
        events=(event,),
        tag=tags,
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
    )


def _release(tu: Element) -> None:
    """Drop what has been read, so that the tree does not grow with the file."""
    tu.clear()
    parent = tu.getparent()
    while parent is not None and tu.getprevious() is not None:
        del parent[0]


def _context(properties: dict[str, str]) -> Context:
    # OmegaT's names for the same thing are prev and next.
    return Context(
        properties.get(PREVIOUS_PROPERTY, properties.get("prev")),
        properties.get(NEXT_PROPERTY, properties.get("next")),
    )


def _latest(tuv: Element, tu: Element, suffix: str) -> str:
    change, creation = f"change{suffix}", f"creation{suffix}"
    return tuv.get(change) or tu.get(change) or tuv.get(creation) or tu.get(creation) or ""


def _utc(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp.strip())
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return ""
    return f"{moment.isoformat(timespec='seconds')}Z"
