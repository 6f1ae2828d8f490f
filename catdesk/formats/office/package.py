"""The ZIP archive of an office document, within limits. Untouched parts keep their bytes."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import unquote

from lxml import etree

from catdesk.files import MEGABYTE
from catdesk.formats.units import FormatError, Reading
from catdesk.formats.xml import Element, parse_xml

MAX_PARTS = 50_000
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_XML_BYTES = 300 * MEGABYTE
"""Of the parts that are read. A tree takes about ten times the memory of its text."""

PASSWORD = "It is protected by a password. Open it, save a copy without one, and add the copy."
_DAMAGED = "It is damaged or incomplete. Ask for a new copy."
_COMPOUND_FILE = bytes.fromhex("d0cf11e0")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class Relationship:
    """A link from one part of a package to another."""

    id: str
    kind: str
    """The last word of its type, which is the same in Strict and Transitional files."""
    part: str


class Package:
    """A ZIP archive of parts, most of them XML."""

    def __init__(self, data: bytes, reading: Reading = Reading.LATEST) -> None:
        self.reading = reading
        """The rules by which its text is to be found."""
        self._data = data
        self._archive = _opened(data)
        # Part names are compared without regard to case, and some tools write backslashes.
        self._members = {_key(member.filename): member for member in self._archive.infolist()}
        self._roots: dict[str, Element] = {}
        self._changed: dict[str, bytes | None] = {}
        self._xml_bytes = 0

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._members

    @property
    def parts(self) -> list[str]:
        return [member.filename for member in self._members.values()]

    def bytes_of(self, part: str) -> bytes:
        if part not in self:
            raise FormatError(f"It is damaged: its part {part} is missing. Ask for a new copy.")
        member = self._members[_key(part)]
        self._xml_bytes += member.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise _too_large("text and formatting", MAX_XML_BYTES)
        return self._archive.read(member)

    def opened(self, part: str) -> IO[bytes]:
        """For a part that is too large to be held in memory."""
        return self._archive.open(self._members[_key(part)])

    def root(self, part: str) -> Element:
        """A part's tree. Changes to it are saved once the part has been `touch`ed."""
        key = _key(part)
        if key not in self._roots:
            root = parse_xml(self.bytes_of(part))
            if next(root.iter(etree.Entity), None) is not None:
                raise FormatError(
                    "It uses XML entities, which office documents may not. "
                    "Open it, save it again, and add the new file."
                )
            self._roots[key] = root
        return self._roots[key]

    def touch(self, part: str) -> None:
        self._changed[_key(part)] = None

    def touched(self, part: str) -> bool:
        return _key(part) in self._changed

    def replace(self, part: str, data: bytes) -> None:
        self._changed[_key(part)] = data

    def relationships(self, part: str) -> Iterator[Relationship]:
        """To the parts that are in the package. The package's own are those of the part ""."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return
        for link in self.root(listing).iterchildren("{*}Relationship"):
            path = posixpath.join(folder, link.get("Target", "").replace("\\", "/"))
            path = posixpath.normpath(path).lstrip("/")
            if path not in self:
                path = unquote(path)
            if link.get("TargetMode") != "External" and path in self:
                kind = link.get("Type", "").rpartition("/")[2]
                yield Relationship(link.get("Id", ""), kind, self._members[_key(path)].filename)

    def related(self, part: str, *kinds: str) -> list[str]:
        """Each once, by kind and then by name, so that header2 comes before header10."""
        found = {
            (kinds.index(link.kind), len(link.part), link.part)
            for link in self.relationships(part)
            if link.kind in kinds
        }
        return list(dict.fromkeys(name for *_, name in sorted(found)))

    def main_part(self, root_name: str, description: str) -> str:
        for part in self.related("", "officeDocument"):
            if self.root(part).tag.endswith("}" + root_name):
                return part
        raise not_a(description)

    def saved(self) -> bytes:
        if not self._changed:
            return self._data
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for key, member in self._members.items():
                copy = zipfile.ZipInfo(member.filename, member.date_time)
                copy.compress_type, copy.external_attr = member.compress_type, member.external_attr
                if key in self._changed:
                    archive.writestr(copy, self._changed[key] or _serialised(self._roots[key]))
                    continue
                with self._archive.open(member) as source, archive.open(copy, "w") as target:
                    shutil.copyfileobj(source, target, MEGABYTE)
        return output.getvalue()


def not_a(description: str) -> FormatError:
    return FormatError(
        f"It is not {description}, whatever its name says, or it is damaged. "
        "Check its ending, or ask for a new copy."
    )


def _key(part: str) -> str:
    return part.replace("\\", "/").lower()


def _serialised(root: Element) -> bytes:
    return etree.tostring(
        root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True
    )


def _opened(data: bytes) -> zipfile.ZipFile:
    """The archive, with every member checked now, so that export cannot fail on one later."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise FormatError(PASSWORD)
        raise FormatError(
            "It is in Office's old format (.doc, .ppt or .xls), whatever its name says. "
            "Open it, and save it in the current format."
        )
    if not data.startswith(b"PK"):
        raise not_a("an office document")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check_listing(archive.infolist())
        for member in archive.infolist():
            with archive.open(member) as stream:
                while stream.read(MEGABYTE):
                    pass
    except _ZIP_ERRORS as error:
        raise FormatError(_DAMAGED) from error
    return archive


def _check_listing(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_PARTS:
        raise FormatError(f"It has more than {MAX_PARTS:,} parts. Split it into smaller documents.")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise _too_large("contents", MAX_UNPACKED_BYTES)
    for member in members:
        if member.flag_bits & 1:
            raise FormatError(PASSWORD)
        # Office formats allow only these two, and zipfile unpacks the others without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError(_DAMAGED)


def _too_large(what: str, limit: int) -> FormatError:
    return FormatError(
        f"Its {what} unpack to more than {limit // MEGABYTE:,} MB, the most that catdesk reads. "
        "Split it into smaller documents."
    )
