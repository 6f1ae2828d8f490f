"""What a client's glossary says about using a term. What is not understood is never approved."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cache, lru_cache

from catdesk.folders import resource
from catdesk.formats.tables.header import header_key


class FieldRole(StrEnum):
    """What a column of a table, or a field of a termbase, holds."""

    SOURCE = "source"
    TARGET = "target"
    TERM = "term"
    SYNONYM = "synonym"
    NOTE = "note"
    CONTEXT = "context"
    STATUS = "status"
    KIND = "kind"
    APPROVED = "approved"
    PREFERRED = "preferred"
    FORBIDDEN = "forbidden"
    KEEP = "keep"
    CONCEPT = "concept"
    SETTINGS = "settings"


class Usage(IntEnum):
    """How far a term may be used. Where fields disagree, the highest counts."""

    ADMITTED = 0
    PREFERRED = 1
    UNSETTLED = 2
    DEPRECATED = 3
    UNTRANSLATED = 4


@dataclass(frozen=True, slots=True, order=True)
class TermStatus:
    """A term's usage, with the file's own words for one that is unsettled."""

    usage: Usage = Usage.ADMITTED
    words: str = ""


@dataclass(frozen=True, slots=True)
class GlossaryField:
    """A column or field, with the role that its name and its values together show."""

    name: str
    role: FieldRole | None

    @staticmethod
    def of(name: str, role: FieldRole | None, values: Iterable[str]) -> "GlossaryField":
        counts = Counter(filter(None, values))
        if not counts:
            return GlossaryField(name, None)
        if role in (None, FieldRole.KIND, FieldRole.NOTE):
            # The owner of a glossary may call a status anything, in any language.
            known = [value for value in counts if _word(value) in _usages()]
            most = 2 * sum(counts[value] for value in known) >= counts.total()
            telling = any(_usages()[_word(value)] is not Usage.ADMITTED for value in known)
            if (known and role is FieldRole.KIND) or (role is None and most and telling):
                role = FieldRole.STATUS
        return GlossaryField(name, role)

    def status(self, value: str) -> TermStatus:
        said = answer(value)
        match self.role:
            case FieldRole.STATUS | FieldRole.APPROVED if value and said is None:
                usage = usage_named(value)
                return TermStatus(usage, value if usage is Usage.UNSETTLED else "")
            case FieldRole.STATUS if said is False or value.lower() in ("x", "1"):
                # A cross or a number can mean either.
                return TermStatus(Usage.UNSETTLED, value)
            case FieldRole.APPROVED if not said:
                return TermStatus(Usage.UNSETTLED, f"{self.name}: {value or 'empty'}")
            case FieldRole.PREFERRED if said:
                return TermStatus(Usage.PREFERRED)
            case FieldRole.FORBIDDEN if said or role_named(value) is FieldRole.FORBIDDEN:
                return TermStatus(Usage.DEPRECATED)
            case FieldRole.KEEP if value and said is not False:
                return TermStatus(Usage.UNTRANSLATED)
            case FieldRole.SETTINGS if "nonterm" in value.lower():
                return TermStatus(Usage.DEPRECATED)
            case FieldRole.NOTE if _usages().get(_word(value)) is Usage.DEPRECATED:
                return TermStatus(Usage.DEPRECATED)
        return TermStatus()


def role_named(name: str) -> FieldRole | None:
    key = header_key(name)
    if role := words_of("headings").get(key):
        return FieldRole(role)
    return FieldRole.STATUS if any(word in key for word in _status_headings()) else None


@lru_cache(maxsize=1000)
def usage_named(value: str) -> Usage:
    word = _word(value)
    if word in _usages():
        return _usages()[word]
    starts = (usage for start, usage in _usages().items() if word.startswith(start))
    return max((usage for usage in starts if usage > Usage.UNSETTLED), default=Usage.UNSETTLED)


def answer(value: str) -> bool | None:
    """Whether a cell says yes or no; None if it says neither."""
    said = words_of("answers").get(header_key(value) or value)
    return None if said is None else said == "yes"


@cache
def words_of(table: str) -> dict[str, str]:
    """The meaning of each word in a table of the resource."""
    lists = tomllib.loads(resource("glossary-words.toml").read_text(encoding="utf-8"))[table]
    return {
        header_key(word) or word.strip(): meaning
        for meaning, words in lists.items()
        for word in words.split(",")
    }


@cache
def _status_headings() -> list[str]:
    return [word for word, role in words_of("headings").items() if role == FieldRole.STATUS]


@cache
def _usages() -> dict[str, Usage]:
    keeping = (word for word, role in words_of("headings").items() if role == FieldRole.KEEP)
    named = {_word(word): Usage[usage.upper()] for word, usage in words_of("statuses").items()}
    return named | dict.fromkeys(keeping, Usage.UNTRANSLATED)


def _word(value: str) -> str:
    """TBX spells a status as preferredTerm-admn-sts."""
    key = header_key(value).removesuffix("admnsts")
    return key if key in ("term", "nonterm") else key.removesuffix("term")
