"""What a session offers. A translator chooses the aids; a trial's condition sets it all."""

from dataclasses import dataclass, replace
from enum import Flag, StrEnum, auto
from pathlib import Path

from catdesk.project.project import Project
from catdesk.stored import flat_plain, from_flat, stored

_TYPOGRAPHY = "typography"
"""A setting of its own, since a client presets it."""


class Display(StrEnum):
    """How confidence is shown."""

    COLOURS = "colours"
    PLAIN = "plain"
    HIDE_DOUBTFUL = "hide_doubtful"
    ALTERNATIVES = "alternatives"


@stored(
    "suggestions display mark_doubtful machine_translation learning refitting memory repetitions "
    "glossary typography model"
)
@dataclass(frozen=True, slots=True)
class Aids:
    """The help that the editor gives."""

    suggestions: bool = True
    display: Display = Display.COLOURS
    mark_doubtful: bool = False
    """Mark the doubtful words of machine translation until they are edited or confirmed."""
    machine_translation: bool = True
    """Whether the translator may fill targets with machine translation."""
    learning: bool = True
    refitting: bool = True
    """Whether the confidence estimator is refitted to this translator."""
    memory: bool = True
    repetitions: bool = True
    glossary: bool = True
    typography: bool = True
    """Whether typed quotation marks, apostrophes and spaces become the target language's."""
    model: str | None = None
    """None for the best installed model of the language pair."""


class Permission(Flag):
    """What a translator may do, besides translating."""

    FILES = auto()
    """Open, add, update and export documents and terms, and save under another name."""
    SEGMENTS = auto()
    """Split, merge, lock, annotate and pretranslate."""
    SETTINGS = auto()
    """Choose aids, models and checks, and keep own words and calibration beyond the session."""
    MEMORIES = auto()
    """Attach memories, and write to them."""
    STUDY = auto()
    """See statistics, replays and reports, and stop or erase the log."""


@dataclass(frozen=True, slots=True)
class Policy:
    """The aids, commands, segments and memories that a session offers."""

    aids: Aids = Aids()
    permissions: Permission = ~Permission(0)
    documents: frozenset[int] | None = None
    """The only ones that may be seen, searched or learned from; None for all."""
    memories: tuple[Path, ...] = ()
    """Without the permission for memories, these are read in place of the project's."""

    def allows(self, permission: Permission) -> bool:
        return permission in self.permissions


def stored_aids(project: Project) -> Aids:
    aids = from_flat(project.setting("aids", {}), Aids)
    typography = project.setting(_TYPOGRAPHY, True)
    return replace(aids, display=Display(aids.display), typography=typography)


def store_aids(project: Project, aids: Aids) -> None:
    choices = flat_plain(aids)
    project.set_setting(_TYPOGRAPHY, choices.pop("typography"))
    project.set_setting("aids", choices)
