"""A glossary's entries."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from catdesk.errors import CatdeskError

MAX_TERM_CHARACTERS = 500

_SPACES = re.compile(r"[ \x00-\x1f]+")  # No-break spaces are part of a term's spelling.


class TermKind(StrEnum):
    """Whether a term is to be used, avoided or left untranslated."""

    APPROVED = "approved"
    FORBIDDEN = "forbidden"
    """The target must not be used for the source; with no source, not at all."""
    DO_NOT_TRANSLATE = "do-not-translate"
    """The target is the source."""


class TermError(CatdeskError):
    """A term is incomplete or too long."""


@dataclass(frozen=True, slots=True)
class Term:
    """A glossary entry."""

    source: str
    target: str
    kind: TermKind = TermKind.APPROVED
    note: str = ""

    @staticmethod
    def typed(
        source: str, target: str, kind: TermKind = TermKind.APPROVED, note: str = ""
    ) -> "Term":
        """A term from what someone typed or selected: tidied, and refused if incomplete."""
        source, target = _tidy(source), _tidy(target)
        if kind is TermKind.DO_NOT_TRANSLATE:
            target = source
        if not source and kind is not TermKind.FORBIDDEN:
            raise TermError("The source term is missing.")
        if not target:
            raise TermError("The translation is missing.")
        if max(len(source), len(target)) > MAX_TERM_CHARACTERS:
            raise TermError(f"A term can have at most {MAX_TERM_CHARACTERS} characters.")
        return Term(source, target, kind, _tidy(note))

    @property
    def pair(self) -> tuple[str, str]:
        """What identifies the entry: a glossary holds each pair once."""
        return self.source, self.target


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip())
