"""The files that no output ever replaces. They are known by their content, not their ending."""

import json
import os
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from catdesk.database import file_uri
from catdesk.outputs.record import is_noted_original, is_output

# SQLite's application_id, at byte 68 of its header. A damaged file usually still has it.
SIGNATURES = {
    b"CATp": "a catdesk project or task",
    b"CDtm": "a catdesk memory",
    b"CDgl": "a catdesk glossary",
    b"CATt": "a catdesk trial",
    b"cdJG": "a catdesk judgements file",
    b"cdRT": "a catdesk rating file",
}
_HEAD_BYTES = 4096


def protection(path: Path, inputs: Sequence[Path]) -> str | None:
    """What the existing file is, if that is a reason never to replace it."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith(b"SQLite format 3\0") and head[68:72] in SIGNATURES:
        return SIGNATURES[head[68:72]]
    if _is_key_file(head):
        return "a trial's key file"
    if any(_same_file(path, each) for each in inputs):
        return "an original that this output is made from"
    # An export with nothing translated yet can equal the original, and may be replaced.
    exported = is_output(path)
    if (not exported and is_noted_original(path)) or any(
        _is_original_in(each, path, by_content=not exported) for each in inputs
    ):
        return "a document's original"
    return None


def _is_key_file(head: bytes) -> bool:
    """The columns code and name over a translator's code, however a spreadsheet saved them."""
    lines = head.replace(b"\0", b"").decode("ascii", "ignore").lower().splitlines()
    rows = ({cell.strip(' "') for cell in re.split("[,;\t]", line)} for line in lines)
    return any({"code", "name"} <= row for row in rows) and any(
        re.fullmatch(r"t\d\d+", cell) for row in rows for cell in row
    )


def _is_original_in(project: Path, path: Path, *, by_content: bool) -> bool:
    """The project knows its originals, also those that it took in on another computer."""
    # An input that is no project has none.
    with (
        suppress(sqlite3.DatabaseError),
        closing(sqlite3.connect(file_uri(project, "ro"), uri=True, timeout=30)) as db,
    ):
        places = db.execute("SELECT path FROM originals WHERE path IS NOT NULL").fetchall()
        folder = project.resolve().parent
        if any(_same_file(path, folder / way) for (ways,) in places for way in json.loads(ways)):
            return True
        alike = db.execute(
            "SELECT data FROM originals WHERE length(data) = ?", [path.stat().st_size]
        ).fetchall()
        return by_content and bool(alike) and (path.read_bytes(),) in alike
    return False


def _same_file(one: Path, other: Path) -> bool:
    return os.path.exists(other) and one.samefile(other)  # noqa: PTH110 - Path.exists can raise
