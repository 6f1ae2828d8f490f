"""The files that were opened last."""

from pathlib import Path

from catdesk.ui.preferences import change_preference, preference

_KEPT = 8


def recent_files() -> list[Path]:
    return [path for path in map(Path, preference("recent", [])) if path.is_file()]


def remember(path: Path) -> None:
    newest = str(path.resolve())
    change_preference("recent", [newest], lambda paths: [*dict.fromkeys([newest, *paths])][:_KEPT])
