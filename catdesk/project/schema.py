"""The project file's format."""

import sqlite3

from catdesk.database import FileKind
from catdesk.folders import resource

SUFFIX = ".catdesk"


def _scripts(version: int) -> list[str]:
    folder = resource("schema", "project", str(version))
    return [script.read_text("utf-8") for script in sorted(folder.glob("*.sql"))]


def _trace_provenance(db: sqlite3.Connection) -> None:
    from catdesk.project.tracing import trace_provenance

    trace_provenance(db)


PROJECT = FileKind(
    "project",
    b"CATp",
    (
        (*_scripts(1),),
        (
            *_scripts(2),
            _trace_provenance,
        ),
    ),
)
