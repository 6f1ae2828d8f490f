"""The HTML or XML tags that stand in a string of a program."""

import re
from collections import Counter
from dataclasses import dataclass

from catdesk.text.tagged import TAG_CODES, TagKind

_VALUE = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^\s"'<>=]{1,500}+)"""
_TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Za-z][\w:-]{0,40}+|\d{1,2})"
    rf"(?P<attributes>(?:\s++[\w:@.-]{{1,60}}+(?:\s*+=\s*+{_VALUE})?){{0,30}}+)\s*+(?P<empty>/?)>"
)
_OWN_TAG = re.compile(TAG_CODES)
_VOID = {"br", "hr", "img", "wbr"}
_OFTEN_UNCLOSED = {"p", "li", "ul", "ol", "qt", "html"}


@dataclass(frozen=True, slots=True)
class HtmlTag:
    """A start, end or empty tag."""

    start: int
    end: int
    name: str
    """In lower case."""
    kind: TagKind


def html_tags(text: str, known: frozenset[str] = frozenset()) -> list[HtmlTag]:
    """In order. A bare <file> is text, unless it is closed or its name is `known`."""
    if "<" not in text:
        return []
    found = [each for each in _TAG.finditer(text) if not _OWN_TAG.search(each[0])]
    closed = Counter(each["name"].lower() for each in found if each["closing"])
    tags = []
    for each in found:
        name = each["name"].lower()
        is_empty = bool(each["empty"]) or name in _VOID
        if is_empty or closed[name] or "=" in each["attributes"] or name in _OFTEN_UNCLOSED | known:
            kind = (
                TagKind.CLOSE if each["closing"] else TagKind.SINGLE if is_empty else TagKind.OPEN
            )
            tags.append(HtmlTag(*each.span(), name, kind))
    return tags
