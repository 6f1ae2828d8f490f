"""Control characters, which XML forbids and memories made from Word files have all the same."""

import codecs
import re
from typing import BinaryIO

_CONTROL = re.compile(
    rb"&#x(0{0,3}[0-8BCEFbcef]|0{0,2}1[0-9A-Fa-f]);|&#0{0,2}([0-8]|1[124-9]|2[0-9]|3[01]);"
)
_RAW_CONTROL = re.compile(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_UNFINISHED = re.compile(rb"&(?:#x?[0-9A-Fa-f]{0,4})?\Z")
_LONGEST = len(b"&#x001E;")
# Word's line break, no-break hyphen and optional hyphen.
_MEANINGS = {0x0B: b"&#xA;", 0x1E: b"&#x2011;", 0x1F: b"&#xAD;"}
# XML 1.0, appendix F.
_UTF_16 = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_CLAIMS_UTF_16 = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']utf-?16""", re.IGNORECASE)


class ControlFilter:
    """A file whose control characters read as what they mean, or as a space."""

    def __init__(self, file: BinaryIO) -> None:
        file.seek(0)
        head = file.read(200)
        file.seek(0)
        wide = _UTF_16.get(head[:2])
        self.encoding = "utf-8" if wide or _CLAIMS_UTF_16.search(head) else None
        """What the parser must assume in place of the declaration. An editor that saves a UTF-16
        file as UTF-8 leaves the declaration as it was."""
        self._file = file
        self._decoder = codecs.getincrementaldecoder(wide)("surrogatepass") if wide else None
        self._held = b""

    def read(self, size: int) -> bytes:
        data = b""
        while not data and (raw := self._file.read(size)):
            if self._decoder:
                # Half a surrogate pair is passed on, for the parser to report.
                raw = self._decoder.decode(raw).encode("utf-8", "surrogatepass")
            data = self._held + raw
            unfinished = _UNFINISHED.search(data, max(0, len(data) - _LONGEST))
            cut = unfinished.start() if unfinished else len(data)
            data, self._held = data[:cut], data[cut:]
        if not data:
            data, self._held = self._held, b""
        return without_controls(data)


def without_controls(data: bytes) -> bytes:
    data = _RAW_CONTROL.sub(lambda found: _meaning(found[0][0]), data)
    return _CONTROL.sub(lambda at: _meaning(int(at[1], 16) if at[1] else int(at[2])), data)


def _meaning(control: int) -> bytes:
    return _MEANINGS.get(control, b" ")
