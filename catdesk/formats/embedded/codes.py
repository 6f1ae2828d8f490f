"""Finding the HTML and ICU syntax in a string, as codes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from catdesk.formats.codes import Code, partners_of
from catdesk.text.html_tags import html_tags
from catdesk.text.icu import IcuChoice, IcuPart, all_parts, is_icu, parsed
from catdesk.text.tagged import TagKind
from catdesk.text.words import has_words

CHOICE = "choice "
"""Starts the key of a choice's syntax, whose codes keep their order."""
ATTRIBUTE = "attribute "
"""The same for an element that is cut around the text of an attribute."""

_WORDED_ATTRIBUTE = re.compile(
    r"""\s(?:alt|title|placeholder|aria-label)\s*=\s*(["'])((?:(?!\1)[^{}%$]){1,500})\1""", re.I
)


def embedded_codes(text: str) -> list[Code]:
    """In order, each with its place. Raises IcuError."""
    elements = [
        _code(text, tag.start, tag.end, tag.kind, "" if tag.kind is TagKind.SINGLE else tag.name)
        for tag in html_tags(text)
    ]
    syntax = sorted(_icu_codes(text), key=_start) if is_icu(text) else []
    # An argument inside an element, as in href="{url}", belongs to the element.
    structure = [code for code in syntax if code.key]
    elements = [code for code in elements if not _overlaps(code, structure)]
    syntax = [code for code in syntax if not _overlaps(code, elements)]
    return sorted([*syntax, *_with_open_attributes(text, elements)], key=_start)


def _start(code: Code) -> int:
    return code.start


def _overlaps(code: Code, others: list[Code]) -> bool:
    before = bisect_right(others, code.end - 1, key=_start)
    return before > 0 and others[before - 1].end > code.start


def _code(text: str, start: int, end: int, kind: TagKind = TagKind.SINGLE, key: str = "") -> Code:
    raw = text[start:end]
    return Code(raw, raw, kind, key, start, bare(raw))


def bare(markup: str) -> str:
    """Without what can be written either way: spaces, the kind of quote, and a closing slash."""
    return "".join(markup.replace("'", '"').split()).replace("/>", ">")


def _icu_codes(text: str) -> Iterator[Code]:
    def syntax(part: IcuPart, key: str) -> Iterator[Code]:
        if not isinstance(part, IcuChoice):
            yield _code(text, part.start, part.end)
            return
        starts = [part.start, *(branch.end for branch in part.branches)]
        ends = [*(branch.start for branch in part.branches), part.end]
        yield from (_code(text, *span, key=key) for span in zip(starts, ends, strict=True))

    for number, outer in enumerate(parsed(text)):
        for part in all_parts((outer,)):
            yield from syntax(part, f"{CHOICE}{number}")


def _with_open_attributes(text: str, elements: list[Code]) -> list[Code]:
    """With an element cut into single codes where it holds text to translate."""
    partners = partners_of(elements)
    result: list[Code] = []
    keys: dict[int, str] = {}
    for index, code in enumerate(elements):
        values = _WORDED_ATTRIBUTE.finditer(text, code.start, code.end)
        edges = [edge for value in values if has_words(value[2]) for edge in value.span(2)]
        if edges:
            key = keys[partners.get(index, index)] = f"{ATTRIBUTE}{index}"
            spans = zip([code.start, *edges[1::2]], [*edges[::2], code.end], strict=True)
            result += (_code(text, *span, key=key) for span in spans)
        elif index in keys:
            result.append(replace(code, kind=TagKind.SINGLE, key=keys[index]))
        else:
            result.append(code if index in partners else replace(code, key=""))
    return result
