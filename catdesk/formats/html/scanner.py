"""Finding the passages of an HTML text: each run of text and inline elements between blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from html import unescape
from html.entities import html5
from itertools import chain, repeat

from catdesk.formats.codes import (
    Code,
    Inline,
    Piece,
    joined,
    partners_of,
    with_text,
    without_nested,
    without_ruby,
)
from catdesk.formats.html import elements
from catdesk.formats.html.tokens import Token, TokenKind, tokens
from catdesk.formats.passages import Passage, trimmed
from catdesk.formats.starttags import with_attributes
from catdesk.formats.textfile import LINE_END
from catdesk.formats.units import FormatError, Reading, UnitKind
from catdesk.text.tagged import TagKind

MAX_DEPTH = 5000
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_BLANKS = " \t\r\n"
# White space collapses even where it is written as a reference.
_SPACES = re.compile(r"(?:[ \t\r\n\f]|&#0*(?:9|10|13|32);|&#[xX]0*(?:[9aAdD]|20);)+")
_ENTITY = re.compile(r"&([A-Za-z][\w.-]{0,63};)")


@dataclass(frozen=True, slots=True)
class HtmlSyntax:
    """How the file is written."""

    xml: bool
    line_end: str
    """A character reference within Markdown, where a line end could close the block."""
    reading: Reading


@dataclass(frozen=True, slots=True)
class _OpenElement:
    """An element whose end tag has not come yet."""

    name: str
    translated: bool
    preformatted: bool = False
    block: str = ""
    start: int = -1
    place: int = 0
    """Of its start tag among the pieces of the run."""
    kind: UnitKind = UnitKind.TEXT


def passages_of(text: str, style: HtmlSyntax, offset: int = 0) -> list[Passage]:
    """`offset` is where the text stands in its file."""
    scanner = _Scanner(style, offset)
    for token in tokens(text, offset):
        scanner.take(token)
    scanner.end_run(offset + len(text))
    return scanner.passages


class _Scanner:
    """Gathers HTML tokens into passages."""

    def __init__(self, style: HtmlSyntax, offset: int) -> None:
        self.passages: list[Passage] = []
        self._style = style
        self._open = [_OpenElement("", translated=True)]
        self._open_names: Counter[str] = Counter()
        self._run: list[Piece] = []
        self._run_start = offset
        self._last_words = -1

    def take(self, token: Token) -> None:
        if token.name in elements.BLOCKS:
            self.end_run(token.end)
        elif token.kind in (TokenKind.TEXT, TokenKind.CDATA):
            self._text(token)
        else:
            self._run.append(elements.code_for(token, self._style.xml))
        if token.kind is TokenKind.START:
            self._start(token)
        elif token.kind is TokenKind.END:
            self._end(token)

    def end_run(self, next_start: int) -> None:
        start = self._run_start
        for run in _balanced(self._run) if self._style.xml else [self._run]:
            end = start + sum(len(str(each)) for each in run)
            if self._last_words >= self._run_start:
                is_word = _is_word if self._open[-1].translated else None
                self.passages.append(self._passage(*trimmed(run, start, end, is_word)))
            start = end
        self._run, self._run_start = [], next_start

    def _text(self, token: Token) -> None:
        if not self._open[-1].translated or token.kind is TokenKind.CDATA:
            self._run.append(Code(token.raw, token.raw, start=token.start))
            return
        position = 0
        for found in _ENTITY.finditer(token.raw):
            # An entity that the document defines for itself stands for text that is elsewhere.
            if self._style.xml and found[1] not in html5:
                self._run += [token.raw[position : found.start()], Code(found[0], found[0])]
                position = found.end()
        self._run.append(token.raw[position:])
        if not elements.SPACES.fullmatch(token.raw):
            self._last_words = token.start

    def _start(self, token: Token) -> None:
        while token.name in elements.CLOSED_BY.get(self._open[-1].name, ()):
            self._pop()
        parent = self._open[-1]
        translated = elements.is_translated(token, parent.translated)
        if translated:
            self.passages += elements.attribute_passages(token)
        if token.name in elements.VOID or token.closes_itself:
            return
        if len(self._open) > MAX_DEPTH:
            raise FormatError(f"Its elements are nested more than {MAX_DEPTH:,} deep. Simplify it.")
        self._open_names[token.name] += 1
        self._open.append(
            _OpenElement(
                token.name,
                translated and token.name not in ("iframe", "noembed", "xmp"),
                parent.preformatted or token.name in elements.PREFORMATTED,
                token.name if token.name in elements.BLOCKS else parent.block,
                token.start,
                len(self._run) - 1,
                elements.KINDS.get(token.name, parent.kind),
            )
        )

    def _end(self, token: Token) -> None:
        if not self._open_names[token.name]:
            return
        while (element := self._pop()).name != token.name:
            pass
        if element.start >= max(self._run_start, self._last_words):
            # An icon, an anchor or a piece of code is one tag. A pair around a space stays a pair.
            held = self._run[element.place :]
            if not (len(held) == 3 and isinstance(held[1], str)):
                raw = "".join(map(str, held))
                self._run[element.place :] = [Code(raw, raw, start=element.start)]

    def _pop(self) -> _OpenElement:
        self._open_names[self._open[-1].name] -= 1
        return self._open.pop()

    def _passage(self, run: list[Piece], start: int, end: int) -> Passage:
        element, style = self._open[-1], self._style
        run = without_ruby(run) if style.reading > Reading.FIRST else run
        if element.preformatted:
            breaks = [style.line_end]
            pieces = with_text(run, partial(LINE_END.sub, "\n"))
        else:
            usual = " " if element.block in elements.TEXT_ONLY else "<br/>" if style.xml else "<br>"
            breaks = (_breaks(run) if style.line_end.isspace() else []) or [usual]
            pieces = _collapsed(run)
        inline = Inline.of(with_text(pieces, unescape))
        render = partial(_rendered, breaks, "&#160;" if style.xml else "&nbsp;")
        context = elements.CONTEXTS.get(element.block, "")
        return Passage(start, end, inline, render, context, kind=element.kind)


def _balanced(run: list[Piece]) -> Iterator[list[Piece]]:
    """Cut after each half that has no partner: moved into a pair, it would spoil the XML."""
    partners = partners_of(run)
    first = 0
    for index, piece in enumerate(run):
        if isinstance(piece, Code) and piece.kind is not TagKind.SINGLE and index not in partners:
            yield run[first : index + 1]
            first = index + 1
    yield run[first:]


def _is_word(code: Code) -> bool:
    """Whether the code shows as text, so that it is part of the sentence."""
    if code.raw.lower().startswith(("<script", "<style")):
        return False
    return code.raw.startswith(("<?", "<%")) or any(
        token.kind is TokenKind.TEXT and token.raw.strip() for token in tokens(code.raw)
    )


def _collapsed(run: list[Piece]) -> list[Piece]:
    """With white space as a browser shows it, and \\n for a plain line break."""
    spaced = with_text(joined(run), partial(_SPACES.sub, " "))
    broken = ("\n" if _BREAK.fullmatch(str(each)) else each for each in spaced)
    return with_text(joined(broken), partial(re.sub, " ?\n ?", "\n"))


def _breaks(run: list[Piece]) -> list[str]:
    """How each line break is spelled, with the white space around it."""
    texts = ["", *(each if isinstance(each, str) else "" for each in run), ""]
    spelled = []
    for index, piece in enumerate(run):
        if isinstance(piece, Code) and _BREAK.fullmatch(piece.raw):
            before, after = texts[index], texts[index + 2]
            before = before[len(before.rstrip(_BLANKS)) :] if before.strip(_BLANKS) else ""
            spelled.append(before + piece.raw + after[: len(after) - len(after.lstrip(_BLANKS))])
    return spelled


def _rendered(breaks: list[str], no_break_space: str, pieces: list[Piece]) -> str:
    line_breaks = chain(breaks, repeat(breaks[-1]))
    markup = []
    written: set[int] = set()
    for piece in without_nested(pieces, "a"):
        if isinstance(piece, str):
            text = elements.escaped(piece).replace("\u00a0", no_break_space)
            markup.append(re.sub("\n", lambda _: next(line_breaks), text))
            continue
        if piece.kind is TagKind.OPEN and piece.start in written:
            piece = replace(piece, raw=with_attributes(piece.raw, {"id": None, "name": None}))
        written.add(piece.start)
        markup.append(piece.raw)
    return "".join(markup)
