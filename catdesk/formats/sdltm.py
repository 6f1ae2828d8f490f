"""Trados memories: SQLite files with each segment as XML. They are only ever read."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from lxml import etree

from catdesk.errors import CatdeskError, about
from catdesk.files import MEGABYTE
from catdesk.formats.tmx.controls import without_controls
from catdesk.formats.tmx.inline import InlineTag, numbered
from catdesk.formats.tmx.languages import closest_variants, standard_tag
from catdesk.formats.tmx.reader import UNITS_PER_REPORT, UnitReader, utc_stamp
from catdesk.formats.tmx.unit import Context, DamagedUnit, NativeCode, TranslationUnit
from catdesk.formats.units import FormatError
from catdesk.formats.xml import Element
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import TagKind, Text

MAX_SEGMENT_BYTES = 10 * MEGABYTE
# The other types are Standalone, TextPlaceholder, LockedContent, UnmatchedStart and UnmatchedEnd.
_KINDS = {"Start": TagKind.OPEN, "End": TagKind.CLOSE}
_POSITIONS = {"UnmatchedStart": "begin", "UnmatchedEnd": "end"}
# Most segments are one piece of text with nothing to unescape, and need no parser.
_PLAIN = re.compile(
    rb"<Segment[^<>]*><Elements><Text><Value>([^<&\0-\x1f]*)</Value></Text></Elements>"
    rb"<CultureName>[\w-]*</CultureName></Segment>"
)
# A view of that name would be the file's own code, and could run for ever.
_TABLES = """SELECT count(*) FROM sqlite_master WHERE type = 'table' AND rootpage > 0
    AND name IN ('translation_memories', 'translation_units')"""
_UNITS = """SELECT
    CAST(ifnull(source_segment, '') AS BLOB), CAST(ifnull(target_segment, '') AS BLOB),
    CAST(ifnull(change_user, '') AS TEXT), CAST(ifnull(change_date, '') AS TEXT)
    FROM translation_units ORDER BY id"""


class SdltmReader(UnitReader):
    """The units of a Trados memory, in either direction."""

    def _read(self, size: int) -> Iterator[TranslationUnit]:
        with _opened(self._path) as db:
            codes = _language_codes(db)
            sources, targets = closest_variants(codes, self._languages)
            if not (sources and targets):
                raise self._other_languages(codes)
            ((total,),) = db.execute("SELECT count(*) FROM translation_units")
            (encoding,) = db.execute("PRAGMA encoding").fetchone()
            parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
            for number, (*segments, user, date) in enumerate(db.execute(_UNITS), 1):
                if number % UNITS_PER_REPORT == 1:
                    self._progress(size * (number - 1) // max(total, number), size)
                try:
                    if encoding != "UTF-8":
                        segments = [each.decode(encoding).encode() for each in segments]
                    source, target = segments[sources[0]], segments[targets[0]]
                    unit = self._unit(_parts(source, parser), _parts(target, parser), user, date)
                except (etree.XMLSyntaxError, UnicodeError, CatdeskError) as error:
                    self.damaged.append(
                        DamagedUnit(number, None, getattr(error, "msg", str(error)))
                    )
                    continue
                if unit.source.plain.strip() and unit.target.plain.strip():
                    yield replace(unit, target_language=standard_tag(codes[targets[0]]))
                else:
                    self.skipped += 1

    def _unit(
        self, source: list[str | InlineTag], target: list[str | InlineTag], user: str, date: str
    ) -> TranslationUnit:
        # Trados keeps only a hash of a unit's context.
        made = (Context(), self._origin, user, utc_stamp(date), "")
        match source, target:
            case [str(one)], [str(other)]:
                return TranslationUnit(Text.of(one), Text.of(other), *made)
        first, second = numbered(source, target)
        return TranslationUnit(first.text, second.text, *made, first.codes, second.codes)


def sdltm_languages(path: Path) -> LanguagePair:
    with about(path.name), _opened(path) as db:
        return LanguagePair.parse(*_language_codes(db))


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """As immutable, so that SQLite takes no lock and puts no journal beside the file."""
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_SEGMENT_BYTES)
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA cell_size_check = ON")
            if db.execute(_TABLES).fetchone() != (2,):
                raise sqlite3.DatabaseError("it has no translation units")
            yield db
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise FormatError(
            f"It is not a Trados memory, or it is damaged or encrypted ({error}). "
            "Ask for the memory as TMX."
        ) from error


def _language_codes(db: sqlite3.Connection) -> tuple[str, str]:
    query = "SELECT DISTINCT source_language, target_language FROM translation_memories LIMIT 2"
    pairs = db.execute(query).fetchall()
    if len(pairs) != 1:
        raise sqlite3.DatabaseError("it does not name one pair of languages")
    return str(pairs[0][0]), str(pairs[0][1])


def _parts(segment: bytes, parser: etree.XMLParser) -> list[str | InlineTag]:
    """Of Elements only: old files repeat the last one in LastElement."""
    if not segment:
        return []
    if plain := _PLAIN.fullmatch(segment):
        return [plain[1].decode()]
    if b"<!DOCTYPE" in segment:
        raise FormatError("it declares entities")
    try:
        root = etree.fromstring(segment, parser)
    except etree.XMLSyntaxError:
        # .NET writes Word's control characters as references, which XML forbids.
        root = etree.fromstring(without_controls(segment), parser)
    return [
        _part(each)
        for held in root.iterchildren("Elements")
        for each in held.iterchildren("Text", "Tag")
    ]


def _part(element: Element) -> str | InlineTag:
    fields = {child.tag: child.text or "" for child in element}
    if element.tag == "Text":
        return fields.get("Value", "")
    kind, aligned = fields.get("Type", ""), fields.get("AlignmentAnchor", "0")
    code = NativeCode(fields.get("TextEquivalent", ""), position=_POSITIONS.get(kind, ""))
    match = None if aligned == "0" else aligned
    return InlineTag(_KINDS.get(kind, TagKind.SINGLE), fields.get("Anchor", ""), match, code)
