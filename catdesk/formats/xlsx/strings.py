"""The text of a cell or a comment, plain or in runs."""

import re
from collections.abc import Hashable, Iterator
from functools import partial

from lxml import etree

from catdesk.formats.office.elements import Property, in_order, remove_children
from catdesk.formats.office.inline import FORMAT_NAMES, Node, RunFormat, TextRun
from catdesk.formats.office.passages import OfficePassage
from catdesk.formats.office.rebuilding import rebuilt
from catdesk.formats.office.scripts import Locale
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.textfile import printable
from catdesk.formats.units import FormatError
from catdesk.formats.xml import XML_SPACE, Element, local, namespace
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

Font = frozenset[tuple[str, Hashable]]

MAX_CELL_LENGTH = 32_767
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz"),
    *("color", "rFont", "family", "charset", "scheme"),
)
_NAMES = FORMAT_NAMES | {"rFont": "font", "name": "font", "outline": "outline", "shadow": "shadow"}
_OFF = {"0", "false", "none", "baseline"}
_BLACK = {("theme", "1"), ("rgb", "FF000000"), ("indexed", "8"), ("auto", "1")}


def unescaped(text: str) -> str:
    """SpreadsheetML writes a character as _x000D_, in UTF-16 units."""
    if "_x" in text:
        units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return printable(text)


def escaped(text: str) -> str:
    return _LIKE_AN_ESCAPE.sub("_x005F_", text)


def text_of(string: Element) -> str:
    return "".join(text for text, _ in _runs(string))


def font_of(properties: Element) -> Font:
    """What can be seen of a cell's font or a run's, in the same terms."""
    visible: set[tuple[str, Hashable]] = set()
    for child in Property.of(properties).children:
        name, value = _NAMES.get(local(child.tag)), dict(child.attributes).get("val", "1")
        if name == "colour":
            if not _BLACK.issuperset(child.attributes):
                visible.add((name, child.attributes))
        elif name and value not in _OFF:
            visible.add((name, "1" if value in ("true", "single") else value.removesuffix(".0")))
    return frozenset(visible)


def string_passage(
    part: str, place: str, context: str, string: Element, cell_font: Font
) -> Iterator[OfficePassage]:
    nodes: list[Node] = []
    for text, properties in _runs(string):
        look = RunFormat(cell_font)
        if properties is not None:
            held = {local(child.tag): child for child in Property.of(properties).children}
            look = RunFormat(font_of(properties), tuple(held.items()))
        if text:
            nodes.append(TextRun(text, look))
    tagged = TaggedParagraph(nodes)
    if has_words(tagged.source.coded):
        put = partial(_put, string, tagged, context)
        yield OfficePassage(part, place, context, tagged.source, put, tagged.names)


def require_fit(text: str, limit: int, context: str) -> None:
    """Excel refuses to open a workbook with a longer text."""
    if len(text.encode("utf-16-le")) > 2 * limit:
        raise FormatError(
            f"The translation of {context} is longer than the {limit:,} characters that Excel "
            "allows there. Shorten it, then export again."
        )


def add_text(parent: Element, text: str) -> None:
    etree.SubElement(parent, namespace(parent) + "t", {XML_SPACE: "preserve"}).text = escaped(text)


def _runs(string: Element) -> Iterator[tuple[str, Element | None]]:
    for child in string.iterchildren("{*}t", "{*}r"):
        if local(child.tag) == "t":
            yield unescaped(child.text or ""), None
        else:
            yield unescaped(child.findtext("{*}t", "")), child.find("{*}rPr")


def _put(
    string: Element, tagged: TaggedParagraph, context: str, target: Text, locale: Locale
) -> None:
    require_fit(target.plain, MAX_CELL_LENGTH, context)
    x = namespace(string)

    def make_runs(text: str, look: RunFormat) -> list[Element]:
        run = string.makeelement(x + "r")
        if look.properties:
            ordered = in_order((value for _, value in look.properties), _ORDER)
            Property(x + "rPr", (), tuple(ordered)).add_to(run)
        add_text(run, text)
        return [run]

    runs = rebuilt(tagged, target, make_runs)
    settings = string.findall(x + "phoneticPr")
    # Phonetic guides go too: they point at characters of the source.
    remove_children(string)
    if any(len(run) > 1 for run in runs):
        string.extend(runs)
    else:
        add_text(string, target.plain)
    string.extend(settings)
