"""The YAML or TOML block at the top of a Markdown page: its prose, and its language."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from catdesk.formats.codes import Inline, Piece
from catdesk.formats.passages import Passage
from catdesk.formats.textfile import Splice

_BLOCK = re.compile(
    r"(?:---|\+\+\+)[ \t]*\r?\n(?=\s*+(?:#|[^\r\n:=]{1,100}[:=]))"
    r"(?s:.*?)^(?:---|\+\+\+|\.\.\.)[ \t]*(?=\r|$)",
    re.MULTILINE,
)
_PROSE = re.compile(
    r"^(?P<key>[\w -]{0,40}(?:title|description|summary|excerpt|abstract|caption|quote|"
    r"lead-in|tagline|sidebar_label))[ \t]*+[:=][ \t]++"
    r"""(?:(?P<double>"(?:[^"\\\r\n]|\\.)*+")|(?P<single>'(?:[^'\r\n]|'')*+')|"""
    r"[|>][+-]?[ \t]*+(?P<block>(?:\r?\n(?:[ \t]*+\r?\n)*+[ \t]++\S[^\r\n]*+)++)|"
    r"""(?P<plain>[^\s"'\[{&*!|>#](?:[^\s]|[ \t]++(?=[^\s#])|\r?\n[ \t]++(?=[^\s#]))*+))""",
    re.MULTILINE | re.IGNORECASE,
)
_LANGUAGE = re.compile(r"""^lang(?:uage)?[ \t]*[:=][ \t]*["']?([a-z]{2,3}(?:[-_]\w+)?)\b""", re.M)
_NEEDS_QUOTES = re.compile(
    r"^[\W\d]|:\s|\s#|[:\s]$|[^\S ]|(?i:^(?:y|n|yes|no|on|off|true|false|null)$)"
)


def front_matter(text: str) -> str:
    """The block with its two fences, or nothing. Old Macintosh line ends become \\n."""
    found = _BLOCK.match(re.sub(r"\r(?!\n)", "\n", text))
    return found[0] if found else ""


def prose(block: str) -> Iterator[Passage]:
    for found in _PROSE.finditer(block):
        style = found.lastgroup or ""
        raw = found[style]
        value, start, margin = " ".join(raw.split()), found.start(style), ""
        if style == "single":
            value = raw[1:-1].replace("''", "'")
        elif style == "double":
            value = ""
            # YAML has a few more escapes than JSON; a value with one of those is left alone.
            with suppress(ValueError):
                value = json.loads(raw, strict=False)
        elif style == "block":
            gap = raw[: len(raw) - len(raw.lstrip())]
            start += len(gap)
            margin = gap[gap.rfind("\r\n") :] if "\r\n" in gap else gap[gap.rfind("\n") :]
            if "|" in block[found.end("key") : start]:
                value = "\n".join(line.strip() for line in raw.strip().splitlines())
        render = partial(_scalar, style, margin)
        yield Passage(start, found.end(), Inline.of([value]), render, f"Page {found['key']}")


def language_edits(block: str, language: str) -> list[Splice]:
    return [Splice(*found.span(1), language) for found in _LANGUAGE.finditer(block)]


def _scalar(style: str, margin: str, pieces: list[Piece]) -> str:
    text = "".join(map(str, pieces))
    if style == "block":
        return margin.join(text.strip().splitlines())
    if style == "plain" and not _NEEDS_QUOTES.search(text):
        return text
    return json.dumps(text, ensure_ascii=False)
