"""Parsing a TMX file so that damage costs only the unit that has it.

libxml2 recovers from an error and logs it, but cannot be trusted afterwards: it drops later
references such as &amp;, nests what follows a lost end tag, and logs at most 100 errors. So it is
fed one unit at a time, and a new parser takes over after each unit that it had to touch.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, BinaryIO, cast

from lxml import etree

from catdesk.files import MEGABYTE
from catdesk.formats.tmx.controls import ControlFilter
from catdesk.formats.tmx.unit import DamagedUnit
from catdesk.formats.units import FormatError
from catdesk.formats.xml import Element, local

MAX_UNIT_BYTES = 50 * MEGABYTE
_BLOCK = 1 << 16
_UNIT_END = re.compile(rb"(</(?:\w{1,20}:)?tu\s{0,20}>)")
_UNIT_START = re.compile(rb"<tu[\s>]")
_BODY_START = re.compile(rb"<(?:\w{1,20}:)?body\b[^<>]{0,200}>")
_DECLARATION = re.compile(rb"<\?xml[^<>]{0,200}\?>")
_MARK_AND_BLANKS = re.compile(rb"(?:\xef\xbb\xbf|\s)*")
_FOLLOWED = ("{*}tmx", "{*}tu")
_NOT_TMX = "It is not a TMX file. Export the memory as TMX, and choose that."


class TmxParser:
    """Iterates over a file's units: the <tu> element, or what is wrong with it."""

    def __init__(self, file: BinaryIO) -> None:
        self._source = ControlFilter(file)
        self._pieces = self._cut()
        piece = next(self._pieces)
        # XML allows nothing before its declaration, but editors and scripts leave blank lines.
        first = _MARK_AND_BLANKS.sub(b"", piece, 1)
        body = _BODY_START.search(first)
        self._opening = first[: body.end()] if body else first
        self._first = first[len(self._opening) :]
        self.number = 0
        """Of the unit that came last, from 1."""
        self.line = 1 + piece.count(b"\n") - self._first.count(b"\n")
        """Where that unit starts."""

        parser = self._new_parser("{*}tmx", "{*}header")
        found = {local(element.tag): element for _, element in parser.read_events()}
        if "tmx" not in found or found["tmx"].getparent() is not None:
            raise FormatError(_NOT_TMX)
        self.tool = found["header"].get("creationtool", "") if "header" in found else ""
        if not body or _first_error(parser) or len(self._opening) > _BLOCK:
            declaration = _DECLARATION.match(first)
            self._opening = (declaration[0] if declaration else b"") + b"<tmx><body>"
            if _first_error(self._new_parser()):
                raise FormatError("Its first line is damaged. Export the memory again as TMX.")

    def __iter__(self) -> Iterator[Element | DamagedUnit]:
        parser, line = self._new_parser(*_FOLLOWED), self.line
        complete = in_comment = False
        for piece in chain([self._first], self._pieces):
            self.line = line + piece.count(b"\n", 0, max(0, piece.find(b"<tu")))
            line += piece.count(b"\n")
            parser.feed(piece)
            begun: list[Element] = []
            ended: list[Element] = []
            for event, element in parser.read_events():
                if element.getparent() is not None:
                    (begun if event == "start" else ended).append(element)
                elif event == "end":
                    complete = True
            opens, closes = piece.rfind(b"<!--"), piece.rfind(b"-->")
            is_comment = not begun and (in_comment or opens >= 0)
            in_comment = opens > closes or (in_comment and closes < 0)
            has_unit = begun or (b"</tu" in piece and not is_comment)
            if has_unit and (_first_error(parser) or not begun or len(begun) != len(ended)):
                # It may still be waiting, as for the semicolon after a bare ampersand.
                with suppress(etree.XMLSyntaxError):
                    parser.close()
                cause, complete = _first_error(parser) or "it is not closed", b"tmx>" in piece
                for _ in range(max(1, len(begun))):
                    self.number += 1
                    yield DamagedUnit(self.number, self.line, cause)
                parser, in_comment = self._new_parser(*_FOLLOWED), False
                continue
            for element in ended:
                self.number += 1
                yield element
                _release(element)
        if not complete:
            raise FormatError(
                f"It is cut off or damaged after unit {self.number}. Ask for a new copy."
            )

    def _cut(self) -> Iterator[bytes]:
        """The file in pieces, with a unit in each but the last."""
        rest = b""
        while block := self._source.read(max(_BLOCK, len(rest))):
            *parts, rest = _UNIT_END.split(rest + block)
            for piece in map(bytes.__add__, parts[::2], parts[1::2]):
                # A unit that has lost its end tag must not take the next one with it.
                starts = [found.start() for found in _UNIT_START.finditer(piece)]
                cuts = [0, *starts[1:], len(piece)]
                yield from (piece[start:end] for start, end in pairwise(cuts))
            if len(rest) > MAX_UNIT_BYTES:
                raise FormatError(
                    f"It is not a TMX file, or a unit has over {MAX_UNIT_BYTES // MEGABYTE} MB."
                )
        yield rest

    def _new_parser(self, *tags: str) -> Any:
        parser = cast(Any, etree).XMLPullParser(
            ("start", "end"),
            tag=tags,
            encoding=self._source.encoding,
            recover=True,
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
        )
        parser.feed(self._opening)
        return parser


def _first_error(parser: Any) -> str:
    """Lesser errors, such as an undeclared prefix, leave the text as it is."""
    log = parser.feed_error_log
    return next((entry.message.strip() for entry in log.filter_from_fatals()), "") if log else ""


def _release(tu: Element) -> None:
    """Drop what has been read, so that the tree does not grow with the file."""
    tu.clear()
    parent = tu.getparent()
    while parent is not None and tu.getprevious() is not None:
        del parent[0]
