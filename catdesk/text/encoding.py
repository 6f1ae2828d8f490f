"""Bytes to text, for files that do not declare their encoding."""

import chardet

from catdesk.errors import CatdeskError

# Nobody saves documents in these 7-bit mail encodings, and plain ASCII can look like them.
_NOT_FOR_FILES = ("utf-7", "hz")


def decode(data: bytes) -> str:
    """Without any byte order mark; line ends are as in the file."""
    return data.decode(detect_encoding(data))


def detect_encoding(data: bytes) -> str:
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
    return encoding
