"""The help that the editor gives. A translator chooses it; in a trial the condition does."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from catdesk.project.project import Project


class Display(StrEnum):
    """How confidence is shown."""

    COLOURS = "colours"
    PLAIN = "plain"
    HIDE_DOUBTFUL = "hide_doubtful"
    ALTERNATIVES = "alternatives"


@dataclass(frozen=True, slots=True)
class Aids:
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
    model: str | None = None
    """None for the best installed model of the language pair."""


def stored_aids(project: Project) -> Aids:
    aids = Aids(**project.setting("aids", {}))
    return replace(aids, display=Display(aids.display))


def store_aids(project: Project, aids: Aids) -> None:
    project.set_setting("aids", asdict(aids))
