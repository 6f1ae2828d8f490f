"""Bytes to text, for files that do not declare their encoding."""

from dataclasses import dataclass

import chardet

from catdesk.errors import CatdeskError

# Nobody saves documents in these 7-bit mail encodings, and plain ASCII can look like them.
_NOT_FOR_FILES = ("utf-7", "hz")


@dataclass(frozen=True, slots=True)
class DecodedText:
    """Text, with the encoding that it was found to be in."""

    text: str
    """Without any byte order mark; line ends are as in the file."""
    encoding: str
    """A Python codec name; utf-8-sig, utf-16 and utf-32 mean that there was a byte order mark."""


def decode(data: bytes) -> DecodedText:
    encoding = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_NOT_FOR_FILES,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise CatdeskError("This is not a text file, or it is damaged. Save it again as UTF-8.")
    return DecodedText(data.decode(encoding), encoding)
