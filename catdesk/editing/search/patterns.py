"""What to find in a text and what to put in its place. Tags are looked through, and never lost."""

import math
import unicodedata
from dataclasses import dataclass

import regex
from rapidfuzz.distance import Postfix, Prefix

from catdesk.errors import CatdeskError
from catdesk.memory.phrase import require_findable
from catdesk.text.segmentation import Span
from catdesk.text.tagged import TagKind, Text
from catdesk.text.words import ends_in_word

_SECONDS_PER_TEXT = 1.0
# The regex library writes out every required repeat when it compiles.
_MAX_REPEATS = 100_000
_REQUIRED_REPEATS = regex.compile(r"(?<!\\)\{([0-9]+)(?:,[0-9]*)?\}")
_ALSO_FINDS = {" ": "[ \u00a0\u202f]", "'": "['’‘]", '"': '["“”„]'}
_REFERENCE = regex.compile(r"\\.|\$([0-9]+)|\$\{(\w+)\}", regex.DOTALL)


@dataclass(frozen=True, slots=True)
class Search:
    """What the translator asked to find."""

    text: str
    is_regex: bool = False
    match_case: bool = False
    whole_words: bool = False


class Pattern:
    """A search, compiled."""

    def __init__(self, search: Search) -> None:
        self._is_regex = search.is_regex
        require_findable(search.text)
        expression = _expression(search) if search.is_regex else _literal(search)
        try:
            self._compiled = regex.compile(expression, 0 if search.match_case else regex.IGNORECASE)
        except (regex.error, RecursionError) as error:
            cause = getattr(error, "msg", "too many brackets within brackets")
            raise CatdeskError(f"The regular expression has a mistake: {cause}.") from error

    def spans(self, text: Text) -> list[Span]:
        """Where it is found, in positions that count tags."""
        return [text.span_of_plain(*found.span()) for found in self._matches(text)]

    def occurs_in(self, text: Text) -> bool:
        return bool(self._matches(text))

    def replaced(self, text: Text, replacement: str) -> Text:
        """With a regular expression, $1 or \\1 in `replacement` stands for the first group."""
        parts, position = [], 0
        for found in self._matches(text):
            start, end = text.span_of_plain(*found.span())
            new = Text.of(_expanded(found, replacement) if self._is_regex else replacement)
            parts += [text[position:start], _keeping_tags(text[start:end], new)]
            position = end
        return Text.of(*parts, text[position:])

    def _matches(self, text: Text) -> list[regex.Match[str]]:
        try:
            return list(self._compiled.finditer(text.plain, timeout=_SECONDS_PER_TEXT))
        except TimeoutError as error:
            raise CatdeskError(
                "The regular expression takes too long. Avoid repeats of repeats, as in (a+)+."
            ) from error


def _expression(search: Search) -> str:
    repeats = (max(1, int(times)) for times in _REQUIRED_REPEATS.findall(search.text))
    if math.prod(repeats) > _MAX_REPEATS:
        raise CatdeskError(
            "The regular expression asks for too many repeats. Use smaller numbers in { }, or +."
        )
    return rf"(?<!\w)(?:{search.text})(?!\w)" if search.whole_words else search.text


def _literal(search: Search) -> str:
    """A typed space or quote also finds its typographic forms, and an accent either encoding."""
    text = unicodedata.normalize("NFC", search.text)
    expression = "".join(
        _ALSO_FINDS.get(character) or _either_form(character) for character in text
    )
    if search.whole_words:
        expression = (r"(?<!\w)" if ends_in_word(text[:1]) else "") + expression
        expression += r"(?!\w)" if ends_in_word(text) else ""
    return expression


def _either_form(character: str) -> str:
    parts = unicodedata.normalize("NFD", character)
    return (
        regex.escape(character) if parts == character else f"(?:{character}|{regex.escape(parts)})"
    )


def _expanded(found: regex.Match[str], replacement: str) -> str:
    def as_template(reference: regex.Match[str]) -> str:
        group = reference[1] or reference[2]
        return rf"\g<{group}>" if group else "$" if reference[0] == r"\$" else reference[0]

    try:
        return found.expand(_REFERENCE.sub(as_template, replacement))
    except (regex.error, IndexError, ValueError) as error:
        raise CatdeskError(
            f"The replacement has a mistake: {getattr(error, 'msg', error)}. "
            "Write $1 for the first group in brackets, \\$ for a dollar and \\\\ for a backslash."
        ) from error


def _keeping_tags(old: Text, new: Text) -> Text:
    """Tags stay with the characters that stay; those among changed ones go around the new ones."""
    if not old.has_tags:
        return new
    plain = old.plain
    head = Prefix.similarity(plain, new.coded)
    tail = Postfix.similarity(plain[head:], new.coded[head:])
    start, end = old.span_of_plain(head, len(plain) - tail)
    tags = old[start:end].tags
    opening = next((at for at, tag in enumerate(tags) if tag.kind is not TagKind.OPEN), len(tags))
    middle = Text.of(*tags[:opening], new[head : len(new) - tail], *tags[opening:])
    return old.spliced(start, end, middle)
