"""OpenDocument text documents (ODF 1.0 to 1.4)."""

from collections.abc import Iterator

from catdesk.formats.odt.paragraph import OdtParagraph
from catdesk.formats.odt.styles import OFFICE, TABLE, TEXT, OdtStyles, set_locale
from catdesk.formats.office.package import PASSWORD, Package, not_a
from catdesk.formats.office.passages import OfficePassage, contents_of, plain_passage, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Contents, FormatError, Translations, UnitKind
from catdesk.formats.xml import Element, local
from catdesk.text.languages import LanguagePair
from catdesk.text.words import has_words

_CONTENT, _STYLES, _MANIFEST = "content.xml", "styles.xml", "META-INF/manifest.xml"
_CONTEXTS = {
    "annotation": "Comment",
    "text-box": "Text box",
    "table-cell": "Table",
    "chart": "Chart",
    **dict.fromkeys(("header", "header-left", "header-first"), "Header"),
    **dict.fromkeys(("footer", "footer-left", "footer-first"), "Footer"),
}
_KINDS = {
    TEXT + "h": UnitKind.HEADING,
    TEXT + "list-item": UnitKind.LIST_ITEM,
    TEXT + "note": UnitKind.FOOTNOTE,
    TABLE + "table-cell": UnitKind.CELL,
}
_INPUTS = (TEXT + "text-input", TEXT + "placeholder")


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents_of(_passages(_opened(data)))


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    package, locale = _opened(data), Locale.of(languages)
    if translate(package, _passages(package), translations, locale):
        for part in (_CONTENT, _STYLES):
            if part in package and set_locale(package.root(part), locale):
                package.touch(part)
    return package.saved()


def _opened(data: bytes) -> Package:
    package = Package(data)
    # Not parsed: old manifests leave their namespace to a DTD, which is never loaded.
    if _MANIFEST in package and b":encryption-data" in package.bytes_of(_MANIFEST):
        raise FormatError(PASSWORD)
    if _CONTENT not in package or package.root(_CONTENT).find(f"{OFFICE}body/{OFFICE}text") is None:
        raise not_a("an OpenDocument text")
    return package


def _passages(package: Package) -> Iterator[OfficePassage]:
    charts = [
        part
        for part in package.parts
        if part.endswith(f"/{_CONTENT}")
        and package.root(part).find(f"{OFFICE}body/{OFFICE}chart") is not None
    ]
    named = [package.root(_STYLES)] if _STYLES in package else []
    for part in (_CONTENT, *([_STYLES] if named else []), *charts):
        root = package.root(part)
        styles = OdtStyles([] if part in charts else named, root)
        for index, element in enumerate(list(root.iter(TEXT + "p", TEXT + "h", *_INPUTS))):
            context = _context(element)
            if context is None:
                continue
            if element.tag in _INPUTS:
                yield from plain_passage(part, index, context or "Field", element)
                continue
            paragraph = OdtParagraph(element, styles)
            source, names = paragraph.tagged.source, paragraph.tagged.names
            if has_words(source.coded):
                kind = _kind(element)
                yield OfficePassage(part, index, context, source, paragraph.put, names, kind=kind)


def _context(paragraph: Element) -> str | None:
    """None for what is not translated: deleted text, and cells that show a number or date."""
    context = ""
    for holder in paragraph.iterancestors():
        if holder.tag == TEXT + "tracked-changes":
            return None
        kind = local(holder.tag)
        is_cell = holder.tag == TABLE + "table-cell" and not context
        if is_cell and holder.get(OFFICE + "value-type", "string") != "string":
            return None
        if holder.tag == TEXT + "note":
            context = context or holder.get(TEXT + "note-class", "footnote").capitalize()
        context = _CONTEXTS[kind] if kind == "chart" else context or _CONTEXTS.get(kind, "")
    return context


def _kind(paragraph: Element) -> UnitKind:
    holders = (paragraph, *paragraph.iterancestors(*_KINDS))
    return next((_KINDS[each.tag] for each in holders if each.tag in _KINDS), UnitKind.TEXT)
