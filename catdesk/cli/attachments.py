"""What the commands for a project's memories and glossaries share."""

from collections.abc import Callable, Sequence
from pathlib import Path

from catdesk.cli.output import Row, print_rows
from catdesk.errors import CatdeskError
from catdesk.project.attachments import Attachment, File


def use_of(writable: bool) -> str:
    return "reading and writing" if writable else "reading"


def attached_path(attachments: Sequence[Attachment[File]], path: Path, listing: str) -> Path:
    if all(each.path != path.resolve() for each in attachments):
        raise CatdeskError(f"The project does not use {path}. See “catdesk {listing}”.")
    return path.resolve()


def print_attachments(
    attachments: Sequence[Attachment[File]], unit: str, size: Callable[[File], int], as_json: bool
) -> None:
    def line(row: Row) -> str:
        state = row["fault"] or f"{unit}: {row[unit]:,}"
        return f"{row['path']}\t{use_of(bool(row['writable']))}\t{state}"

    rows = (
        {
            "path": str(each.path),
            "writable": each.writable,
            unit: size(each.file) if each.file else None,
            "fault": each.fault or None,
        }
        for each in attachments
    )
    print_rows(rows, as_json, line)
