"""Finding a story's paragraphs. A Br ends one, wherever it stands among the ranges."""

from collections.abc import Iterator
from itertools import pairwise

from catdesk.formats.idml.ranges import PARAGRAPHS, RANGE, held_by, split_before
from catdesk.formats.xml import Element

WRAPPERS = {
    "HyperlinkTextSource": "link",
    "HyperlinkTextDestination": "link target",
    "CrossReferenceSource": "cross-reference",
    "XMLElement": "XML element",
    "EndnoteRange": "endnote",
    "Change": "tracked change",
}
"""Around text that runs on in the line. Other holders of text have their own paragraphs."""
_PLACES = {"Cell": "table", "Footnote": "footnote", "Note": "note", "HiddenText": "hidden text"}
_END = ("Br", "Table")
Found = tuple[list[Element], str]


def paragraphs_of(root: Element) -> Iterator[Found]:
    """What stands in the line of each, within ranges or not, and its kind of place."""
    for change in list(root.iter("Change")):
        if is_wrapper(change):
            _cut_at_breaks(change)
    for story in root.iterchildren("Story"):
        yield from _block(story, "")


def is_wrapper(element: Element) -> bool:
    return element.tag in WRAPPERS and element.get("ChangeType") != "DeletedText"


def _block(holder: Element, place: str) -> Iterator[Found]:
    line: list[Element] = []
    for item in _items(holder):
        if item.tag not in (*_END, PARAGRAPHS) and not (is_wrapper(item) and _has_paragraphs(item)):
            line.append(item)
            continue
        yield from _paragraph(line, place)
        line = []
        yield from _nested(item, place) if item.tag in _END else _block(item, place)
    yield from _paragraph(line, place)


def _items(holder: Element) -> Iterator[Element]:
    for child in held_by(holder):
        yield from _items(child) if child.tag == RANGE else (child,)


def _paragraph(line: list[Element], place: str) -> Iterator[Found]:
    if line:
        yield line, place
    for item in line:
        yield from _nested(item, place)


def _nested(element: Element, place: str) -> Iterator[Found]:
    if element.tag in _PLACES:
        yield from _block(element, _PLACES[element.tag])
    elif element.get("ChangeType") != "DeletedText":
        for child in held_by(element):
            yield from _nested(child, place)


def _has_paragraphs(wrapper: Element) -> bool:
    items = list(_items(wrapper))
    ranges = [item for item in items if item.tag == PARAGRAPHS]
    return bool(ranges and len(items) > 1) or any(
        item.tag in _END or ((item in ranges or is_wrapper(item)) and _has_paragraphs(item))
        for item in items
    )


def _cut_at_breaks(change: Element) -> None:
    """A tracked change has no id, so each paragraph can have its own part of it."""
    for before, item in pairwise(held_by(change)):
        if "Br" in (before.tag, item.tag):
            split_before(item)
