"""How a run looks once styles are applied, so that only visible differences make tags."""

import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial
from itertools import islice

from catdesk.formats.office.elements import Property
from catdesk.formats.office.inline import FORMAT_NAMES, RunFormat
from catdesk.formats.office.scripts import Script, is_symbol_font
from catdesk.formats.units import Reading, UnitKind
from catdesk.formats.xml import Element, local

FormatOfRun = Callable[[Element | None], RunFormat | None]
"""The look that run properties give in some paragraph; None for hidden text."""
_Values = dict[str, Hashable]

_MAX_CHAIN = 100
# PDF converters vary these from letter to letter. Each has its neutral value, and the least
# difference that anyone means: a point of spacing, an eighth of the width, a point of rise.
_TOLERANCES = {"spacing": (0, 20), "w": (100, 13), "position": (0, 2)}
_UNSEEN = {
    "lang",
    "noProof",
    "rtl",
    "cs",
    "webHidden",
    "snapToGrid",
    "kern",
    "rStyle",
    "specVanish",
}
# A character style that sets one of these turns the paragraph style's off (ECMA-376, 17.7.3).
_TOGGLES = {
    *("b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "outline", "shadow", "emboss"),
    *("imprint", "vanish"),
}
_OFF = {"0", "false", "off", "none", "nil", "baseline"}
_SCRIPTS = dict.fromkeys(("bCs", "iCs", "szCs", "font cs"), Script.COMPLEX)
_SCRIPTS["font eastAsia"] = Script.ASIAN
_FONT_SLOTS = ("ascii", "hAnsi", "eastAsia", "cs")
_NAMES = FORMAT_NAMES | {
    **dict.fromkeys(("caps", "smallCaps"), "capitals"),
    **dict.fromkeys(("spacing", "w"), "spacing"),
    **{f"font {slot}": "font" for slot in _FONT_SLOTS},
    "dstrike": "strikethrough",
    "position": "superscript or subscript",
    "shd": "highlight",
    "rPrChange": "tracked formatting",
}


class WordStyles:
    """The styles of a Word document, with what each inherits."""

    def __init__(self, w: str, roots: Iterable[Element], reading: Reading) -> None:
        self._w, self._reading = w, reading
        self._styles: dict[str | None, Element] = {}
        self._defaults: _Values = {}
        self._normal: str | None = None
        for root in roots:
            for properties in root.iterfind(f"{w}docDefaults/{w}rPrDefault/{w}rPr"):
                self._defaults = _values(Property.of(properties))
            for style in root.iterchildren(w + "style"):
                self._styles[style.get(w + "styleId", "")] = style
                is_default = style.get(w + "default", "0") not in _OFF
                if is_default and style.get(w + "type") == "paragraph":
                    self._normal = style.get(w + "styleId")
        self._resolved = cache(self._resolve)
        self._style_kind = cache(self._kind_of_style)
        self._cached_look = cache(self._look)

    def looks(
        self, paragraph: Element, table: Element | None, absent: frozenset[Script]
    ) -> FormatOfRun:
        style = self._style_of(paragraph, "pPr", "pStyle") or self._normal
        table_style = None if table is None else self._style_of(table, "tblPr", "tblStyle")
        look = partial(self._cached_look, style, table_style, absent)
        evened = self._evened(paragraph) if self._reading > Reading.FIRST else {}

        def format_of(properties: Element | None) -> RunFormat | None:
            run = Property("") if properties is None else Property.of(properties)
            if evened:
                children = (evened.get(child, child) for child in run.children)
                run = run._replace(children=tuple(children))
            return look(run)

        return format_of

    def _evened(self, paragraph: Element) -> dict[Property, Property]:
        """What replaces each spacing, width or rise that is next to the paragraph's usual one."""
        w = self._w
        lengths: Counter[Property] = Counter()
        for setting in paragraph.iter(*(w + name for name in _TOLERANCES)):
            holder, run, *_ = *islice(setting.iterancestors(), 2), paragraph
            if holder.tag == w + "rPr" and run.tag == w + "r":
                lengths[Property.of(setting)] += len(run.findtext(w + "t", "").strip())
        usual: dict[str, Property] = {}
        evened: dict[Property, Property] = {}
        for each, _ in lengths.most_common():
            key = local(each.tag)
            neutral, tolerance = _TOLERANCES[key]
            if (size := _size(each)) is not None and abs(size - neutral) >= tolerance:
                model = usual.setdefault(key, each)
                if abs(size - (_size(model) or 0)) < tolerance:
                    evened[each] = model
        return evened

    def kind_of(self, paragraph: Element) -> UnitKind | None:
        """A heading or a list item, by its own properties or else by its style."""
        own = next(paragraph.iterchildren("*"), None)
        kind = self._kind_in(own) if own is not None and own.tag == self._w + "pPr" else None
        inherited = self._style_kind(self._style_of(paragraph, "pPr", "pStyle"))
        if inherited is UnitKind.HEADING:
            return inherited
        return None if kind is UnitKind.TEXT else kind or inherited

    def _kind_in(self, properties: Element) -> UnitKind | None:
        """Outline level 9 is body text, and list 0 takes a style's numbering away."""
        w = self._w
        level, numbering = properties.find(w + "outlineLvl"), properties.find(f"{w}numPr/{w}numId")
        if level is not None and level.get(w + "val") != "9":
            return UnitKind.HEADING
        if numbering is None:
            return None
        return UnitKind.TEXT if numbering.get(w + "val") == "0" else UnitKind.LIST_ITEM

    def _kind_of_style(self, name: str | None) -> UnitKind | None:
        """Built-in styles have English names in the file, whatever Word shows."""
        w = self._w
        for style in self._chain(name):
            names = [each.get(w + "val", "").lower() for each in style.iterchildren(w + "name")]
            if any(each.startswith("heading ") or each == "title" for each in names):
                return UnitKind.HEADING
            for properties in style.iterchildren(w + "pPr"):
                if kind := self._kind_in(properties):
                    return None if kind is UnitKind.TEXT else kind
        return None

    def list_of(self, name: str | None) -> str | None:
        """The id of the list that a paragraph style numbers its paragraphs in."""
        w = self._w
        found = (each for style in self._chain(name) for each in style.iter(w + "numId"))
        return next((each.get(w + "val") for each in found), None)

    def _style_of(self, element: Element, properties: str, name: str) -> str | None:
        # Properties come first. find() would look ahead through every row of a long table.
        for child in element:
            if child.tag == self._w + properties:
                named = next(child.iterchildren(self._w + name), None)
                return None if named is None else named.get(self._w + "val")
            if child.tag in (self._w + "tr", self._w + "r"):
                break
        return None

    def _chain(self, name: str | None) -> Iterator[Element]:
        """A style and those that it is based on. Damaged files have cycles."""
        for _ in range(_MAX_CHAIN):
            if name not in self._styles:
                return
            yield self._styles[name]
            parent = self._styles[name].find(self._w + "basedOn")
            name = None if parent is None else parent.get(self._w + "val")

    def _resolve(self, name: str | None) -> _Values:
        values: _Values = {}
        for style in reversed(list(self._chain(name))):
            for properties in style.iter(self._w + "rPr"):
                if local(next(properties.iterancestors()).tag) != "rPrChange":
                    values |= _values(Property.of(properties))
        return values

    def _look(
        self,
        style: str | None,
        table_style: str | None,
        absent: frozenset[Script],
        run: Property,
    ) -> RunFormat | None:
        held = {local(child.tag): child for child in run.children}
        # What a table style sets depends on the cell, so a run that sets it too may differ.
        unknown: _Values = dict.fromkeys(self._resolved(table_style).keys() - {"vanish"}, "unknown")
        of_paragraph = self._resolved(style)
        inherited = self._defaults | unknown | of_paragraph
        values = dict(inherited)
        if "rStyle" in held:
            name = dict(held["rStyle"].attributes).get(self._w + "val")
            for key, value in self._resolved(name).items():
                values[key] = value
                if key in _TOGGLES and of_paragraph.get(key):
                    values[key] = None if value else True
        values |= _values(run)
        if values.get("vanish"):
            return None
        if self._reading > Reading.FIRST:
            for key in values.keys() & _TOLERANCES.keys():
                if (
                    abs(_amount(key, values[key]) - _amount(key, inherited.get(key)))
                    < _TOLERANCES[key][1]
                ):
                    values[key] = inherited.get(key)
                    held.pop(key, None)
        visible = frozenset(
            (_NAMES.get(key.removesuffix("Cs"), "formatting"), (key, value))
            for key, value in values.items()
            if value != inherited.get(key) and _SCRIPTS.get(key) not in absent
        )
        return RunFormat(
            visible, tuple(held.items()), is_symbol_font(str(values.get("font ascii")))
        )


def _size(setting: Property) -> int | None:
    found = (value.removesuffix("%") for name, value in setting.attributes if local(name) == "val")
    return next((int(value) for value in found if re.fullmatch("-?[0-9]{1,9}", value)), None)


def _amount(key: str, value: Hashable) -> float:
    """Of a value as `_values` gives it. One that is no plain number is unlike any other."""
    if value is None:
        return _TOLERANCES[key][0]
    size = _size(Property("", *value)) if isinstance(value, tuple) else None
    return math.nan if size is None else size


def _values(properties: Property) -> _Values:
    """Each property in one spelling. None is the same as not having it."""
    values: _Values = {}
    for child in properties.children:
        key = local(child.tag)
        given = {local(name): value for name, value in child.attributes}
        value = given.get("val", "1")
        if key == "rFonts":
            for slot in _FONT_SLOTS:
                theme = "cstheme" if slot == "cs" else f"{slot}Theme"
                if font := given.get(theme) or given.get(slot):
                    values[f"font {slot}"] = font
        elif key == "color":
            plain = value in ("auto", "000000")
            values[key] = None if plain else value.upper()
        elif key == "shd" and value == "clear" and given.get("fill", "auto") == "auto":
            values[key] = None
        elif key == "rPrChange":
            values[key] = (given.get("author"), child.children)
        elif key not in _UNSEEN:
            off = value in _OFF or (key, value) == ("w", "100")
            values[key] = None if off else key in _TOGGLES or (child.attributes, child.children)
    return values
