"""OpenDocument styles: how a span looks, and the document's language and direction."""

from functools import cache

from catdesk.formats.office.elements import Property, ensured
from catdesk.formats.office.inline import RunFormat
from catdesk.formats.office.scripts import Locale, Script
from catdesk.formats.xml import Element, attributes_of, local

_PREFIX = "{urn:oasis:names:tc:opendocument:xmlns:"
OFFICE = _PREFIX + "office:1.0}"
STYLE = _PREFIX + "style:1.0}"
TABLE = _PREFIX + "table:1.0}"
TEXT = _PREFIX + "text:1.0}"
FO = _PREFIX + "xsl-fo-compatible:1.0}"

_MAX_CHAIN = 100
_UNSEEN = (
    *("rsid", "paragraph-rsid", "language", "country", "script", "rfc-language-tag", "hyphenat"),
    *("letter-kerning", "font-charset", "font-pitch", "font-family-generic", "char-shading-value"),
    "display",
)
_OFF = {"normal", "none", "transparent", "false", "0% 100%", "#000000"}
# By how a property's name starts; the first that fits counts.
_NAMES = {
    "font-weight": "bold",
    "font-style": "italic",
    "font-size": "size",
    "font-variant": "capitals",
    "text-transform": "capitals",
    "font": "font",
    "text-underline": "underline",
    "text-line-through": "strikethrough",
    "text-position": "superscript or subscript",
    "background-color": "highlight",
    "color": "colour",
    "use-window-font-color": "colour",
    "letter-spacing": "spacing",
}
_TURNED = {True: ("lr-tb", "lr"), False: ("rl-tb", "rl")}
# LibreOffice takes start for left and end for right, whichever way the text runs.
_MIRRORED = {"start": "right", "left": "right", "end": "left", "right": "left"}


class OdtStyles:
    """The styles that apply in one part of an OpenDocument file."""

    def __init__(self, named: list[Element], own: Element) -> None:
        """Automatic styles belong to one part; another part may use the same names."""
        holders = [root.find(OFFICE + "styles") for root in named]
        self._styles = {
            (style.get(STYLE + "family"), style.get(STYLE + "name")): style
            for holder in (*holders, own.find(OFFICE + "automatic-styles"))
            if holder is not None
            for style in holder.iterchildren(STYLE + "style", STYLE + "default-style")
        }
        self.look = cache(self._look)

    def _look(
        self,
        paragraph_style: str | None,
        absent: frozenset[Script],
        spans: tuple[Property, ...],
    ) -> RunFormat | None:
        """None for hidden text."""
        inherited = self._values("paragraph", None) | self._values("paragraph", paragraph_style)
        values = dict(inherited)
        for span in spans:
            given = dict(span.attributes)
            for name in (
                *given.get(TEXT + "class-names", "").split(),
                given.get(TEXT + "style-name", ""),
            ):
                values |= self._values("text", name)
        if values.get("display") == "none":
            return None
        visible = frozenset(
            (
                next((_NAMES[start] for start in _NAMES if key.startswith(start)), "formatting"),
                (key, value),
            )
            for key, value in values.items()
            if _shown(key, value) != _shown(key, inherited.get(key))
            and not key.startswith(_UNSEEN)
            and not key.endswith(tuple(absent))
        )
        return RunFormat(
            visible, tuple((f"{depth} {span}", span) for depth, span in enumerate(spans))
        )

    def _values(self, family: str, name: str | None) -> dict[str, str]:
        values: dict[str, str] = {}
        for _ in range(_MAX_CHAIN):
            style = self._styles.get((family, name))
            if style is None:
                break
            for properties in style.iterchildren(STYLE + "text-properties"):
                values = {
                    local(key): value for key, value in attributes_of(properties).items()
                } | values
            if not (name := style.get(STYLE + "parent-style-name")):
                break
        return values


def _shown(key: str, value: str | None) -> str | None:
    return None if value in _OFF and (key, value) != ("background-color", "#000000") else value


def set_locale(root: Element, locale: Locale) -> bool:
    """Styles carry language and direction, so both are set for the whole document.

    Says whether anything changed.
    """
    holders = list(root.iterchildren("{*}styles", "{*}automatic-styles"))
    before = list(map(Property.of, holders))
    for holder in holders:
        if holder.tag == OFFICE + "styles":
            _set_defaults(holder, locale)
        for properties in holder.iter(STYLE + "text-properties"):
            _set_text(properties, locale)
        for properties in holder.iter(STYLE + "*") if locale.turned else ():
            mode = properties.get(STYLE + "writing-mode")
            is_page = properties.tag == STYLE + "page-layout-properties"
            if mode in _TURNED[locale.right_to_left] or (is_page and mode is None):
                properties.set(STYLE + "writing-mode", _mode(locale))
            if mirrored := _MIRRORED.get(properties.get(FO + "text-align", "")):
                properties.set(FO + "text-align", mirrored)
    return before != list(map(Property.of, holders))


def _mode(locale: Locale) -> str:
    return "rl-tb" if locale.right_to_left else "lr-tb"


def _attribute(name: str, script: Script) -> str:
    return FO + name if script is Script.WESTERN else f"{STYLE}{name}-{script}"


def _set_defaults(styles: Element, locale: Locale) -> None:
    default = styles.find(f"{STYLE}default-style[@{STYLE}family='paragraph']")
    if default is None:
        default = styles.makeelement(STYLE + "default-style", {STYLE + "family": "paragraph"})
        styles.insert(0, default)
    if locale.turned:
        paragraph = ensured(default, "paragraph-properties")
        paragraph.set(STYLE + "writing-mode", _mode(locale))
        # The source's side, which is then mirrored with all the others.
        side = "left" if locale.right_to_left else "right"
        paragraph.set(FO + "text-align", paragraph.get(FO + "text-align", side))
    properties = ensured(default, "text-properties", ["paragraph-properties"])
    properties.set(_attribute("language", locale.script), locale.language)


def _set_text(properties: Element, locale: Locale) -> None:
    script = locale.script
    # "zxx" marks text that is in no language, such as code.
    if properties.get(_attribute("language", script)) not in (None, "zxx", "none"):
        properties.set(_attribute("language", script), locale.language)
        properties.set(_attribute("country", script), locale.region or "none")
        tag = STYLE + "rfc-language-tag" + ("" if script is Script.WESTERN else f"-{script}")
        for stale in (tag, _attribute("script", script)):
            properties.attrib.pop(stale, "")
        if locale.tag.count("-") > 1:
            properties.set(tag, locale.tag)
            properties.set(_attribute("script", script), locale.tag.split("-")[1])
    # Asian and complex scripts have a bold, an italic and a size of their own.
    for name in ("font-weight", "font-style", "font-size"):
        if value := properties.get(FO + name):
            own = _attribute(name, script)
            properties.set(own, properties.get(own, value))
