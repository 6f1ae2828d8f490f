"""Reading and writing the spans, links and fields of an OpenDocument paragraph."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from lxml import etree

from catdesk.formats.odt.styles import OFFICE, TEXT, OdtStyles
from catdesk.formats.office.elements import Property, remove_children
from catdesk.formats.office.inline import (
    Container,
    Marker,
    Node,
    Placeable,
    RunFormat,
    TextRun,
    Wrapper,
    grouped,
    with_ranges,
)
from catdesk.formats.office.rebuilding import rebuilt
from catdesk.formats.office.scripts import Locale, absent_scripts
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.xml import Element, attributes_of, local
from catdesk.text.tagged import Text

MAX_SPACES = 1000
"""A longer stretch of spaces is kept as it is, behind a tag."""

_SPACES = re.compile("[ \t\r\n]+")
_SPECIAL = re.compile("(\t|\n| {2,})")
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_GROUPS = {"a": "link", "ruby": "ruby", "content-control": "content control", "meta-field": "field"}
_MARKS = re.compile(
    r"(bookmark|.*mark|change)(-start|-end|-separator)?|annotation(-end)?|soft-page-break|number"
)
_RANGES = {
    "annotation": ("comment", OFFICE + "name"),
    "change": ("tracked insertion", TEXT + "change-id"),
}
# Stands around text outside any span while a paragraph is being built.
_BARE = TEXT + "catdesk-bare"

_Spans = tuple[Property, ...]


class OdtParagraph:
    """An OpenDocument paragraph, read as tagged text and written again."""

    def __init__(self, element: Element, styles: OdtStyles) -> None:
        self._element = element
        absent = absent_scripts(etree.tostring(element, method="text", encoding="unicode"))
        self._look = partial(styles.look, element.get(TEXT + "style-name"), absent)
        # White space in the file collapses, across elements and at a paragraph's start.
        self._after_space = True
        self.tagged = TaggedParagraph(self._content(element, ()))

    def put(self, target: Text, locale: Locale) -> None:
        self._after_space = True
        children = rebuilt(self.tagged, target, self._runs)
        remove_children(self._element)
        self._element.extend(children)
        etree.strip_tags(self._element, _BARE)

    def _content(self, holder: Element, spans: _Spans) -> list[Node]:
        return with_ranges(list(self._nodes(holder, spans)))

    def _nodes(self, holder: Element, spans: _Spans) -> Iterator[Node]:
        yield from self._text(holder.text, spans)
        for child in holder:
            if isinstance(child.tag, str):
                yield from self._child(child, spans)
            yield from self._text(child.tail, spans)

    def _text(self, text: str | None, spans: _Spans) -> Iterator[Node]:
        text = _SPACES.sub(" ", text or "")
        if text := text.lstrip(" ") if self._after_space else text:
            self._after_space = text.endswith(" ")
            yield self._characters(text, spans)

    def _characters(self, text: str, spans: _Spans) -> Node:
        if look := self._look(spans):
            return TextRun(text, look)
        hidden = RunFormat(properties=tuple(("", span) for span in spans))
        return Marker(partial(self._runs, text, hidden))

    def _child(self, child: Element, spans: _Spans) -> Iterator[Node]:
        kind = local(child.tag)
        keep = partial(self._kept, child, spans, False)
        if kind == "span":
            span = Property(child.tag, tuple(sorted(attributes_of(child).items())))
            yield from self._nodes(child, (*spans, span))
        elif kind == "meta":
            unseen = Wrapper(Container(child, child))
            yield from (unseen, *self._nodes(child, spans), unseen)
        elif kind in _GROUPS and not _holds_a_picture(child):
            holder = next(child.iterchildren(TEXT + "ruby-base"), child)
            wrap = Container(child, holder, barred=["a"], repeatable=kind == "a")
            yield grouped(_GROUPS[kind], wrap, self._content(holder, spans), keep)
        elif _MARKS.fullmatch(kind):
            name, attribute = _RANGES.get(kind.partition("-")[0], ("", ""))
            key = (name, child.get(attribute, "")) if name and kind != "change" else None
            yield Marker(keep, closes=key) if kind.endswith("-end") else Marker(keep, opens=key)
        elif child.get(TEXT + "anchor-type", "as-char") != "as-char":
            yield Marker(keep)
        else:
            self._after_space = False
            text = _spaces(child) if kind == "s" else _CHARACTERS.get(kind)
            if text:
                yield self._characters(text, spans)
            else:
                yield Placeable(_name(child), partial(self._kept, child, spans, True))

    def _kept(self, element: Element, spans: _Spans, takes_room: bool) -> list[Element]:
        self._after_space = self._after_space and not takes_room
        element.tail = None
        outer, inner = self._nested(spans)
        inner.append(element)
        return [outer]

    def _nested(self, spans: Iterable[Property]) -> tuple[Element, Element]:
        outer = inner = self._element.makeelement(_BARE)
        for span in spans:
            inner = span.add_to(inner)
        return outer, inner

    def _runs(self, text: str, look: RunFormat) -> list[Element]:
        outer, inner = self._nested(span for _, span in look.properties)
        for piece in filter(None, _SPECIAL.split(text)):
            if piece in ("\t", "\n"):
                etree.SubElement(inner, TEXT + ("tab" if piece == "\t" else "line-break"))
                self._after_space = False
                continue
            words = piece.lstrip(" ")
            spaces = len(piece) - len(words)
            if spaces and not self._after_space:
                etree.SubElement(inner, _BARE).text = " "
                spaces -= 1
            if spaces:
                etree.SubElement(inner, TEXT + "s", {TEXT + "c": str(spaces)} if spaces > 1 else {})
            etree.SubElement(inner, _BARE).text = words
            self._after_space = piece.endswith(" ")
        return [outer]


def _spaces(element: Element) -> str:
    count = element.get(TEXT + "c", "1")
    is_small = re.fullmatch("[0-9]{1,9}", count) and int(count) <= MAX_SPACES
    return " " * int(count) if is_small else ""


def _holds_a_picture(link: Element) -> bool:
    """A link around a frame has the same name as a link around text, in another namespace."""
    return local(link.tag) == "a" and link.tag != TEXT + "a"


def _name(item: Element) -> str:
    if item.tag == TEXT + "note":
        return item.get(TEXT + "note-class", "footnote")
    return f"field {local(item.tag)}" if item.tag.startswith(TEXT) else "picture"
