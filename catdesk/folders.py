"""Where catdesk keeps its own files. The variable CATDESK_HOME moves them all."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs


def data_folder(*parts: str) -> Path:
    """A folder, made if needed, for what must be kept: settings, backups, dictionaries."""
    return _made(_roots()[0].joinpath(*parts))


def cache_folder(*parts: str) -> Path:
    """A folder, made if needed, for what can be computed again."""
    return _made(_roots()[1].joinpath(*parts))


def models_folder() -> Path:
    """The folder of downloaded models. CATDESK_MODELS moves it alone."""
    return _made(_roots()[2])


def is_internal(path: Path) -> bool:
    """Whether it lies in one of those three."""
    return any(path.resolve().is_relative_to(root.resolve()) for root in _roots())


def resource(*parts: str) -> Path:
    """A file or folder that ships with catdesk."""
    return Path(str(files("catdesk.resources"))).joinpath(*parts)


def _roots() -> tuple[Path, Path, Path]:
    if home := os.environ.get("CATDESK_HOME"):
        data, cache = Path(home), Path(home, "cache")
    else:
        data = platformdirs.user_data_path("catdesk", appauthor=False)
        cache = platformdirs.user_cache_path("catdesk", appauthor=False)
    return data, cache, Path(os.environ.get("CATDESK_MODELS") or data / "models")


def _made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder
