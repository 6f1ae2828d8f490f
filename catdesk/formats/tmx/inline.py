"""The inline elements of a <seg>, to tags and back."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from lxml import etree

from catdesk.formats.tmx.unit import NativeCode
from catdesk.formats.units import FormatError
from catdesk.formats.xml import Element, inner_text, local, xml_text
from catdesk.text.tagged import Tag, TagKind, Text

# OmegaT's own memories hold tags as text: <f0>, </f0>, <x1/>.
_SHORTCUT = re.compile(r"<(/?)([a-zA-Z]{1,2}[0-9]{1,4})(/?)>")


@dataclass(slots=True)
class InlineTag:
    """An inline element of a <seg>, on its way to a number."""

    kind: TagKind
    pair: str
    """Joins the halves of a pair within one segment."""
    match: str | None
    """Joins a tag to the same one in another language."""
    code: NativeCode
    number: int = 0

    def isolate(self, position: str) -> None:
        self.kind, self.code = TagKind.SINGLE, replace(self.code, position=position)


@dataclass(frozen=True, slots=True)
class Seg:
    """The text of a <seg>, with what its tags stood for."""

    text: Text
    codes: Mapping[Tag, NativeCode]


def read_segments(source: Element, target: Element, shortcuts: bool) -> tuple[Seg, Seg]:
    if not (len(source) or len(target) or shortcuts):
        return Seg(Text.of(source.text or ""), {}), Seg(Text.of(target.text or ""), {})
    return numbered(list(_parts(source, shortcuts)), list(_parts(target, shortcuts)))


def numbered(
    source_parts: list[str | InlineTag], target_parts: list[str | InlineTag]
) -> tuple[Seg, Seg]:
    """Both texts, with the source's tags numbered in order and the target's to match."""
    source_marks, source_closers = _paired(source_parts)
    target_marks, target_closers = _paired(target_parts)
    # Refuses an absurd number of tags before any time is spent on them.
    Tag(len(source_marks) + len(target_marks), TagKind.SINGLE)
    for number, mark in enumerate(source_marks, 1):
        mark.number = number
    _number_like(source_marks, target_marks)
    for opener, closer in source_closers + target_closers:
        closer.number = opener.number
    return _segment(source_parts), _segment(target_parts)


def write_segment(parent: Element, text: Text, codes: Mapping[Tag, NativeCode]) -> None:
    seg = etree.SubElement(parent, "seg")
    places = {tag: place for place, tag in text.placed_tags()}
    last: Element | None = None
    for part in text.parts():
        if isinstance(part, Tag):
            last = _write_tag(seg, part, codes.get(part, NativeCode()), places)
        elif last is None:
            seg.text = xml_text(part)
        else:
            last.tail = xml_text(part)


def _write_tag(seg: Element, tag: Tag, code: NativeCode, places: Mapping[Tag, int]) -> Element:
    number = str(tag.number)
    opens = tag.kind is TagKind.OPEN
    if tag.kind is TagKind.SINGLE and code.position:
        element = etree.SubElement(seg, "it", pos=code.position, x=number)
    elif tag.kind is TagKind.SINGLE:
        element = etree.SubElement(seg, "ph", x=number)
    elif tag.partner not in places or (places[tag] < places[tag.partner]) != opens:
        element = etree.SubElement(seg, "it", pos="begin" if opens else "end", x=number)
    elif opens:
        element = etree.SubElement(seg, "bpt", i=number, x=number)
    else:
        element = etree.SubElement(seg, "ept", i=number)
    if code.type and element.tag != "ept":
        element.set("type", xml_text(code.type))
    element.text = xml_text(code.content) or None
    return element


def _parts(parent: Element, shortcuts: bool) -> Iterator[str | InlineTag]:
    yield from _characters(parent.text, shortcuts)
    for child in parent:
        if isinstance(child, etree._Entity):
            yield _entity(child)
        elif isinstance(child.tag, str):
            yield from _inline(child, shortcuts)
        yield from _characters(child.tail, shortcuts)


def _inline(element: Element, shortcuts: bool) -> Iterator[str | InlineTag]:
    name = local(element.tag)
    match, kind = element.get("x"), element.get("type", "")
    if name not in ("bpt", "ept", "ph", "it", "ut"):
        # <hi>, or another tool's element: what it encloses is text.
        yield InlineTag(TagKind.OPEN, name, match, NativeCode(type=kind))
        yield from _parts(element, shortcuts)
        yield InlineTag(TagKind.CLOSE, name, None, NativeCode())
        return
    content = inner_text(element)
    if name in ("bpt", "ept"):
        half = TagKind.OPEN if name == "bpt" else TagKind.CLOSE
        yield InlineTag(half, f"i={element.get('i')}", match, NativeCode(content, kind))
    else:
        position = element.get("pos", "")
        code = NativeCode(content, kind, position if position in ("begin", "end") else "")
        yield InlineTag(TagKind.SINGLE, "", match, code)


def _entity(entity: Element) -> str:
    written = entity.text or ""
    if html.unescape(written) == written:
        raise FormatError(f"TMX does not allow the entity {written}")
    return html.unescape(written)


def _characters(text: str | None, shortcuts: bool) -> Iterator[str | InlineTag]:
    text = text or ""
    position = 0
    for found in _SHORTCUT.finditer(text) if shortcuts else ():
        yield text[position : found.start()]
        kind = TagKind.CLOSE if found[1] else TagKind.SINGLE if found[3] else TagKind.OPEN
        yield InlineTag(kind, found[2], found[2], NativeCode(found[0]))
        position = found.end()
    yield text[position:]


def _paired(
    parts: list[str | InlineTag],
) -> tuple[list[InlineTag], list[tuple[InlineTag, InlineTag]]]:
    """The marks that need a number, and the pairs. Half a pair becomes a single tag."""
    marks: list[InlineTag] = []
    pairs: list[tuple[InlineTag, InlineTag]] = []
    opened: dict[str, list[InlineTag]] = {}
    for mark in (part for part in parts if isinstance(part, InlineTag)):
        if mark.kind is TagKind.CLOSE and opened.get(mark.pair):
            pairs.append((opened[mark.pair].pop(), mark))
            continue
        marks.append(mark)
        if mark.kind is TagKind.OPEN:
            opened.setdefault(mark.pair, []).append(mark)
        elif mark.kind is TagKind.CLOSE:
            mark.isolate("end")
    for unclosed in opened.values():
        for mark in unclosed:
            mark.isolate("begin")
    return marks, pairs


def _number_like(source: list[InlineTag], target: list[InlineTag]) -> None:
    """Join tags by the x attribute, else by their code, else by i, else in order."""
    taken: set[int] = set()
    for clue in range(4):
        waiting: dict[object, list[int]] = {}
        for mark in reversed(source):
            if mark.number not in taken and (key := _clue(mark, clue)):
                waiting.setdefault((mark.kind, key), []).append(mark.number)
        for mark in target:
            if not mark.number and (numbers := waiting.get((mark.kind, _clue(mark, clue)))):
                mark.number = numbers.pop()
                taken.add(mark.number)
    unmatched = [mark for mark in target if not mark.number]
    for number, mark in enumerate(unmatched, len(source) + 1):
        mark.number = number


def _clue(mark: InlineTag, which: int) -> str | None:
    # Two tags with different values of x are different tags, whatever their order.
    weak = (mark.pair, "any") if mark.match is None else (None, None)
    return (mark.match, mark.code.content, *weak)[which]


def _segment(parts: list[str | InlineTag]) -> Seg:
    pieces: list[str | Tag] = []
    codes: dict[Tag, NativeCode] = {}
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
            continue
        tag = Tag(part.number, part.kind)
        pieces.append(tag)
        if part.code != NativeCode():
            codes[tag] = part.code
    return Seg(Text.join(pieces), codes)
