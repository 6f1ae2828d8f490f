"""A document that is a text file: its characters, and how they were stored."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from catdesk.formats.units import FormatError, Reading
from catdesk.text.encoding import detect_encoding

LINE_END = re.compile(r"\r\n|\r|\n")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"\r\n?|[\v\f]")
# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def printable(text: str) -> str:
    """Without the control characters that markup forbids, and with every line break as \\n."""
    return _BREAKS.sub("\n", _CONTROLS.sub("", text))


@dataclass(frozen=True, slots=True)
class Splice:
    """Replaces the characters from `start` to `end`."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Splice]) -> str:
    """Apply edits that do not overlap. Insertions at one place keep their order."""
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


@dataclass(frozen=True, slots=True)
class TextFile:
    """A decoded file that knows how to be encoded again."""

    data: bytes
    text: str
    encoding: str
    mark: bytes
    """The byte order mark, if there is one."""
    reading: Reading
    """The rules by which its text is to be found."""

    @staticmethod
    def read(
        data: bytes,
        declared: str | None = None,
        languages: Sequence[str] = (),
        reading: Reading = Reading.LATEST,
    ) -> "TextFile":
        """Decode as the byte order mark says, else as declared, else as detected."""
        languages = languages if reading > Reading.FIRST else ()
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encoding = _MARKS.get(mark) or declared or detect_encoding(data, languages)
        try:
            text = data[len(mark) :].decode(encoding)
            return TextFile(data, text, codecs.lookup(encoding).name, mark, reading)
        except (LookupError, ValueError) as error:
            raise FormatError(
                f"It cannot be read in the encoding that it declares ({encoding}). "
                "Save it again as UTF-8, and declare that."
            ) from error

    @property
    def line_end(self) -> str:
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")

    def encoded(self, text: str) -> bytes:
        """The bytes for a new text: in the file's own Unicode encoding, or else in UTF-8.

        A legacy code page may lack the target's letters, and its readers would have to guess it.
        """
        if text == self.text:
            return self.data
        return self.mark + text.encode(self.encoding if self.is_unicode else "utf-8")

    def encoded_with_references(self, text: str) -> bytes:
        """For markup that declares its encoding: what that lacks is written as &#269;."""
        return self.mark + text.encode(self.encoding, "xmlcharrefreplace")

    def encoded_for_guessers(self, text: str) -> bytes:
        """For formats that cannot declare an encoding: a change to UTF-8 gets a byte order mark.

        Programs that expected the old code page recognise the change by it.
        """
        data = self.encoded(text)
        changed = not self.is_unicode and not self.data.isascii() and text != self.text
        return codecs.BOM_UTF8 + data if changed else data
