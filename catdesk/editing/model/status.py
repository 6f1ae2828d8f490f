"""Whether a session has its model."""

from dataclasses import dataclass
from enum import Enum, auto


class ModelState(Enum):
    """How far loading a model has come."""

    ABSENT = auto()
    LOADING = auto()
    READY = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class ModelStatus:
    """Which model is loaded or loading, or why none is."""

    state: ModelState = ModelState.ABSENT
    name: str = ""
    revision: str = ""
    message: str = ""
    """Why there are no suggestions. With READY, a notice about the last request only."""
    label: str = ""
    """With READY, the name that may be stored: never a path."""
