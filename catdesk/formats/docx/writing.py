"""Writing Word runs, with the target's language and direction."""

import re
from copy import deepcopy
from functools import cache, partial
from itertools import count

from lxml import etree

from catdesk.formats.docx.paragraph import CHARACTERS
from catdesk.formats.office.elements import Property, ensured, in_order, remove_children
from catdesk.formats.office.inline import RunFormat
from catdesk.formats.office.rebuilding import rebuilt
from catdesk.formats.office.scripts import Locale, Script
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.xml import XML_SPACE, Element
from catdesk.text.tagged import Text

SPECIAL_ELEMENTS = {character: name for name, character in CHARACTERS.items() if name != "cr"}
SPECIAL_CHARACTER = re.compile(f"([{''.join(SPECIAL_ELEMENTS)}])")
_LANGUAGE_SLOTS = {Script.WESTERN: "val", Script.ASIAN: "eastAsia", Script.COMPLEX: "bidi"}
_RUN_ORDER = (
    *("rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "dstrike"),
    *("outline", "shadow", "emboss", "imprint", "noProof", "snapToGrid", "vanish", "webHidden"),
    *("color", "spacing", "w", "kern", "position", "sz", "szCs", "highlight", "u", "effect"),
    *("bdr", "shd", "fitText", "vertAlign", "rtl", "cs", "em", "lang", "eastAsianLayout"),
    *("specVanish", "oMath", "*", "rPrChange"),
)
_BEFORE_PARAGRAPH_BIDI = (
    *("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl", "numPr"),
    *("suppressLineNumbers", "pBdr", "shd", "tabs", "suppressAutoHyphens", "kinsoku", "wordWrap"),
    *("overflowPunct", "topLinePunct", "autoSpaceDE", "autoSpaceDN"),
)
_BEFORE_SECTION_BIDI = (
    *("headerReference", "footerReference", "footnotePr", "endnotePr", "type", "pgSz", "pgMar"),
    *("paperSrc", "pgBorders", "lnNumType", "pgNumType", "cols", "formProt", "vAlign"),
    *("noEndnote", "titlePg", "textDirection"),
)
_BEFORE_TABLE_BIDI = ("tblStyle", "tblpPr", "tblOverlap")


class ParagraphWriter:
    """Writes a target into a Word paragraph as runs."""

    def __init__(self, w: str) -> None:
        self._w = w
        self._empty_run = cache(self._make_empty_run)

    def put(
        self, paragraph: Element, tagged: TaggedParagraph, target: Text, locale: Locale
    ) -> None:
        children = rebuilt(tagged, target, partial(self.runs, locale))
        remove_children(paragraph, keep=["pPr"])
        paragraph.extend(children)
        if locale.turned and paragraph.tag == self._w + "p":
            _set_direction(
                self._w, ensured(paragraph, "pPr"), "bidi", _BEFORE_PARAGRAPH_BIDI, locale
            )

    def runs(self, locale: Locale, text: str, look: RunFormat) -> list[Element]:
        runs = []
        for stretch, right_to_left in locale.directions(text):
            run = deepcopy(self._empty_run(locale, look.properties, right_to_left))
            for index, piece in enumerate(SPECIAL_CHARACTER.split(stretch)):
                if index % 2:
                    etree.SubElement(run, self._w + SPECIAL_ELEMENTS[piece])
                elif piece:
                    etree.SubElement(run, self._w + "t", {XML_SPACE: "preserve"}).text = piece
            runs.append(run)
        return runs

    def _make_empty_run(
        self,
        locale: Locale,
        properties: tuple[tuple[str, Property], ...],
        right_to_left: bool | None,
    ) -> Element:
        w, held = self._w, dict(properties)
        languages = dict(held["lang"].attributes) if "lang" in held else {}
        languages[w + _LANGUAGE_SLOTS[locale.script]] = locale.windows_tag
        held["lang"] = Property(w + "lang", tuple(languages.items()))
        # Complex scripts have a bold, an italic and a size of their own.
        for name in ("b", "i", "sz"):
            if locale.script is Script.COMPLEX and name in held:
                held.setdefault(f"{name}Cs", held[name]._replace(tag=f"{w}{name}Cs"))
            elif locale.turned and "rtl" in held and f"{name}Cs" in held:
                held.setdefault(name, held[f"{name}Cs"]._replace(tag=w + name))
        if right_to_left:
            held["rtl"] = Property(w + "rtl")
        elif right_to_left is not None:
            held.pop("rtl", None)
            held.pop("cs", None)
        run = etree.Element(w + "r", nsmap={"w": w[1:-1]})
        Property(w + "rPr", (), tuple(in_order(held.values(), _RUN_ORDER))).add_to(run)
        return run


def turn_layout(w: str, root: Element, locale: Locale) -> None:
    """Make the columns of tables and sections run the way that the target does."""
    for table in root.iter(w + "tbl"):
        _set_direction(w, ensured(table, "tblPr"), "bidiVisual", _BEFORE_TABLE_BIDI, locale)
    for section in root.iter(w + "sectPr"):
        if next(section.iterancestors(w + "sectPrChange"), None) is None:
            _set_direction(w, section, "bidi", _BEFORE_SECTION_BIDI, locale)


def renumber_revisions(w: str, roots: list[Element]) -> None:
    """A tracked change that now stands in several places needs an id for each."""
    revisions = [
        each for root in roots for each in root.iter(w + "ins", w + "moveTo", w + "rPrChange")
    ]
    seen: set[str | None] = set()
    repeats = []
    for revision in revisions:
        if revision.get(w + "id") in seen:
            repeats.append(revision)
        seen.add(revision.get(w + "id"))
    if repeats:
        taken = {each.get(w + "id") for root in roots for each in root.iter(w + "*")}
        free = (number for number in map(str, count(1000)) if number not in taken)
        for revision, number in zip(repeats, free, strict=False):
            revision.set(w + "id", number)


def _set_direction(
    w: str, properties: Element, name: str, after: tuple[str, ...], locale: Locale
) -> None:
    # Left to right is spelled out, since a style may say otherwise.
    flag = ensured(properties, name, after)
    flag.attrib.clear()
    if not locale.right_to_left:
        flag.set(w + "val", "0")
