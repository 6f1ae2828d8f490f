"""How another method of evaluation adds to a study's report and exports."""

from dataclasses import dataclass

from catdesk.study.presentation.blocks import Section
from catdesk.study.presentation.tidy import TidyTable


@dataclass(frozen=True, slots=True)
class Contribution:
    sections: tuple[Section, ...] = ()
    tables: tuple[TidyTable, ...] = ()
    quality: tuple[str, ...] = ()
    """The verdict on quality in plain sentences, which the opening answer gives after speed.
    When nobody has any, the answer says that quality was not measured."""
