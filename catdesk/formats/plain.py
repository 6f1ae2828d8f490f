"""Plain text: a unit for each line, or for each paragraph of hard-wrapped prose."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from catdesk.formats.textfile import LINE_END, Splice, TextFile, edited
from catdesk.formats.units import Contents, Translations, Unit
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_BULLET = re.compile(r"(?:[-*+•‣◦▪–]|\(?\d{1,3}(?:\.\d{1,3})*[.)]|\(?[a-z]\))[ \t]+")
_ENDS_SENTENCE = re.compile(r"[.!?…:;。！？][\"'”’“«»)\]]*$")
_COLUMNS = re.compile(r"\t| {4}")
# Hard wrapping is done at these widths. Shorter lines are verse or lists, longer ones paragraphs.
_WRAP_WIDTHS = range(50, 121)
_RAGGED = 8  # columns by which people who wrap by hand fall short of the margin


@dataclass(frozen=True, slots=True)
class _TextLine:
    """A line of a text file that has words."""

    number: int
    start: int
    """Of the words, in the file."""
    margin: str
    """The indentation and any bullet."""
    words: str

    @property
    def width(self) -> int:
        return len(self.margin.expandtabs()) + len(self.words)


def read(data: bytes, languages: LanguagePair) -> Contents:
    paragraphs = _paragraphs(TextFile.read(data, None, [languages.source]).text)
    return Contents([Unit(str(lines[0].number), _source(lines)) for lines in paragraphs])


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    file = TextFile.read(data, None, [languages.source], translations.reading)
    line_end = file.line_end
    edits = []
    for lines in _paragraphs(file.text):
        source = _source(lines)
        translation = translations.of(str(lines[0].number), source)
        if translation and translation.target and translation.target != source:
            end = lines[-1].start + len(lines[-1].words)
            edits.append(
                Splice(lines[0].start, end, _laid_out(translation.target, lines, line_end))
            )
    return file.encoded_for_guessers(edited(file.text, edits))


def _source(lines: list[_TextLine]) -> Text:
    return Text.of(" ".join(line.words for line in lines))


def _laid_out(target: Text, lines: list[_TextLine], line_end: str) -> str:
    indent = re.sub(r"\S", " ", lines[-1].margin)
    rows = LINE_END.split(target.plain)
    if len(lines) > 1:
        wrapper = textwrap.TextWrapper(
            width=max(line.width for line in lines),
            initial_indent=" " * len(lines[0].margin.expandtabs()),
            subsequent_indent=" " * len(indent.expandtabs()),
            expand_tabs=False,
            replace_whitespace=False,
            break_long_words=False,
            break_on_hyphens=False,
        )
        rows = [part.lstrip(" ") for row in rows for part in wrapper.wrap(row) or [""]]
    return (line_end + indent).join(rows)


def _paragraphs(text: str) -> Iterator[list[_TextLine]]:
    for block in _blocks(text):
        width = max(line.width for line in block)
        full = [_is_full(line, following, width) for line, following in pairwise(block)]
        wrapped = width in _WRAP_WIDTHS and _is_wrapped(block, full)
        paragraph = [block[0]]
        for line, joins in zip(block[1:], full, strict=True):
            if not (wrapped and joins):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        yield paragraph


def _blocks(text: str) -> Iterator[list[_TextLine]]:
    """Runs of lines with words. Blank lines and rules end one, and a bullet starts one."""
    block: list[_TextLine] = []
    for number, found in enumerate(_LINE.finditer(text), 1):
        row = found[1].rstrip()
        indent = len(row) - len(row.lstrip())
        bullet = _BULLET.match(row, indent)
        # "3. Oktober" starts with a date. Numbers stay in the text, where splitting knows them.
        margin = bullet.end() if bullet and len(bullet[0].rstrip()) == 1 else indent
        wordy = has_words(row)
        if block and (bullet or not wordy):
            yield block
            block = []
        if wordy:
            block.append(_TextLine(number, found.start() + margin, row[:margin], row[margin:]))
    if block:
        yield block


def _is_full(line: _TextLine, following: _TextLine, width: int) -> bool:
    """Whether the line was broken because the next word did not fit."""
    if _COLUMNS.search(line.words) or _COLUMNS.search(following.words):
        return False
    next_word = following.words.split(maxsplit=1)[0]
    return " " in line.words and line.width + 1 + len(next_word) > width - _RAGGED


def _is_wrapped(block: list[_TextLine], full: list[bool]) -> bool:
    """Whether most lines are full, and the breaks fall inside sentences."""
    breaks = [pair for pair, is_full in zip(pairwise(block), full, strict=True) if is_full]
    inside = [after for before, after in breaks if not _ENDS_SENTENCE.search(before.words)]
    return (
        2 * len(breaks) > len(full)
        and 2 * len(inside) >= len(breaks)
        # Headlines and list entries have no full stops either, but each starts with a capital.
        and any(not line.words[0].isupper() for line in inside)
        and any(_ENDS_SENTENCE.search(line.words) or ". " in line.words for line in block)
    )
