"""A target as Markdown that renders as the translator saw it.

Whether a character is markup depends on its neighbours. So the plainest spelling is tried first,
and kept if it reads back the same; then one with backslashes; then one with HTML tags.
"""

import re
from dataclasses import dataclass, replace

from markdown_it.utils import EnvType

from catdesk.formats.codes import Code, Piece, joined, with_text, without_nested
from catdesk.formats.markdown.inline import LINK, InlineReader, escaped
from catdesk.formats.markdown.parser import parser
from catdesk.text.tagged import TagKind

# Stands for a line break in the text; `printable` has removed any that the target had.
_BREAK = "\x01"
_LINE_START = re.compile(
    rf"(?:^|(?<={_BREAK}))(?:\d{{1,9}}(?=[.)](?:\s|{_BREAK}|$))|(?=[>|:]|~~~|```|"
    rf"(?:#{{1,6}}|[+*~-])(?:\s|{_BREAK}|$)|[-=_*][-=_*:| \t]*+(?:{_BREAK}|$)))"
)
_EDGES = re.compile(r"(\s*)(.*\S|)(\s*)", re.DOTALL)
_NOTHING = "<span></span>"


@dataclass(frozen=True, slots=True)
class MarkdownWriter:
    """Spells the target of one paragraph, heading or cell."""

    environment: EnvType
    line_break: str
    """With the next line's margin; empty where the text must stay on one line."""
    in_table: bool = False

    def __call__(self, pieces: list[Piece]) -> str:
        pieces = _hugged(without_nested(pieces, LINK))
        for spelling in (_bare, escaped):
            markup = self._spelled(with_text(pieces, spelling))
            if self._reads_back(markup, pieces):
                return markup.replace(_BREAK, self.line_break)
        markup = self._spelled(_with_html(pieces))
        lines = markup.split(_BREAK)
        if not _is_paragraph(markup) and self.line_break:
            lines = [_NOTHING + line if line.startswith(("<", "[")) else line for line in lines]
        return self.line_break.join(lines)

    def _spelled(self, pieces: list[Piece]) -> str:
        markup = "".join(map(str, with_text(pieces, self._text)))
        lines = [line.strip(" \t") for line in markup.split(_BREAK)]
        if not self.line_break:
            return re.sub(r"(?<!\S)(?=#+$)|\{(?=#[^{}]*\}$)", r"\\\g<0>", "<br>".join(lines))
        # Markdown's own break needs text on both sides.
        parts = [lines[0]]
        for before, line in zip(lines, lines[1:], strict=False):  # noqa: RUF007
            parts += [_BREAK if before and line else "<br>", line]
        return _LINE_START.sub(self._escape_start, "".join(parts))

    @staticmethod
    def _escape_start(found: re.Match[str]) -> str:
        emoji = re.match(r":[a-z][\w+-]+:|```.*`", found.string[found.end() : found.end() + 300])
        return found[0] if emoji else f"{found[0]}\\"

    def _text(self, text: str) -> str:
        if self.in_table:
            text = re.sub(r"\\.|\|", lambda found: found[0].rjust(2, "\\"), text)
        return text.replace("\n", _BREAK)

    def _reads_back(self, markup: str, pieces: list[Piece]) -> bool:
        if self.line_break and not _is_paragraph(markup):
            return False
        source = markup.replace(_BREAK, "  \n" if "\\" not in self.line_break else "\\\n")
        if source.endswith("\\") and self.in_table:
            return False
        return _essence(InlineReader(source, source, 0, self.environment).pieces()) == _essence(
            pieces
        )


def _bare(text: str) -> str:
    # Renderers differ in what they take for a tag.
    return re.sub(r"\\|<(?=[A-Za-z/!?])", r"\\\g<0>", text)


def _is_paragraph(markup: str) -> bool:
    if not any(line.startswith(("<", "[")) for line in markup.split(_BREAK)):
        return True
    blocks = parser().parse(markup.replace(_BREAK, "\n"))
    return [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]


def _essence(pieces: list[Piece]) -> list[object]:
    """What must be the same in two spellings: the codes, and the text but for its spaces."""
    shown = (piece for piece in pieces if isinstance(piece, str) or piece.raw != "<br>")
    words = joined("".join(each.split()) if isinstance(each, str) else each for each in shown)
    return [each if isinstance(each, str) else (each.raw, each.kind) for each in words]


def _is_emphasis(piece: Piece, kind: TagKind) -> bool:
    return isinstance(piece, Code) and piece.key.startswith("*") and piece.kind is kind


def _hugged(pieces: list[Piece]) -> list[Piece]:
    """Without empty emphasis, and with spaces outside its marks, as Markdown demands."""
    result: list[Piece] = []
    spaces = ""
    for piece in pieces:
        before, words, after = "", piece, ""
        if isinstance(piece, str) and (found := _EDGES.fullmatch(piece)):
            before, words, after = found.groups()
        spaces += before
        if not _is_emphasis(words, TagKind.CLOSE):
            if not words:
                continue
            place = len(result)
            while place and _is_emphasis(result[place - 1], TagKind.OPEN):
                place -= 1
            if spaces:
                result.insert(place, spaces)
            result.append(words)
            spaces = after
        elif result and _is_emphasis(result[-1], TagKind.OPEN):
            result.pop()
        else:
            result.append(words)
    return joined([*result, spaces])


def _with_html(pieces: list[Piece]) -> list[Piece]:
    result: list[Piece] = []
    for piece in pieces:
        last = result[-1] if result else ""
        if isinstance(piece, str):
            text = re.sub(r"\{(?=[{%:])|^[(:]|:(?=[a-z][\w+-]+:)", r"\\\g<0>", escaped(piece))
            result.append(text)
        elif piece.key.startswith("*"):
            slash = "/" if piece.kind is TagKind.CLOSE else ""
            result.append(replace(piece, raw=f"<{slash}{piece.key[1:]}>"))
        else:
            # Two code spans would run together, and so would a footnote and a link.
            if isinstance(last, Code) and last.raw[-1] + piece.raw[0] in ("``", "][", "$$", "[["):
                result.append(Code(_NOTHING, ""))
            result.append(piece)
    return result
