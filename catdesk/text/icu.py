"""The syntax of ICU messages: {count, plural, one {# file} other {# files}}."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from catdesk.text.cldr import locale_of
from catdesk.text.tagged import Text

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
MAX_DEPTH = 10

_CHOICE = re.compile(
    r"\{\s*+(\w{1,64})\s*+,\s*+(plural|selectordinal|select)\s*+,(?:\s*+offset:\s*+\d++)?"
)
_BRANCH = re.compile(r"\s*+(=?[\w.-]{1,64})\s*+\{")
_CLOSING = re.compile(r"\s*+\}")
SIMPLE_ARGUMENT = re.compile(r"\{\s*+(\w{1,64})\s*+(?:,[^{}]{0,100})?\}|\{\{[^{}]{1,100}\}\}")
# An apostrophe before a brace quotes it, and two stand for one.
_SPECIAL = re.compile(r"''|'[{}#](?:[^']|''){0,200}+'|[{}#]")
_STYLED = re.compile(r"\{\s*+\w++\s*+,\s*+(?:number|date|time|spellout|ordinal|duration)\b")


class IcuError(ValueError):
    """A message whose braces or branches are broken."""


@dataclass(frozen=True, slots=True)
class IcuValue:
    """A part of a message that is no text: {name}, # or a quoted brace."""

    start: int
    end: int
    name: str
    """Of the argument; empty for the others."""


@dataclass(frozen=True, slots=True)
class IcuBranch:
    """The wording for one case. Its span is what stands between its braces."""

    selector: str
    start: int
    end: int
    parts: "tuple[IcuPart, ...]"


@dataclass(frozen=True, slots=True)
class IcuChoice:
    """A plural, selectordinal or select argument."""

    start: int
    end: int
    name: str
    kind: str
    branches: tuple[IcuBranch, ...]


IcuPart = IcuValue | IcuChoice


def is_icu(text: str) -> bool:
    """Whether the text has more of ICU than {name}, which many kinds of template share."""
    return "{" in text and bool(_CHOICE.search(text) or _STYLED.search(text))


def parsed(text: str) -> tuple[IcuPart, ...]:
    """The message's outermost parts. Raises IcuError."""
    parts, end = _message(text, 0, 0, in_plural=False)
    if end < len(text):
        raise IcuError
    return parts


def all_parts(parts: tuple[IcuPart, ...]) -> Iterator[IcuPart]:
    for part in parts:
        yield part
        for branch in part.branches if isinstance(part, IcuChoice) else ():
            yield from all_parts(branch.parts)


def with_plural_forms(text: str, language: str) -> str:
    """With a copy of each `other` branch for every further form that the language needs."""
    return _expanded(text, 0, len(text), parsed(text), language)


def missing_forms(choice: IcuChoice, language: str) -> list[str]:
    """The plural forms of whole numbers for which there is no branch, not even one like =1."""
    selectors = {branch.selector for branch in choice.branches}
    forms = {form for n, form in enumerate(_forms(language)) if f"={n}" not in selectors}
    return [form for form in PLURAL_FORMS if form in forms - selectors and choice.kind == "plural"]


@cache
def _forms(language: str) -> list[str]:
    locale = locale_of(language)
    return [locale.plural_form(number) for number in range(200)] if locale else []


def _expanded(text: str, start: int, end: int, parts: tuple[IcuPart, ...], language: str) -> str:
    result = []
    for choice in (part for part in parts if isinstance(part, IcuChoice)):
        for branch in choice.branches:
            inside = _expanded(text, branch.start, branch.end, branch.parts, language)
            selector = text.rindex(branch.selector, 0, branch.start)
            result.append(text[start:selector])
            # A tag of the file's own cannot be there twice.
            if branch.selector == "other" and not Text(inside).has_tags:
                result += (f"{form} {{{inside}}} " for form in missing_forms(choice, language))
            result += [text[selector : branch.start], inside]
            start = branch.end
    return "".join([*result, text[start:end]])


def _message(text: str, at: int, depth: int, *, in_plural: bool) -> tuple[tuple[IcuPart, ...], int]:
    """The parts up to the brace that closes the message, and that brace's place."""
    parts: list[IcuPart] = []
    while found := _SPECIAL.search(text, at):
        start, at = found.span()
        if found[0] == "}":
            return tuple(parts), start
        if found[0] == "{":
            parts.append(_argument(text, start, depth, in_plural=in_plural))
            at = parts[-1].end
        elif found[0] != "''" and (in_plural or "#" not in found[0][:2]):
            parts.append(IcuValue(start, at, ""))
    return tuple(parts), len(text)


def _argument(text: str, start: int, depth: int, *, in_plural: bool) -> IcuPart:
    head = _CHOICE.match(text, start)
    if head is None and (simple := SIMPLE_ARGUMENT.match(text, start)):
        return IcuValue(start, simple.end(), simple[1] or simple[0])
    if head is None or depth == MAX_DEPTH:
        raise IcuError
    branches, at = [], head.end()
    while opening := _BRANCH.match(text, at):
        counts = in_plural or head[2] != "select"
        parts, end = _message(text, opening.end(), depth + 1, in_plural=counts)
        branches.append(IcuBranch(opening[1], opening.end(), end, parts))
        at = end + 1
    closing = _CLOSING.match(text, at)
    if not (branches and closing):
        raise IcuError
    return IcuChoice(start, closing.end(), head[1], head[2], tuple(branches))
