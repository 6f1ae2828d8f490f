"""What goes into each window, in the order of the menus. A new feature is one line here."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from catdesk.ui.window_parts import Feature, Tools, WindowParts


def _entry(module: str, name: str = "install") -> Callable[[Any], Any]:
    """Looked up when it is called, since some of these modules use this one."""
    return lambda given: getattr(import_module(f"catdesk.ui.{module}"), name)(given)


def install_tools(tools: Tools) -> None:
    for module in ("trial", "report", "judging"):
        _entry(module, "install_tools")(tools)


def _tools(parts: WindowParts) -> None:
    install_tools(parts.tools)


# Each with whether a trial's translator has it too.
_TABLE: tuple[tuple[Feature, bool], ...] = (
    (_entry("editor.files"), False),
    (_entry("editor.documents"), False),
    (_entry("editor.revision"), False),
    (_entry("editor.export"), False),
    (_entry("editor.review"), False),
    (_entry("editor.saving"), True),
    (_entry("editor.typing"), True),
    (_entry("editor.segments"), False),
    (_entry("editor.pretranslation"), False),
    (_entry("editor.suggestions"), True),
    (_entry("editor.aids"), False),
    (_entry("editor.progress"), True),
    (_entry("models"), False),
    (_entry("memory"), True),
    (_entry("finding"), True),
    (_entry("glossary"), True),
    (_entry("checks"), True),
    (_entry("learning"), True),
    (_entry("confidence"), True),
    (_entry("report"), True),
    (_entry("editor.log"), False),
    (_tools, False),
    (_entry("editor.view"), True),
    (_entry("editor.closing"), True),
)
FEATURES = tuple(feature for feature, _ in _TABLE)
TRIAL_FEATURES = tuple(feature for feature, in_trials in _TABLE if in_trials)

OPENERS: tuple[Callable[[Path], QWidget | None], ...] = (
    _entry("trial", "window_for"),
    _entry("judging", "window_for"),
)
STUDY_SUFFIXES = (".cattrial", ".cattask", ".judgements", ".rating")
"""Of the files that the openers take."""
