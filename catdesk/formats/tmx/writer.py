"""Writing translation units as TMX 1.4, a unit at a time."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from lxml import etree

from catdesk.files import replacing
from catdesk.formats.tmx.inline import write_segment
from catdesk.formats.tmx.unit import PROPERTIES, TranslationUnit
from catdesk.formats.xml import XML_LANG, Element, add_child, xml_text
from catdesk.text.languages import LanguagePair, is_other_region


def write_tmx(path: Path, languages: LanguagePair, units: Iterable[TranslationUnit]) -> int:
    """Write the file whole or not at all, and return the number of units."""
    header = etree.Element(
        "header",
        {
            "creationtool": "catdesk",
            "creationtoolversion": version("catdesk"),
            "segtype": "sentence",
            "o-tmf": "catdesk",
            "adminlang": "en",
            "srclang": languages.source,
            "datatype": "unknown",
        },
    )
    count = 0
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
        file.write(_line(header) + b"<body>\n")
        for unit in units:
            file.write(_line(_tu(unit, languages)))
            count += 1
        file.write(b"</body>\n</tmx>\n")
    return count


def _line(element: Element) -> bytes:
    return etree.tostring(element, encoding="utf-8") + b"\n"


def _tu(unit: TranslationUnit, languages: LanguagePair) -> Element:
    tu = etree.Element("tu")
    if unit.changed:
        tu.set("changedate", unit.changed.replace("-", "").replace(":", ""))
    if unit.author:
        tu.set("changeid", xml_text(unit.author))
    if unit.note:
        add_child(tu, "note", unit.note)
    values = (unit.origin or None, unit.context.previous, unit.context.next)
    for name, value in zip(PROPERTIES, values, strict=True):
        if value is not None:
            add_child(tu, "prop", value, type=name)
    own = unit.target_language
    for language, text, codes in (
        (languages.source, unit.source, unit.source_codes),
        (
            own if is_other_region(own, languages.target) else languages.target,
            unit.target,
            unit.target_codes,
        ),
    ):
        write_segment(etree.SubElement(tu, "tuv", {XML_LANG: language}), text, codes)
    return tu
