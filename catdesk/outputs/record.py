"""Which files catdesk wrote, and which it took in as originals.

The record holds SHA-256 digests alone: no name, path or text. Where it is lost or cannot be
written, catdesk only asks more often.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import digest_of, write_file
from catdesk.folders import data_folder


def note_output(path: Path, kind: str, digest: str) -> None:
    with suppress(OSError, CatdeskError):
        write_file(_entry(path), f"{digest} {_hashed(kind)}".encode())


def is_output(path: Path, kind: str | None = None) -> bool:
    """Whether catdesk wrote just this content at this place, as this kind or as any."""
    with suppress(OSError, ValueError):
        content, written_as = _entry(path).read_text("ascii").split()
        return (kind is None or written_as == _hashed(kind)) and content == digest_of(path)
    return False


def note_original(path: Path, data: bytes) -> None:
    """From now on no output replaces this document, not even if it began as an output."""
    with suppress(OSError):
        (data_folder("outputs", "originals") / hashlib.sha256(data).hexdigest()).touch()
        _entry(path).unlink()


def is_noted_original(path: Path) -> bool:
    with suppress(OSError):
        return (data_folder("outputs", "originals") / digest_of(path)).exists()
    return False


def _entry(path: Path) -> Path:
    return data_folder("outputs") / _hashed(os.path.normcase(os.path.realpath(path)))


def _hashed(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()
