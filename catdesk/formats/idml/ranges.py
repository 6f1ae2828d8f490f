"""Character style ranges: their formatting, and cutting and joining them."""

from copy import deepcopy
from functools import lru_cache
from urllib.parse import unquote

from lxml import etree

from catdesk.formats.office.elements import Property
from catdesk.formats.office.inline import RunFormat
from catdesk.formats.office.scripts import is_symbol_font
from catdesk.formats.xml import Element, attributes_of

RANGE, PARAGRAPHS = "CharacterStyleRange", "ParagraphStyleRange"
SETTINGS = (
    "Properties",
    "XMLAttribute",
    "StoryPreference",
    "InCopyExportOption",
    "MetadataPacketPreference",
)
"""Children that describe their parent, and are no part of its text."""

_STYLE = "AppliedCharacterStyle"
_NO_STYLE = "CharacterStyle/$ID/[No character style]"
# Of one pair of letters, or a reading of the source's: wrong for any other text.
_DROPPED = ("KerningValue", "RubyFlag", "RubyString")
_UNSEEN = ("AppliedLanguage", "KerningMethod", "Ligatures", "OTFContextualAlternate")
_NAMES = {
    "Underline": "underline",
    "StrikeThru": "strikethrough",
    "PointSize": "size",
    "FillColor": "colour",
    "AppliedFont": "font",
    "Capitalization": "capitals",
    "Position": "superscript or subscript",
    "Tracking": "spacing",
    "Leading": "spacing",
    "AppliedConditions": "conditional text",
}
# In thousandths of an em. Typesetters tighten a few words by this much to make a line fit.
_COPYFITTING = 50
_Settings = tuple[tuple[tuple[str, str], ...], tuple[tuple[str, str, bytes], ...]]


def held_by(holder: Element) -> list[Element]:
    return [child for child in holder.iterchildren("*") if child.tag not in SETTINGS]


def range_around(item: Element) -> Element | None:
    holder = next(item.iterancestors(RANGE, PARAGRAPHS), None)
    return holder if holder is not None and holder.tag == RANGE else None


def format_of(element: Element | None) -> RunFormat:
    return _format(((), ()) if element is None else _settings(element))


def new_range(look: RunFormat, *content: Element) -> Element:
    element = etree.Element(RANGE, {_STYLE: _NO_STYLE})
    for key, held in look.properties:
        ((_, value),) = held.attributes
        if held.tag:
            (element[0] if len(element) else etree.SubElement(element, "Properties")).append(
                etree.fromstring(value)
            )
        else:
            element.set(key, value)
    element.extend(content)
    return element


def empty_copy(holder: Element) -> Element:
    copy = holder.makeelement(holder.tag, attributes_of(holder))
    if (properties := _properties(holder)) is not None:
        copy.append(deepcopy(properties))
    return copy


def split_before(item: Element) -> None:
    """Move what precedes the item in its parent into a copy of the parent."""
    parent = next(item.iterancestors())
    earlier = [each for each in item.itersiblings("*", preceding=True) if each.tag not in SETTINGS]
    if earlier:
        parent.addprevious(copy := empty_copy(parent))
        copy.extend(earlier[::-1])


def merge_ranges(root: Element) -> None:
    """Join neighbours in one format, and unwrap a range within another of its format."""
    for element in list(root.iter(RANGE)):
        before, around = element.getprevious(), range_around(element)
        if around is not None and _settings(around) == _settings(element):
            for child in held_by(element):
                element.addprevious(child)
        elif before is not None and before.tag == RANGE and _settings(before) == _settings(element):
            before.extend(held_by(element))
        else:
            continue
        next(element.iterancestors()).remove(element)
    for content in list(root.iter("Content")):
        before = content.getprevious()
        if before is not None and before.tag == "Content" and not (before.attrib or content.attrib):
            if len(before):
                before[-1].tail = (before[-1].tail or "") + (content.text or "")
            else:
                before.text = (before.text or "") + (content.text or "")
            before.extend(list(content))
            next(content.iterancestors()).remove(content)


def _properties(holder: Element) -> Element | None:
    # They come first. find() would look through every paragraph of a long range.
    first = next(holder.iterchildren("*"), None)
    return first if first is not None and first.tag == "Properties" else None


def _settings(element: Element) -> _Settings:
    properties = _properties(element)
    held = () if properties is None else properties.iterchildren("*")
    children = (
        (each.tag, each.text or "", etree.tostring(deepcopy(each), with_tail=False))
        for each in held
    )
    return tuple(sorted(attributes_of(element).items())), tuple(children)


@lru_cache(maxsize=1024)
def _format(settings: _Settings) -> RunFormat:
    attributes, children = settings
    held = {key: Property("", ((key, value),)) for key, value in attributes}
    held |= {key: Property(key, (("xml", xml.decode()),)) for key, _, xml in children}
    held = {key: value for key, value in held.items() if key not in _DROPPED}
    values = dict(attributes) | {key: text.strip() or xml.decode() for key, text, xml in children}
    visible = frozenset(
        (name, (key, value))
        for key, value in values.items()
        if key in held and key not in _UNSEEN
        for name in _names(key, value)
    )
    return RunFormat(visible, tuple(held.items()), is_symbol_font(values.get("AppliedFont", "")))


def _names(key: str, value: str) -> list[str]:
    """What the translator is told of a setting; nothing if it cannot be seen."""
    if key == _STYLE:
        return [] if value == _NO_STYLE else [f"style {unquote(value.rpartition('/')[2])}"]
    if key == "FontStyle":
        return [word for word in ("bold", "italic") if word in value.lower()] or ["font"]
    whole = value.lstrip("-").partition(".")[0]
    if key == "Tracking" and whole.isdecimal() and float(whole) <= _COPYFITTING:
        return []
    return [_NAMES.get(key, "formatting")]
