"""What HTML's elements and attributes mean for translation."""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape

from catdesk.formats.codes import Code, Inline, Piece
from catdesk.formats.html.tokens import Token, TokenKind
from catdesk.formats.passages import Passage
from catdesk.formats.starttags import attributes_of
from catdesk.formats.units import UnitKind
from catdesk.text.tagged import TagKind


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names(
    "address article aside audio base blockquote body button canvas caption center col colgroup "
    "datalist dd desc details dialog dir div dl dt fieldset figcaption figure footer foreignobject "
    "form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe legend li link main "
    "map marquee menu meta nav noframes noscript object ol optgroup option p pre search section "
    "select summary table tbody td template text textarea tfoot th thead title tr ul video xmp"
)
VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
UNTRANSLATED = _names("code iframe kbd math noembed samp script style var xmp")
PREFORMATTED = _names("pre textarea")
TEXT_ONLY = _names("desc option text title")
_CELLS = _names("td th tr tbody tfoot")
CLOSED_BY = {
    "p": BLOCKS - _names("audio button canvas iframe map object option select textarea video"),
    "li": _names("li"),
    "dd": _names("dd dt"),
    "dt": _names("dd dt"),
    "option": _names("option optgroup"),
    "td": _CELLS,
    "th": _CELLS,
    "tr": _names("tr tbody tfoot"),
}
CONTEXTS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "Heading"),
    **dict.fromkeys(("td", "th"), "Table cell"),
    **dict.fromkeys(("caption", "figcaption"), "Caption"),
    "title": "Title",
    "button": "Button",
    "option": "Choice in a list",
}
KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title"), UnitKind.HEADING),
    **dict.fromkeys(("td", "th"), UnitKind.CELL),
    "li": UnitKind.LIST_ITEM,
    "pre": UnitKind.CODE,
}
_ATTRIBUTES = {
    "alt": "Image description",
    "title": "Tooltip",
    "placeholder": "Hint in a field",
    "label": "Label",
    "abbr": "Short table heading",
    "summary": "Table summary",
    **dict.fromkeys(
        ("aria-label", "aria-description", "aria-placeholder", "aria-roledescription"),
        "For screen readers",
    ),
}
_DESCRIBING_META = re.compile(r"(?i)keywords|(?:og:|twitter:|dc\.)?(?:title|description|image:alt)")
SPACES = re.compile(r"[ \t\r\n\f]+")


def is_translated(token: Token, inherited: bool) -> bool:
    """Whether a start tag's attributes and content are for translation."""
    if token.name in UNTRANSLATED - {"iframe"} and "translate" not in token.raw:
        return False
    # On the root, translate="no" only tells browsers not to offer their own translation.
    if "translate" not in token.raw.lower() or token.name == "html":
        return inherited
    attributes = token.attributes()
    if "translate" in attributes and token.name not in ("script", "style"):
        return attributes["translate"].lower() != "no"
    marked = "notranslate" in attributes.get("class", "").split()
    return inherited and not marked and token.name not in UNTRANSLATED


def code_for(token: Token, xml: bool = False) -> Code:
    is_empty = token.name in VOID or (xml and token.closes_itself)
    if is_empty or token.kind not in (TokenKind.START, TokenKind.END):
        return Code(token.raw, token.raw, start=token.start)
    kind = TagKind.OPEN if token.kind is TokenKind.START else TagKind.CLOSE
    return Code(token.raw, token.raw, kind, token.name, token.start)


def attribute_passages(token: Token) -> Iterator[Passage]:
    """The values in a start tag that people get to see or hear."""
    if "=" not in token.raw:
        return
    contexts, values = dict(_ATTRIBUTES), token.attributes()
    if token.name == "input" and values.get("type", "").lower() in ("button", "reset", "submit"):
        contexts["value"] = "Button"
    meta = values.get("name") or values.get("property") or values.get("http-equiv", "")
    if token.name == "meta" and _DESCRIBING_META.fullmatch(meta):
        contexts["content"] = f"For search engines: {meta}"
    for found in attributes_of(token.raw):
        # Browsers ignore the second of two attributes with one name.
        group, context = found.lastgroup or "", contexts.pop(found["attribute"].lower(), None)
        if context and group != "attribute":
            value = found[group]
            margin = 0 if group == "bare" else len(value) - len(value.lstrip())
            start = token.start + found.start(group) + margin
            inline = Inline.of([unescape(SPACES.sub(" ", value.strip()))])
            render = partial(_attribute_value, group)
            yield Passage(start, start + len(value.strip()), inline, render, context)


def escaped(text: str) -> str:
    # > is left where it is harmless, since template code such as {% if a > b %} needs it.
    return re.sub(r"(?:^|(?<=\]))>", "&gt;", text.replace("&", "&amp;").replace("<", "&lt;"))


def _attribute_value(quoting: str, pieces: list[Piece]) -> str:
    # In Markdown a bar would end a table cell, and an empty line the tag.
    value = escaped("".join(map(str, pieces))).replace("\n", "&#10;").replace("|", "&#124;")
    if quoting == "single":
        return value.replace("'", "&#39;")
    value = value.replace('"', "&quot;")
    return f'"{value}"' if quoting == "bare" else value
