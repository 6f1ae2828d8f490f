"""HTML cut into text and tags, each with its exact place; html.parser does not keep those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from html import unescape

from catdesk.formats.starttags import ATTRIBUTE, attributes_of

# Whatever is left open runs to the end of the file, as in a browser, so nothing is scanned twice.
_MARKUP = re.compile(
    r"(?P<cdata><!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|<!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|<\?(?:php|=).*?(?:\?>|\Z)|<%[\s=@#-].*?(?:%>|\Z)"
    r"""|<!(?i:doctype)[^>\[]*+\[.*?(?:\]\s*+>|\Z)"""
    r"|<(?:[!?]|/(?![A-Za-z]))[^>]*+>?"
    rf"|<(?P<slash>/?)(?P<name>[A-Za-z][^\s/>]*+)(?:{ATTRIBUTE}|[\s/]++)*>?",
    re.DOTALL,
)
_RAW_TEXT_ENDS = {
    name: re.compile(rf"</{name}[\s/>]|\Z", re.IGNORECASE)
    for name in ("iframe", "noembed", "script", "style", "textarea", "title", "xmp")
}


class TokenKind(Enum):
    """What a piece of HTML is."""

    TEXT = auto()
    START = auto()
    END = auto()
    CDATA = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Token:
    """A tag, comment or stretch of text, as the file spells it."""

    kind: TokenKind
    start: int
    raw: str
    name: str = ""
    """In lower case."""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def closes_itself(self) -> bool:
        return self.raw.endswith("/>")

    def attributes(self) -> dict[str, str]:
        """By lower-case name. Of two with one name, the first counts."""
        return {
            found["attribute"].lower(): unescape(
                found["double"] or found["single"] or found["bare"] or ""
            )
            for found in reversed(attributes_of(self.raw))
        }


def tokens(text: str, offset: int = 0) -> Iterator[Token]:
    """`offset` is where the text stands in its file."""
    position = 0
    while found := _MARKUP.search(text, position):
        if found.start() > position:
            yield Token(TokenKind.TEXT, offset + position, text[position : found.start()])
        kind = TokenKind.CDATA if found["cdata"] else TokenKind.OTHER
        if found["name"] and found[0].endswith(">"):
            kind = TokenKind.END if found["slash"] else TokenKind.START
        token = Token(kind, offset + found.start(), found[0], (found["name"] or "").lower())
        yield token
        position = found.end()
        raw_end = _RAW_TEXT_ENDS.get(token.name) if kind is TokenKind.START else None
        if raw_end and not token.closes_itself and (end := raw_end.search(text, position)):
            if end.start() > position:
                yield Token(TokenKind.TEXT, offset + position, text[position : end.start()])
            position = end.start()
    if position < len(text):
        yield Token(TokenKind.TEXT, offset + position, text[position:])
