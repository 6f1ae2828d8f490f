"""Reading the runs, fields and containers of a Word paragraph."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from catdesk.formats.docx.fields import MAX_FIELD_DEPTH, field_node, field_spans
from catdesk.formats.docx.styles import FormatOfRun
from catdesk.formats.office.inline import (
    Container,
    Marker,
    Node,
    Placeable,
    TextRun,
    Wrap,
    Wrapper,
    between,
    grouped,
    with_ranges,
)
from catdesk.formats.office.scripts import shows_symbols
from catdesk.formats.units import FormatError, Reading
from catdesk.formats.xml import Element, attributes_of, local

CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}

_PROPERTIES = ("pPr", "rPr", "smartTagPr", "customXmlPr", "fldData")
# Word's notes on spelling and page breaks would be wrong for the translation. It makes new ones.
_SKIPPED = {*_PROPERTIES, "proofErr", "lastRenderedPageBreak"}
_GROUPS = {
    "hyperlink": "link",
    "ins": "tracked insertion",
    "moveTo": "tracked move",
    "sdt": "content control",
    "ruby": "ruby",
    "dir": "direction",
    "bdo": "direction",
}
_HOLDERS = {"sdt": "sdtContent", "ruby": "rubyBase"}
_NOT_IN_REVISIONS = ("hyperlink", "fldSimple", "ins", "del", "moveFrom", "moveTo")
_NOT_IN_CONTROLS = ("hyperlink", "fldSimple", "sdt", "oMath", "oMathPara")
_BARRED = {
    **dict.fromkeys(("ins", "moveTo"), _NOT_IN_REVISIONS),
    **dict.fromkeys(("sdt", "ruby"), _NOT_IN_CONTROLS),
    "hyperlink": ("hyperlink",),
}
_ITEMS = {
    "footnoteReference": "footnote",
    "endnoteReference": "endnote",
    "sym": "symbol",
    "drawing": "picture",
    "pict": "picture",
    "AlternateContent": "picture",
    "object": "object",
    "oMath": "equation",
    "oMathPara": "equation",
    "ptab": "tab",
    "pgNum": "page number",
    **dict.fromkeys(("dayShort", "dayLong", "monthShort", "monthLong"), "date"),
    **dict.fromkeys(("yearShort", "yearLong"), "date"),
}


class _RunContent(NamedTuple):
    """A run's child, or a paragraph's child that is not a run. Fields cut across runs."""

    kind: str
    element: Element
    run: Element | None
    properties: Element | None


def holds_a_value(control: Element) -> bool:
    """Whether a content control shows a chosen date or a tick, and not text."""
    properties = next(control.iterchildren("{*}sdtPr"), ())
    kinds = {local(child.tag) for child in properties}
    return "checkbox" in kinds or ("date" in kinds and "showingPlcHdr" not in kinds)


class ParagraphReader:
    """Reads a Word paragraph into runs, tags and markers."""

    def __init__(self, w: str, looks: FormatOfRun, reading: Reading) -> None:
        self._w, self._looks, self._reading = w, looks, reading
        self._field_depth = 0

    def nodes(self, *holders: Element) -> list[Node]:
        return self._nodes([piece for holder in holders for piece in self._pieces(holder)])

    def _pieces(self, holder: Element) -> Iterator[_RunContent]:
        for child in holder.iterchildren("*"):
            run = child if child.tag == self._w + "r" else None
            properties = None if run is None else next(run.iterchildren(self._w + "rPr"), None)
            for element in (child,) if run is None else run.iterchildren("*"):
                if (kind := local(element.tag)) not in _SKIPPED:
                    yield _RunContent(kind, element, run, properties)

    def _nodes(self, pieces: list[_RunContent]) -> list[Node]:
        fields = field_spans(
            (index, piece.element.get(self._w + "fldCharType"))
            for index, piece in enumerate(pieces)
            if piece.kind == "fldChar"
        )
        # In a table of contents, the tab and the page number after it make one tag.
        for start in [start for start in fields if start and pieces[start - 1].kind == "tab"]:
            if _code(pieces[start : fields[start][0]]).split()[:1] == ["PAGEREF"]:
                fields[start - 1] = fields.pop(start)
        nodes: list[Node] = []
        start = 0
        while start < len(pieces):
            piece, end = pieces[start], start + 1
            if start in fields:
                result, end = fields[start]
                nodes.append(
                    self._field(pieces[start:result], pieces[result : end - 1], pieces[end - 1])
                )
            elif piece.kind in ("smartTag", "customXml"):
                unseen = Wrapper(Container(piece.element, piece.element, keep=_PROPERTIES))
                nodes += [unseen, *self.nodes(piece.element), unseen]
            elif piece.kind in _GROUPS or piece.kind == "fldSimple":
                while end < len(pieces) and _continues(piece, pieces[end]):
                    end += 1
                nodes.append(self._container(pieces[start:end]))
            elif node := self._single(piece):
                nodes.append(node)
            start = end
        return with_ranges(nodes)

    def _single(self, piece: _RunContent) -> Node | None:
        kind, element, run, properties = piece
        keep = partial(self._kept, [piece])
        if run is not None:
            look = self._looks(properties)
            if look is None:
                return Marker(keep)
            if kind == "t":
                text = (element.text or "").replace("\n", " ").replace("\r", " ")
                if self._reading > Reading.FIRST and shows_symbols(text, look.symbolic):
                    return Placeable("symbol", keep)
                return TextRun(text, look) if text else None
            if kind == "br" and not {"textWrapping", "none"}.issuperset(element.values()):
                return Placeable("break", keep, in_sentence=False)
            if kind in CHARACTERS:
                return TextRun(CHARACTERS[kind], look)
        if kind in _ITEMS and not _floats(element):
            return Placeable(_ITEMS[kind], keep)
        if kind in ("commentRangeStart", "commentRangeEnd"):
            key = ("comment", element.get(self._w + "id", ""))
            return Marker(keep, opens=key) if kind.endswith("Start") else Marker(keep, closes=key)
        return Marker(keep)

    def _container(self, pieces: list[_RunContent]) -> Node:
        kind, element, run, _ = pieces[0]
        whole = partial(self._kept, pieces)
        holders = [piece.element for piece in pieces]
        if kind in _HOLDERS:
            holders = element.findall(self._w + _HOLDERS[kind])[:1]
        if not holders or (kind == "sdt" and holds_a_value(element)):
            return Placeable(_GROUPS[kind], whole)
        wrap: Wrap = Container(
            element,
            holders[0],
            keep=_PROPERTIES,
            barred=_BARRED.get(kind, ()),
            repeatable=kind in ("hyperlink", "ins", "moveTo", "dir", "bdo"),
        )
        if run is not None:
            wrap = partial(self._in_runs, wrap, element.tag)
        children = self.nodes(*holders)
        if kind == "fldSimple":
            return field_node(element.get(self._w + "instr", ""), wrap, children, whole)
        return grouped(_GROUPS[kind], wrap, children, whole)

    def _field(self, code: list[_RunContent], result: list[_RunContent], end: _RunContent) -> Node:
        self._field_depth += 1
        if self._field_depth > MAX_FIELD_DEPTH:
            raise FormatError(
                f"It has fields nested more than {MAX_FIELD_DEPTH} deep. Simplify them in Word."
            )
        children = self._nodes(result)
        self._field_depth -= 1
        wrap = between(partial(self._kept, code), partial(self._kept, [end]))
        return field_node(_code(code), wrap, children, partial(self._kept, [*code, *result, end]))

    def _kept(self, pieces: Iterable[_RunContent]) -> list[Element]:
        """The same elements, since a text box's own paragraphs are translated where they are."""
        kept: list[Element] = []
        for (run, properties), of_run in groupby(pieces, attrgetter("run", "properties")):
            elements = [piece.element for piece in of_run]
            if run is None:
                kept += elements
            else:
                kept.append(run.makeelement(run.tag, attributes_of(run)))
                kept[-1].extend(
                    elements if properties is None else [deepcopy(properties), *elements]
                )
        return kept

    def _in_runs(self, wrap: Wrap, tag: str, children: list[Element]) -> list[Element]:
        """For ruby, the one container that is itself a run's child."""
        wrapped = wrap(children)
        for index, element in enumerate(wrapped):
            if element.tag == tag:
                wrapped[index] = element.makeelement(self._w + "r")
                wrapped[index].append(element)
        return wrapped


def _code(pieces: list[_RunContent]) -> str:
    texts = (each.text or "" for piece in pieces for each in piece.element.iter("{*}instrText"))
    return "".join(texts)


def _continues(first: _RunContent, second: _RunContent) -> bool:
    """Whether Word has cut one link or one insertion in two."""
    if first.kind != second.kind or first.kind not in ("hyperlink", "ins"):
        return False
    one, other = attributes_of(first.element), attributes_of(second.element)
    own_id = first.element.tag.removesuffix(first.kind) + "id"
    return one | {own_id: ""} == other | {own_id: ""}


def _floats(graphic: Element) -> bool:
    """Whether a picture or text box stands outside the line."""
    for each in graphic.iter("{*}anchor", "{*}inline", "{urn:schemas-microsoft-com:vml}*"):
        if local(each.tag) in ("anchor", "inline") or each.get("style"):
            style = each.get("style", "").replace(" ", "")
            return local(each.tag) == "anchor" or "position:absolute" in style
    return False
