"""The content of a Markdown paragraph, heading or cell, as text and codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token
from markdown_it.utils import EnvType

from catdesk.formats.codes import Code, Inline, Piece, joined, partners_of
from catdesk.formats.html import elements
from catdesk.formats.html.tokens import TokenKind, tokens
from catdesk.formats.markdown.parser import parser
from catdesk.formats.passages import Passage
from catdesk.text.tagged import TagKind

EMPHASES = {"em": "italic", "strong": "bold", "s": "struck through"}
LINK = "link"
_SPECIAL = re.compile(r"[\\`*\[\]<|$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|^~|~$|!$")
_TITLE = re.compile(
    r"""(?<=\s)(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|\(((?:[^()\\]|\\.)*+)\))\s*+\Z""",
    re.DOTALL,
)


def escaped(text: str) -> str:
    """With a backslash wherever a character could be taken for inline markup."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def title_passages(markup: str, offset: int) -> Iterator[Passage]:
    """The title that a link's address, or its definition, ends with."""
    if (found := _TITLE.search(markup)) and (group := found.lastindex):
        inline = Inline.of([elements.SPACES.sub(" ", unescapeAll(found[group]))])
        render = partial(_title, ('"', "'", "()")[group - 1])
        yield Passage(
            offset + found.start(group), offset + found.end(group), inline, render, "Tooltip"
        )


@dataclass(slots=True)
class InlineReader:
    """Reads `source`: a stretch of a file with the margins of its lines blanked."""

    source: str
    original: str
    """The same stretch as it is in the file."""
    offset: int
    environment: EnvType
    within: list[Passage] = field(default_factory=list)
    """Image descriptions and titles; found while the pieces are read."""
    labels: set[str] = field(default_factory=set)
    """Of the definitions that its links use; found then too."""

    def pieces(self) -> list[Piece]:
        markdown = parser()
        found = markdown.inline.parse(self.source, markdown, self.environment, [])
        pieces: list[Piece] = []
        for token in found:
            self.labels.add(token.meta.get("label", ""))
            if token.type == "link_close" and token.markup == "autolink":
                del pieces[-2:]
                pieces.append(self._code(*token.meta["span"]))
            else:
                pieces.append(self._piece(token))
        return joined(self._without_untranslated(self._with_named_links(pieces)))

    def _piece(self, token: Token) -> Piece:
        if token.type in ("text", "text_special"):
            return token.content
        if token.type in ("softbreak", "hardbreak"):
            return " " if token.type == "softbreak" else "\n"
        kind = TagKind.OPEN if token.nesting > 0 else TagKind.CLOSE
        if token.tag in EMPHASES:
            return Code(token.markup, EMPHASES[token.tag], kind, f"*{token.tag}")
        if token.type == "link_open":
            return Code("[", "link", kind, LINK)
        start, end = token.meta["span"]
        if token.type == "html_inline":
            return self._html(start, end)
        if token.type not in ("link_close", "image"):
            return self._code(start, end)
        text_end = token.meta["text_end"]
        tail = self.source[text_end:end]
        if tail.startswith("]("):
            self.within += title_passages(tail[:-1], self.offset + text_end)
        # A link that is named by its own text must keep that name once the text is translated.
        name = self.source[start:text_end].partition("[")[2]
        label = f"][{' '.join(name.split())}]" if tail in ("]", "][]") else ""
        if token.type == "link_close":
            return Code(
                label or self.original[text_end:end], "", kind, LINK, self.offset + text_end
            )
        words = "".join(map(_shown, token.children or ()))
        span = (self.offset + start + 2, self.offset + (end if label else text_end))
        render = partial(_description, label)
        self.within.append(Passage(*span, Inline.of([words]), render, "Image description"))
        return self._code(start, end)

    def _code(self, start: int, end: int) -> Code:
        return Code(self.original[start:end], self.source[start:end], start=self.offset + start)

    def _html(self, start: int, end: int) -> Code:
        token = next(tokens(self.source[start:end], self.offset + start))
        if token.kind is TokenKind.START and elements.is_translated(token, True):
            self.within += elements.attribute_passages(token)
        code = elements.code_for(token)
        return Code(self.original[start:end], code.name, code.kind, code.key, code.start)

    @staticmethod
    def _with_named_links(pieces: list[Piece]) -> list[Piece]:
        named = list(pieces)
        for index, partner in partners_of(pieces).items():
            closer = pieces[partner]
            if index < partner and isinstance(closer, Code) and closer.key == LINK:
                named[index] = Code("[", f"link {closer.raw[1:]}", TagKind.OPEN, LINK)
        return named

    def _without_untranslated(self, pieces: list[Piece]) -> Iterator[Piece]:
        """With each HTML element that is not for translation, such as <kbd>, as one code."""
        partners = partners_of(pieces)
        index = 0
        while index < len(pieces):
            piece, closer = pieces[index], pieces[partners.get(index, index)]
            if (
                isinstance(piece, Code)
                and isinstance(closer, Code)
                and 0 <= piece.start < closer.start
                and piece.key != LINK
                and not elements.is_translated(next(tokens(piece.raw)), True)
            ):
                piece = self._code(piece.start - self.offset, closer.end - self.offset)
                index = partners[index]
            yield piece
            index += 1


def _shown(token: Token) -> str:
    if token.type.endswith("break"):
        return " "
    return "".join(map(_shown, token.children)) if token.children else token.content


def _description(label: str, pieces: list[Piece]) -> str:
    text = escaped(" ".join("".join(map(str, pieces)).split("\n")))
    return text + label


def _title(quotes: str, pieces: list[Piece]) -> str:
    text = "".join(map(str, pieces)).replace("\n", " ")
    return re.sub(rf"[\\|{quotes}]|&(?=#?\w+;)", r"\\\g<0>", text)
