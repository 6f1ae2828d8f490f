"""A worksheet's printed headers and footers, in which codes such as &P are tags."""

import re
from collections.abc import Iterator
from functools import partial

from catdesk.formats.codes import Code, Inline, Piece, with_text
from catdesk.formats.office.passages import OfficePassage
from catdesk.formats.office.scripts import Locale
from catdesk.formats.xlsx.strings import escaped, require_fit, unescaped
from catdesk.formats.xml import Element, local
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

MAX_HEADER_LENGTH = 255
_CODE = re.compile(r'(&(?:"[^"]*"?|K[0-9A-Fa-f+-]{6}|[0-9]+|P[+-][0-9]+|.))', re.DOTALL)
_SECTIONS = ("&L", "&C", "&R")
_FORMATTING = re.compile('&["K0-9BIUESXYOH]')
_SIZE = re.compile("&[0-9]+")
_NAMES = {"&P": "page number", "&N": "page count", "&D": "date", "&T": "time", "&A": "sheet name"}


def header_passages(part: str, sheet: str, root: Element) -> Iterator[OfficePassage]:
    for index, line in enumerate(root.findall("{*}headerFooter/*")):
        context = f"{sheet}, {'footer' if 'Footer' in local(line.tag) else 'header'}"
        # Each section has the codes that open it, which need no tags, and then the rest.
        sections: list[tuple[list[str], list[str]]] = [([], [])]
        for piece in filter(None, _CODE.split(unescaped(line.text or ""))):
            if piece in _SECTIONS:
                sections.append(([piece], []))
            else:
                opening, rest = sections[-1]
                (opening if not rest and _FORMATTING.match(piece) else rest).append(piece)
        for number, (_, pieces) in enumerate(sections):
            inline = Inline.of([_piece(piece) for piece in pieces])
            if has_words(inline.text.coded):
                put = partial(_put, line, sections, number, inline, context)
                place = f"header{index}.{number}"
                yield OfficePassage(part, place, context, inline.text, put, inline.tag_names)


def _piece(raw: str) -> Piece:
    is_code = raw != "&&" and _CODE.fullmatch(raw)
    return Code(raw, _NAMES.get(raw, raw)) if is_code else raw.replace("&&", "&")


def _put(
    line: Element,
    sections: list[tuple[list[str], list[str]]],
    number: int,
    inline: Inline,
    context: str,
    target: Text,
    locale: Locale,
) -> None:
    sections[number][1][:] = map(
        str, with_text(inline.pieces_for(target), lambda s: s.replace("&", "&&"))
    )
    text = previous = ""
    for piece in (piece for opening, rest in sections for piece in opening + rest):
        # A digit straight after a font size would become part of it.
        text += f" {piece}" if _SIZE.fullmatch(previous) and piece[0].isdigit() else piece
        previous = piece
    require_fit(text, MAX_HEADER_LENGTH, context)
    line.text = escaped(text)
