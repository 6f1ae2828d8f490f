"""What SRT and WebVTT share: a cue is one segment, with its timing left alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from catdesk.formats.codes import Code, Inline, Piece, with_text, without_ruby
from catdesk.formats.passages import Passage, trimmed
from catdesk.formats.textfile import LINE_END
from catdesk.formats.units import FormatError, Reading
from catdesk.text.tagged import TagKind

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
TIMING = re.compile(rf"(?<![^\r\n])[ \t]*+({_TIME})[ \t]*-{{1,3}} ?>[ \t]*({_TIME})[^\r\n]*")
_TAG_NAME = re.compile(r"<(/?)([A-Za-z]+)")
_NAMES = {"b": "bold", "i": "italic", "u": "underline", "s": "struck through"}


@dataclass(frozen=True, slots=True)
class CueSyntax:
    """How a subtitle format marks up and escapes the text of a cue."""

    markup: re.Pattern[str]
    """Matches a tag, in its only group."""
    unescape: Callable[[str], str]
    escape: Callable[[str], str]


def timings(text: str) -> list[re.Match[str]]:
    found = list(TIMING.finditer(text))
    if not found:
        raise FormatError(
            "It has no subtitles: no line gives times such as 00:01:02.500 --> 00:01:04.000. "
            "Is it the right file?"
        )
    return found


def cue(
    timing: re.Match[str], end: int, syntax: CueSyntax, line_end: str, reading: Reading
) -> Passage:
    """The passage from a timing line to `end`."""
    parts = syntax.markup.split(timing.string[timing.end() : end])
    raw = [_code(part) if index % 2 else part for index, part in enumerate(parts)]
    run, start, end = trimmed(raw, timing.end(), end)
    run = without_ruby(run) if reading > Reading.FIRST else run
    pieces = with_text(run, lambda text: syntax.unescape(LINE_END.sub("\n", text)))
    duration = max(0, _milliseconds(timing[2]) - _milliseconds(timing[1]))
    render = partial(_rendered, syntax, line_end)
    return Passage(start, end, Inline.of(pieces), render, f"At {timing[1]}", duration)


def _code(raw: str) -> Code:
    found = _TAG_NAME.match(raw)
    if found is None:
        # The times within a cue must rise, wherever the translator puts their tags.
        return Code(raw, raw, key="time" if raw.startswith("<") else "")
    name = found[2].lower()
    return Code(raw, _NAMES.get(name, raw), TagKind.CLOSE if found[1] else TagKind.OPEN, name)


def _milliseconds(time: str) -> int:
    fields = re.split("[:,.]", time)
    has_fraction = len(fields) == 4 or "," in time or "." in time
    fraction = int(fields.pop().ljust(3, "0")) if has_fraction else 0
    return 1000 * sum(int(field) * 60**power for power, field in enumerate(fields[::-1])) + fraction


def _rendered(syntax: CueSyntax, line_end: str, pieces: list[Piece]) -> str:
    markup = "".join(map(str, with_text(pieces, syntax.escape)))
    # An empty line would end the cue.
    return line_end.join(line for line in LINE_END.split(markup.strip()) if line.strip())
