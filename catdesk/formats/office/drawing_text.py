"""DrawingML paragraphs: the text of slides, diagrams, charts and a worksheet's shapes."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial

from lxml import etree

from catdesk.formats.office.elements import Property, ensured, in_order, remove_children
from catdesk.formats.office.inline import FORMAT_NAMES, Node, Placeable, RunFormat, TextRun
from catdesk.formats.office.package import Package
from catdesk.formats.office.passages import OfficePassage, RepeatedText
from catdesk.formats.office.rebuilding import rebuilt
from catdesk.formats.office.scripts import (
    Locale,
    Script,
    absent_scripts,
    is_symbol_font,
    shows_symbols,
)
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.units import Reading, UnitKind
from catdesk.formats.xml import Element, attributes_of, local, namespace
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

Inherited = Callable[[Element], dict[str, str] | None]
"""The attributes that a paragraph and its runs inherit, or None if the paragraph is not shown."""

_PARAGRAPHS = (
    "{http://schemas.openxmlformats.org/drawingml/2006/main}p",
    "{http://purl.oclc.org/ooxml/drawingml/main}p",
)
_FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
_ORDER = (
    *("ln", *_FILLS, "effectLst", "effectDag", "highlight", "uLnTx", "uLn", "uFillTx", "uFill"),
    *("latin", "ea", "cs", "sym", "hlinkClick", "hlinkMouseOver", "rtl", "*", "extLst"),
)
# Of each of these choices, a run may have one.
_CHOICES = dict.fromkeys(_FILLS, "fill") | {
    "effectDag": "effectLst",
    "uLnTx": "uLn",
    "uFillTx": "uFill",
}
_UNSEEN = {
    *("lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId", "bmk", "kumimoji"),
    *("kern", "normalizeH", "sym", "rtl", "extLst"),
}
_SCRIPTS = {"ea": Script.ASIAN, "cs": Script.COMPLEX}
_NAMES = FORMAT_NAMES | {
    "cap": "capitals",
    "baseline": "superscript or subscript",
    "spc": "spacing",
    "fill": "colour",
    "hlinkClick": "link",
    **dict.fromkeys(("latin", "ea", "cs"), "font"),
}
_DEFAULTS = {"u": "none", "strike": "noStrike", "baseline": "0", "cap": "none", "spc": "0"}
# In hundredths of a point. PDF converters set it on every few letters.
_TINY_SPACING = re.compile("-?[0-9]{1,2}")
_BOOLEANS = {"true": "1", "false": "0"}
_MIRRORED = {"l": "r", "r": "l"}


def drawing_passages(
    package: Package, part: str, context: str, inherited: Inherited = lambda paragraph: {}
) -> Iterator[OfficePassage]:
    copies = RepeatedText()
    for index, paragraph in enumerate(list(package.root(part).iter(*_PARAGRAPHS))):
        text = "".join(t.text or "" for t in paragraph.iterfind("{*}r/{*}t"))
        if has_words(text) and (defaults := inherited(paragraph)) is not None:
            nodes = _nodes(paragraph, defaults, absent_scripts(text), package.reading)
            tagged, kind = TaggedParagraph(list(nodes)), _kind(paragraph)
            put = partial(_put, paragraph, tagged, defaults.get("algn"))
            passage = OfficePassage(
                part, index, context, tagged.source, put, tagged.names, True, kind=kind
            )
            yield copies.among_alternatives(paragraph, passage)


def _kind(paragraph: Element) -> UnitKind:
    """A slide's body placeholder is taken to have bullets, as it has in the usual masters."""
    for holder in paragraph.iterancestors("{*}tc", "{*}sp"):
        if local(holder.tag) == "tc":
            return UnitKind.CELL
        placeholder = holder.find("{*}nvSpPr/{*}nvPr/{*}ph")
        role = "" if placeholder is None else placeholder.get("type", "obj")
        if role in ("title", "ctrTitle"):
            return UnitKind.HEADING
        own = {local(each.tag) for each in paragraph.iterfind("{*}pPr/*")}
        if own & {"buChar", "buAutoNum", "buBlip"} or (role == "obj" and "buNone" not in own):
            return UnitKind.LIST_ITEM
    return UnitKind.TEXT


