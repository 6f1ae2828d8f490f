"""Reading and writing the ranges, links and objects of an InDesign paragraph."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile

from lxml import etree

from catdesk.formats.idml.ranges import (
    PARAGRAPHS,
    RANGE,
    SETTINGS,
    empty_copy,
    format_of,
    held_by,
    new_range,
    range_around,
    split_before,
)
from catdesk.formats.idml.story import WRAPPERS, is_wrapper
from catdesk.formats.office.inline import (
    Container,
    Marker,
    Node,
    Placeable,
    RunFormat,
    TextRun,
    grouped,
)
from catdesk.formats.office.rebuilding import rebuilt
from catdesk.formats.office.scripts import Locale, shows_symbols
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.xml import Element
from catdesk.text.tagged import Text

_LINE_BREAK = "\u2028"
# Special characters are instructions such as <?ACE 18?>.
_SPECIAL = {
    "4": "footnote number",
    "7": "indent to here",
    "8": "right tab",
    "18": "page number",
    "19": "section",
}
_OBJECTS = {"Footnote": "footnote", "Endnote": "endnote", "TextVariableInstance": "variable"}
_UNSEEN = (
    *("Change", "Note", "HiddenText", "XMLComment", "XMLInstruction", "PageReference"),
    *("ParagraphDestination", "HyperlinkTextDestination"),
)
_LINKS = ("HyperlinkTextSource", "CrossReferenceSource")


class IdmlParagraph:
    """A paragraph of a story, read as tagged text and written again."""

    def __init__(self, items: list[Element]) -> None:
        self._items = items
        self.tagged = TaggedParagraph(list(self._nodes(items)))

    def put(self, target: Text, locale: Locale) -> None:
        # What stood before the paragraph in its ranges stays before it, and the rest after it.
        first = self._items[0]
        while (parent := next(first.iterancestors())).tag == RANGE:
            split_before(first)
            first = parent
        first.addprevious(place := first.makeelement(RANGE))
        ranges = {around: None for item in self._items for around in _ranges_of(item)}
        for item in self._items:
            next(item.iterancestors()).remove(item)
        for element in rebuilt(self.tagged, target, _runs):
            place.addprevious(element)
        for element in (place, *ranges, *ranges):
            is_empty = all(child.tag in SETTINGS for child in element)
            if is_empty and (holder := element.getparent()) is not None:
                holder.remove(element)

    def _nodes(self, items: Iterable[Element]) -> Iterator[Node]:
        for item in items:
            around = range_around(item)
            keep = partial(_within, around, item)
            if item.tag == RANGE:
                yield from self._nodes(held_by(item))
            elif item.tag == "Content":
                yield from _content(item, format_of(around))
            elif is_wrapper(item):
                yield self._wrapper(item, around)
            elif item.tag in _UNSEEN:
                yield Marker(keep)
            else:
                yield Placeable(_OBJECTS.get(item.tag, "anchored object"), keep)

    def _wrapper(self, item: Element, around: Element | None) -> Node:
        holder = next(item.iterchildren(PARAGRAPHS), item)
        container = Container(item, holder, keep=SETTINGS, repeatable=item.tag == "Change")

        def wrap(children: list[Element]) -> list[Element]:
            # InDesign allows no link within a link.
            end = (
                next((at for at, each in enumerate(children) if _has_link(each)), len(children))
                if item.tag in _LINKS
                else len(children)
            )
            wrapped = container(children[:end])
            for copy in (each for each in wrapped if each.tag == item.tag):
                copy.extend(copy.findall("XMLAttribute"))
            return _within(around, *wrapped) + children[end:]

        nodes = list(self._nodes(held_by(holder)))
        return grouped(WRAPPERS[item.tag], wrap, nodes, partial(_within, around, item))


def _content(content: Element, look: RunFormat) -> Iterator[Node]:
    for part in (content.text, *(each for child in content for each in (child, child.tail))):
        if isinstance(part, str) and shows_symbols(part, look.symbolic):
            yield Placeable("symbol", partial(_runs, part, look))
        elif isinstance(part, str):
            yield TextRun(part.replace("\n", " ").replace(_LINE_BREAK, "\n"), look)
        elif part is not None:
            code = (part.text or "").strip()
            name = _SPECIAL.get(code, "special character")
            yield Placeable(name, partial(_special, part, look), in_sentence=code != "4")


def _runs(text: str, look: RunFormat) -> list[Element]:
    content = etree.Element("Content")
    content.text = text.replace("\n", _LINE_BREAK).replace("\u2029", _LINE_BREAK)
    return [new_range(look, content)]


def _special(instruction: Element, look: RunFormat) -> list[Element]:
    content, instruction.tail = etree.Element("Content"), None
    content.append(instruction)
    return [new_range(look, content)]


def _within(around: Element | None, *elements: Element) -> list[Element]:
    """In a range like the one that they stood in."""
    if around is None:
        return list(elements)
    copy = empty_copy(around)
    copy.extend(elements)
    return [copy]


def _ranges_of(item: Element) -> Iterator[Element]:
    return takewhile(lambda holder: holder.tag == RANGE, item.iterancestors())


def _has_link(element: Element) -> bool:
    return next(element.iter(*_LINKS), None) is not None
