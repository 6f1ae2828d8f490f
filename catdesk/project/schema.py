"""The project file's format."""

from catdesk.database import FileKind
from catdesk.folders import resource

SUFFIX = ".catdesk"


def _scripts(version: int) -> list[str]:
    folder = resource("schema", "project", str(version))
    return [script.read_text("utf-8") for script in sorted(folder.glob("*.sql"))]


PROJECT = FileKind(
    "project",
    b"CATp",
    (
        (*_scripts(1),),
        (*_scripts(2),),
    ),
)