def _nodes(
    paragraph: Element, defaults: dict[str, str], absent: frozenset[Script], reading: Reading
) -> Iterator[Node]:
    inherited = frozenset((_DEFAULTS | defaults).items())
    for child in paragraph.iterchildren("*"):
        kind = local(child.tag)
        if kind in ("r", "br"):
            text = child.findtext("{*}t", "").replace("\n", " ") if kind == "r" else "\n"
            properties = child.find("{*}rPr")
            frozen = Property("") if properties is None else Property.of(properties)
            look = _look(frozen, inherited, absent, reading)
            if reading > Reading.FIRST and shows_symbols(text, look.symbolic):
                yield Placeable("symbol", partial(list, [child]))
            elif text:
                yield TextRun(text, look)
        elif kind not in ("pPr", "endParaRPr"):
            yield Placeable("field" if kind == "fld" else "equation", partial(list, [child]))


@lru_cache(maxsize=1024)
def _look(
    properties: Property,
    inherited: frozenset[tuple[str, str]],
    absent: frozenset[Script],
    reading: Reading,
) -> RunFormat:
    """An attribute is held as a Property without a tag."""
    held = {name: Property("", ((name, value),)) for name, value in properties.attributes}
    values: dict[str, Hashable] = {
        name: _BOOLEANS.get(value, value) for name, value in properties.attributes
    }
    for child in properties.children:
        key = _CHOICES.get(local(child.tag), local(child.tag))
        held[key] = child
        values[key] = dict(child.attributes).get("typeface", child)
        if key == "effectLst" and not child.children:
            del values[key]
    if reading > Reading.FIRST and _TINY_SPACING.fullmatch(str(values.get("spc"))):
        del values["spc"]
    visible = frozenset(
        (_NAMES.get(key, "formatting"), (key, value))
        for key, value in values.items()
        if key not in _UNSEEN and _SCRIPTS.get(key) not in absent and (key, value) not in inherited
    )
    return RunFormat(visible, tuple(held.items()), is_symbol_font(str(values.get("latin"))))


def _put(
    paragraph: Element, tagged: TaggedParagraph, alignment: str | None, target: Text, locale: Locale
) -> None:
    children = rebuilt(tagged, target, partial(_runs, paragraph, locale))
    ending = paragraph.findall("{*}endParaRPr")
    remove_children(paragraph, keep=["pPr"])
    paragraph.extend(children + ending)
    if locale.turned:
        properties = ensured(paragraph, "pPr")
        properties.set("rtl", str(int(locale.right_to_left)))
        # Left and right are the sides of the page here, not the start and end of the line.
        if mirrored := _MIRRORED.get(attributes_of(properties).get("algn", alignment or "")):
            properties.set("algn", mirrored)
        for table in paragraph.iterancestors("{*}tbl"):
            ensured(table, "tblPr").set("rtl", str(int(locale.right_to_left)))


def _runs(paragraph: Element, locale: Locale, text: str, look: RunFormat) -> list[Element]:
    a = namespace(paragraph)
    held = [value for key, value in look.properties if not (key == "rtl" and locale.turned)]
    attributes = dict(each.attributes[0] for each in held if not each.tag) | {
        "lang": locale.windows_tag
    }
    attributes.pop("err", None)
    children = in_order((each for each in held if each.tag), _ORDER)
    properties = Property(a + "rPr", tuple(attributes.items()), tuple(children))
    runs = []
    for index, line in enumerate(text.split("\n")):
        if index:
            runs.append(paragraph.makeelement(a + "br"))
            properties.add_to(runs[-1])
        if line:
            runs.append(paragraph.makeelement(a + "r"))
            properties.add_to(runs[-1])
            etree.SubElement(runs[-1], a + "t").text = line
    return runs
