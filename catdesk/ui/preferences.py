"""What the user has chosen for all projects: theme, font size, keys, layout, recent files.

Every window and process shares them, so none keeps a copy that it writes back later.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QLockFile, QSettings

from catdesk.folders import data_folder

Value = TypeVar("Value")

_LOCK_WAIT_MS = 2000
_RECENT = 8


def preference(key: str, default: Any = None) -> Any:
    """The stored JSON value, or `default` if there is none of the same type."""
    try:
        value = json.loads(str(_settings().value(key, "")))
    except ValueError:
        return default
    return value if default is None or isinstance(value, type(default)) else default


def set_preference(key: str, value: Any) -> None:
    """QSettings merges this one key into the file."""
    settings = _settings()
    settings.setValue(key, json.dumps(value))
    settings.sync()


def change_preference(key: str, default: Value, change: Callable[[Value], Value]) -> None:
    """Change a list or table as it is stored now, while other processes wait."""
    lock = QLockFile(str(data_folder() / "settings.lock"))
    lock.tryLock(_LOCK_WAIT_MS)  # A process that hangs must not hang this one.
    try:
        set_preference(key, change(preference(key, default)))
    finally:
        lock.unlock()


def recent_files() -> list[Path]:
    return [path for path in map(Path, preference("recent", [])) if path.is_file()]


def remember(path: Path) -> None:
    new = str(path.resolve())
    change_preference("recent", [new], lambda paths: [*dict.fromkeys([new, *paths])][:_RECENT])


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
