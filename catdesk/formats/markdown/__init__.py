"""Markdown: CommonMark with GitHub's tables and footnotes. Only the text is changed."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markdown_it.utils import EnvType

from catdesk.formats.anchors import kept_anchors
from catdesk.formats.codes import Inline, without_ruby
from catdesk.formats.html.scanner import HtmlSyntax, passages_of
from catdesk.formats.markdown.front_matter import front_matter, language_edits, prose
from catdesk.formats.markdown.inline import InlineReader, title_passages
from catdesk.formats.markdown.parser import MAX_DEPTH, parser
from catdesk.formats.markdown.writer import MarkdownWriter
from catdesk.formats.passages import Passage, contents, translated
from catdesk.formats.textfile import LINE_END, TextFile
from catdesk.formats.units import Contents, FormatError, Reading, Translations, UnitKind
from catdesk.text.languages import LanguagePair

# Footnotes, definitions and admonitions hold indented blocks, as a list item does.
_LIKE_AN_ITEM = re.compile(
    r"^(?:\[\^[^\s\]]+\]:[ \t]*|:[ \t]+|  ~ |\*\[[^\]\n]+\]: *|(?:!!!|\?\?\?\+?) [\w -]+$)", re.M
)
_TITLED_ADMONITION = re.compile(r'^(?:!!!|\?\?\?\+?) [\w -]+"(.*)"[ \t]*$', re.MULTILINE)
_NOT_TEXT = re.compile(r"^:::.*|^\[TOC\]$|^\$\$[ \t]*\n(?:[^\n`]+\n){1,100}?\$\$[ \t]*$", re.M)
_MARKER = re.compile(r"\[[ xX]\][ \t]+|\[![A-Za-z]+\]\s*")
_ANCHOR = re.compile(r"\{#[^{}]{1,200}\}$")
_KINDS = {"heading_open": UnitKind.HEADING, "th_open": UnitKind.CELL, "td_open": UnitKind.CELL}
_CONTEXTS = {"heading_open": "Heading", "th_open": "Table cell", "td_open": "Table cell"}


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents(_MarkdownPage(TextFile.read(data, None, [languages.source])).passages())


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    file = TextFile.read(data, None, [languages.source], translations.reading)
    page = _MarkdownPage(file)
    passages = list(page.passages())
    edits = language_edits(front_matter(file.text), languages.target)
    edits += kept_anchors(file.text, page.headings, translations)
    return file.encoded(translated(file.text, passages, translations, edits))


class _MarkdownPage:
    """Finds the text of markdown-it's blocks in the file; they know only their line numbers."""

    def __init__(self, file: TextFile) -> None:
        self._original = file.text
        self._line_end, self._reading = file.line_end, file.reading
        self.headings: list[Passage] = []
        """Those without an id of their own; found as the passages are."""
        # markdown-it makes this change too, and its text has to be found again.
        self._text = file.text.replace("\0", "\ufffd")
        self._lines = LINE_END.split(self._text)
        self._starts = [0, *(found.end() for found in LINE_END.finditer(self._text))]
        self._environment: EnvType = {}
        self._cursor = 0
        self._used_labels: set[str] = set()

    def passages(self) -> Iterator[Passage]:
        head = front_matter(self._original)
        yield from prose(head)
        skipped = len(LINE_END.split(head)) if head else 0
        body = "\n".join([""] * skipped + self._lines[skipped:])
        body = _LIKE_AN_ITEM.sub("-   ", _TITLED_ADMONITION.sub(r"-   # \1", body))
        body = _NOT_TEXT.sub(lambda found: "\n" * found[0].count("\n"), body)
        blocks = parser().parse(body, self._environment)
        items: list[UnitKind] = []
        for opener, block in zip([None, *blocks], blocks, strict=False):
            if block.level >= MAX_DEPTH - 1:
                raise FormatError(f"It is nested more than {MAX_DEPTH // 2} deep. Simplify it.")
            if block.type == "list_item_open" and block.map:
                is_note = self._lines[block.map[0]].startswith("[^")
                items.append(UnitKind.FOOTNOTE if is_note else UnitKind.LIST_ITEM)
            elif block.type == "list_item_close":
                items.pop()
            if block.map is None:
                continue
            first = block.map[0]
            if block.type == "html_block":
                start, source = self._located(block.content.rstrip("\n"), first)
                yield from passages_of(source, HtmlSyntax(False, "&#10;", self._reading), start)
            elif block.type == "inline" and opener and block.content:
                kind = _KINDS.get(opener.type, items[-1] if items else UnitKind.TEXT)
                yield from self._inline(opener, block.content, first, kind)
        yield from self._titles(blocks)

    def _titles(self, blocks: list[Token]) -> Iterator[Passage]:
        """Of the definitions in use. Unused ones serve as comments: [//]: # (like this)."""
        for block in blocks:
            if block.type == "definition" and block.map and block.meta["id"] in self._used_labels:
                self._used_labels.remove(block.meta["id"])
                first, last = block.map[0], block.map[1] - 1
                start, end = self._starts[first], self._starts[last] + len(self._lines[last])
                yield from title_passages(self._text[start:end], start)

    def _located(self, content: str, first: int) -> tuple[int, str]:
        """Where the content starts, and the file from there with the margins of lines blanked."""
        rows = [row.lstrip(" \t") for row in content.split("\n")]
        # Within an HTML block, a line that was rewritten as a list item is taken as it was.
        lines = self._lines[first : first + len(rows)]
        rows = [row if row in line else line for row, line in zip(rows, lines, strict=True)]
        starts = [
            self._starts[number] + self._lines[number].rindex(row)
            for number, row in enumerate(rows, first)
        ]
        ends = (start + len(row) for start, row in zip(starts, rows, strict=True))
        gaps = ("\n".ljust(start - end) for end, start in zip(ends, starts[1:], strict=False))
        return starts[0], rows[0] + "".join(map(str.__add__, gaps, rows[1:]))

    def _cell(self, content: str, line: int) -> tuple[int, str]:
        source, row = content.replace("|", "\\|"), self._lines[line]
        is_first = self._cursor <= self._starts[line]
        if is_first and (_LIKE_AN_ITEM.match(row) or _TITLED_ADMONITION.match(row)):
            source = source.lstrip("-# ")  # The marks that the line was rewritten with.
        start = self._text.index(source, max(self._cursor, self._starts[line]))
        self._cursor = start + len(source)
        return start, source

    def _inline(self, opener: Token, content: str, line: int, kind: UnitKind) -> Iterator[Passage]:
        in_table = opener.type in ("th_open", "td_open")
        start, source = (self._cell if in_table else self._located)(content, line)
        line_break = ""
        if opener.type == "paragraph_open":
            margin = re.sub(r"[^\s>]", " ", self._text[self._starts[line] : start])
            line_break = ("\\" if "\\\n" in source else "  ") + self._line_end + margin
            if marker := _MARKER.match(source):
                start, source = start + marker.end(), source[marker.end() :]
        elif not in_table:
            source = _ANCHOR.sub("", source).rstrip(" ")
        end = start + len(source)
        reader = InlineReader(source, self._original[start:end], start, self._environment)
        pieces = reader.pieces()
        inline = Inline.of(without_ruby(pieces) if self._reading > Reading.FIRST else pieces)
        writer = MarkdownWriter(self._environment, line_break, in_table)
        passage = Passage(start, end, inline, writer, _CONTEXTS.get(opener.type, ""), kind=kind)
        if opener.type == "heading_open" and not _ANCHOR.search(content):
            self.headings.append(passage)
        yield passage
        yield from reader.within
        self._used_labels |= reader.labels
